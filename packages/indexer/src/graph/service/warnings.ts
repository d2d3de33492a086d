// What an answer may lack, and why.
import type { Graph } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { purposeOf } from "../../basics/purpose.ts"
import { kindOfLanguage } from "../../outline/index.ts"
import type { Codebase } from "../Codebase.ts"
import { DIALECTS } from "../types/dialects.ts"
import type { Vertex } from "./nodes.ts"

const MOST_READ = 200
const MOST_NAMED = 5
const NEEDS_CODE: ReadonlySet<Graph.Relation> = new Set([
  "callers",
  "callees",
  "imports",
  "path",
  "implementations",
  "unused",
])
const SEEKS_USERS: ReadonlySet<Graph.Relation> = new Set(["callers", "impact", "tests", "implementations"])

const UNSEEN_USES =
  "Uses by reflection, by a framework, from other repositories or in files that are not parsed are not seen. Check before you delete."

export const wordPattern = (name: string): RegExp =>
  new RegExp(`(?<![\\w$])${name.replace(/[^\w\u00c0-\ud7ff]/g, "\\$&")}(?![\\w$])`)

/** Says which files have a name although their calls are not read. Undefined when there are none. */
export const unparsedWith = Effect.fnUntraced(function* ({ names, languages, snapshot }: Codebase, name: string) {
  const isUnread = (language: string) => kindOfLanguage(language) !== "code" && kindOfLanguage(language) !== "document"
  const candidates = (yield* languages.among(yield* names.mentioning(name), isUnread)).filter(
    (it) => purposeOf(it) !== "doc",
  )
  const word = wordPattern(name)
  const paths = yield* Effect.filter(candidates.slice(0, MOST_READ), (it) =>
    Effect.map(snapshot.text(it), (text) => word.test(text ?? "")),
  )
  const rest = paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : ""
  return paths.length === 0
    ? undefined
    : `${name} occurs in files that are not parsed for calls: ${paths.slice(0, MOST_NAMED).join(", ")}${rest}.`
})

export const warningsOn = Effect.fnUntraced(function* (
  codebase: Codebase,
  { relation, target }: Graph.Request,
  targets: ReadonlyArray<Vertex>,
  isEmpty: boolean,
) {
  const files = new Set(targets.flatMap(({ path, declaration }) => (declaration ? [path] : [])))
  const paths = [...new Set(targets.map(({ path }) => path))]
  const has = (fits: (language: string) => unknown) =>
    Effect.map(codebase.languages.among(paths, fits), (it) => it.length > 0)
  const name = isEmpty && SEEKS_USERS.has(relation) ? targets[0]?.declaration?.name : undefined
  return [
    files.size > 1 && `${files.size} files declare ${target}, and all count here. Use PATH#SYMBOL for one.`,
    NEEDS_CODE.has(relation) && !(yield* has((it) => kindOfLanguage(it) === "code"))
      ? `${target} is not in a language whose imports and calls are read.`
      : relation === "implementations" &&
        !(yield* has((it) => DIALECTS[it])) &&
        `${target} is not in a language whose types are read.`,
    name && (yield* unparsedWith(codebase, name)),
    relation === "unused" && UNSEEN_USES,
  ]
    .filter((it) => typeof it === "string" && it !== "")
    .map(String)
})
