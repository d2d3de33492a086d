import ignore, { type Ignore } from "ignore"
import { MOST_DOUBLE_STARS, MOST_PATTERN_LENGTH, MOST_PATTERNS } from "./limits.ts"

/** The patterns of one ignore file, and the folder that they are relative to: empty, or ending in `/`. */
interface Level {
  readonly base: string
  readonly ignoreCase: boolean
  readonly patterns: Ignore
}

/** Ignore files of one kind on the way down to a folder. The last has the last word. */
export type Patterns = ReadonlyArray<Level>

const empty = (ignoreCase: boolean) => ignore({ ignoreCase, allowRelativePaths: true })

/** Why these patterns would take too long to match, if they would. */
export function faultIn(lines: ReadonlyArray<string>): string | undefined {
  const patterns = lines.filter((line) => line !== "" && line[0] !== "#")
  if (patterns.length > MOST_PATTERNS) return `more than ${MOST_PATTERNS} patterns`
  if (patterns.some((line) => line.length > MOST_PATTERN_LENGTH))
    return `a pattern longer than ${MOST_PATTERN_LENGTH} characters`
  if (patterns.some((line) => line.split(/\*\*+\//).length > MOST_DOUBLE_STARS + 1))
    return `a pattern with more than ${MOST_DOUBLE_STARS} times **/`
  return undefined
}

const withPatterns = (above: Patterns, base: string, lines: ReadonlyArray<string>, ignoreCase: boolean): Patterns => [
  ...above,
  // Accents may be typed or stored apart from their letters, so patterns and paths are compared in one normal form.
  { base, ignoreCase, patterns: empty(ignoreCase).add(lines.map((line) => line.normalize())) },
]

/** A pattern as git reads it, and as it may have been meant: with Windows' `\`, a leading `./`, or an indent. */
function readings(line: string): ReadonlyArray<string> {
  // With no name in it, as in `*\?*`, a backslash is an escape, and a slash in its place would hide every folder.
  const hasName = /[\p{L}\p{N}]/u.test(line)
  const meant = (hasName ? line.replace(/(?<=[^!])\\+|^(?<not>!?)\\(?![#!*])/g, "$<not>/") : line)
    .trim()
    .replace(/^(!?)\.\/*$/, "$1*")
    .replace(/^(!?)\.\/+/, "$1/")
  return meant === line || meant.startsWith("#") ? [line] : [line, meant]
}

export const withHidingPatterns = (above: Patterns, base: string, text: string): Patterns =>
  withPatterns(above, base, text.split("\n").flatMap(readings), true)

/** It may hide more than git does, but never less: an exception is read only as git reads it. */
export const withGitPatterns = (above: Patterns, base: string, text: string, ignoreCase: boolean): Patterns =>
  withPatterns(
    above,
    base,
    text.split(/\r?\n/).flatMap((line) => (/^\s*(!|\.\/*\s*$)/.test(line) ? [line] : readings(line))),
    ignoreCase,
  )

/** A folder's path ends in `/`. */
export function matches(levels: Patterns, path: string): boolean {
  for (const { base, patterns } of levels.toReversed()) {
    const { ignored, unignored } = patterns.test(path.slice(base.length).normalize())
    if (ignored || unignored) return ignored
  }
  return false
}

/** The patterns inside a folder that does not match. Where a lower file took it back, a higher one must not hide it. */
export const inside = (levels: Patterns, folder: string): Patterns =>
  levels.length < 2
    ? levels
    : levels.map((level) => {
        const inner = folder.slice(level.base.length).normalize()
        if (!level.patterns.ignores(inner)) return level
        const exception = `!/${inner.replace(/[\\*?[\]]/g, "\\$&")}`
        return { ...level, patterns: empty(level.ignoreCase).add(level.patterns).add(exception) }
      })

const MOST_ALTERNATIVES = 256

/** `*.{ts,tsx}` is two patterns. */
function alternatives(pattern: string): ReadonlyArray<string> {
  const found = [pattern]
  for (let at = 0; at < found.length && found.length < MOST_ALTERNATIVES; ) {
    const current = found[at] ?? ""
    const group = /\{[^{}]*\}/.exec(current)?.[0]
    if (group)
      found.splice(
        at,
        1,
        ...group
          .slice(1, -1)
          .split(",", MOST_ALTERNATIVES)
          .map((one) => current.replace(group, () => one)),
      )
    else at++
  }
  return found
}

const expand = (list: ReadonlyArray<string>): string => list.flatMap(alternatives).join("\n")

export const faultInList = (list: ReadonlyArray<string>): string | undefined =>
  faultIn(list) ?? faultIn(expand(list).split("\n"))

/** An `include` or `exclude` list: patterns as in a hiding file, which may also have braces. */
export const listedPatterns = (list: ReadonlyArray<string>): Patterns =>
  list.length === 0 ? [] : withHidingPatterns([], "", expand(list))
