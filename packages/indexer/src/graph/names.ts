import type { SoleraError } from "@solera/core"
import type { Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { memo } from "../basics/memo.ts"
import { definitionTerm, memberTerm, RUN, split } from "../basics/terms.ts"
import type { Languages } from "./languages.ts"

type Files = Effect.Effect<ReadonlyArray<string>, SoleraError>

/** The files of code that may have a name, in order of path. */
export interface NameIndex {
  readonly using: (name: string) => Files
  /** Small declarations inside others do not count. */
  readonly declaring: (name: string) => Files
  /** Those do. */
  readonly declaringAnywhere: (name: string) => Files
  /** As `using`, of all files. */
  readonly mentioning: (name: string) => Files
}

/** The word index tells, so that no query has to read the symbols of every file. */
export function nameIndexOf({ files, index: { words } }: Snapshot, languages: Languages): NameIndex {
  let byText: Map<number | undefined, Array<string>> | undefined
  const having = Effect.fnUntraced(function* (term: string | undefined) {
    // A name such as `x` or `$` has no term.
    if (term === undefined) return [...files.keys()]
    if (byText === undefined) {
      const texts = yield* words.texts
      byText = Map.groupBy(files.keys(), (path) => texts.get(files.get(path) ?? "")?.id)
    }
    const ids = new Set((yield* words.postings([term])).get(term)?.texts)
    return [...ids].flatMap((id) => byText?.get(id) ?? []).sort()
  })
  const asked = new Map<string | undefined, ReadonlyArray<string>>()
  const filesWith = (term: string | undefined): Files => {
    const known = asked.get(term)
    return known
      ? Effect.succeed(known)
      : Effect.map(Effect.flatMap(having(term), languages.code), (paths) => memo(asked, term, () => paths))
  }
  const termOf = (name: string) =>
    (name.match(RUN) ?? []).map(split).flatMap(({ wholes, words }) => [...wholes, ...words])[0]
  const declaring = (name: string, term = definitionTerm) => filesWith(term(name) === term("") ? undefined : term(name))
  return {
    using: (name) => filesWith(termOf(name)),
    mentioning: (name) => having(termOf(name)),
    declaring: (name) => declaring(name),
    declaringAnywhere: (name) =>
      Effect.zipWith(declaring(name), declaring(name, memberTerm), (a, b) => [...new Set([...a, ...b])].sort()),
  }
}
