import type { Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { memo } from "../basics/memo.ts"
import { definitionTerm, RUN, split } from "../basics/terms.ts"
import type { Found } from "./Codebase.ts"
import { familyOf } from "./families/index.ts"

/** The files of code that may have a name, in order of path. */
export interface NameIndex {
  readonly using: (name: string) => Found<ReadonlyArray<string>>
  readonly declaring: (name: string) => Found<ReadonlyArray<string>>
}

/** The word index tells, so that no query has to read the symbols of every file. */
export function nameIndexOf({ files, index: { words } }: Snapshot): NameIndex {
  let byText: Map<number | undefined, Array<string>> | undefined
  const having = Effect.fnUntraced(function* (term: string | undefined) {
    // A name such as `x` or `$` has no term.
    if (term === undefined) return [...files.keys()].filter(familyOf)
    if (byText === undefined) {
      const texts = yield* words.texts
      byText = Map.groupBy(files.keys(), (path) => texts.get(files.get(path) ?? "")?.id)
    }
    const ids = new Set((yield* words.postings([term])).get(term)?.texts)
    return [...ids]
      .flatMap((id) => byText?.get(id) ?? [])
      .filter(familyOf)
      .sort()
  })
  const asked = new Map<string | undefined, ReadonlyArray<string>>()
  const filesWith = (term: string | undefined): Found<ReadonlyArray<string>> => {
    const known = asked.get(term)
    return known ? Effect.succeed(known) : Effect.map(having(term), (paths) => memo(asked, term, () => paths))
  }
  return {
    using: (name) =>
      filesWith((name.match(RUN) ?? []).map(split).flatMap(({ wholes, words }) => [...wholes, ...words])[0]),
    declaring: (name) => filesWith(definitionTerm(name) === definitionTerm("") ? undefined : definitionTerm(name)),
  }
}
