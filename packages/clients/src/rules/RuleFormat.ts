import type { FrontMatter } from "./FrontMatter.ts"

/** What a rule governs below its folder: all of it, or the files that match a glob. No glob means nothing. */
export type RuleScope = "all" | ReadonlyArray<string>

/** One kind of rule file. */
export interface RuleFormat {
  /** Matches the end of a path from a segment's start, in any letter case. What comes before is the rule's folder. */
  readonly name: RegExp
  /** All of the folder unless given. */
  readonly reach?: (fields: FrontMatter) => RuleScope
  /** Whether a glob with no `/` matches at any depth, as in `.gitignore`. */
  readonly floatingGlobs?: boolean
}

/**
 * The reach of a rule that is not always on: its globs; else all, when it describes itself for a model to pick by
 * relevance or has no front matter; else nothing, since it waits for a person to name it.
 */
export const onDemand = (fields: FrontMatter, globsKey: string): RuleScope => {
  const globs = fields.get(globsKey) ?? []
  if (globs.length > 0) return globs
  return fields.size === 0 || (fields.get("description") ?? []).length > 0 ? "all" : []
}

export const globsOrAll = (fields: FrontMatter, globsKey: string): RuleScope => {
  const globs = fields.get(globsKey) ?? []
  return globs.length > 0 ? globs : "all"
}
