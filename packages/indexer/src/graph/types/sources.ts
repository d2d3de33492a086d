import { derivation } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { LRUCache } from "lru-cache"
import { Source } from "../../outline/Source.ts"
import type { Codebase, Found } from "../Codebase.ts"
import { DIALECTS } from "./dialects.ts"
import type { File } from "./File.ts"
import { Tokens } from "./Tokens.ts"

interface Text {
  readonly source: Source
  tokens?: Tokens
}

/** In characters. With its tokens, a text takes about six times as many bytes. */
const MOST_KEPT = 6e6

/** By hash, so it outlives every edit. */
const texts = derivation<LRUCache<string, Text>>(
  "graph texts",
  (_, earlier) => earlier?.value ?? new LRUCache({ maxSize: MOST_KEPT }),
)

/** The text of files, which the index does not hold. */
export function sourcesOf({ snapshot, languages, symbols }: Codebase) {
  const kept = snapshot.derive(texts)
  const textOf = Effect.fnUntraced(function* (path: string) {
    const hash = snapshot.files.get(path) ?? ""
    const known = kept.get(hash)
    if (known) return known
    const read = yield* snapshot.text(path)
    const text: Text = { source: new Source(read ?? "") }
    if (read !== undefined) kept.set(hash, text, { size: read.length + 100 })
    return text
  })
  return {
    sourceOf: (path: string): Found<Source> => Effect.map(textOf(path), ({ source }) => source),
    /** Undefined in a language whose types are not inferred. */
    fileAt: Effect.fnUntraced(function* (path: string) {
      const dialect = DIALECTS[yield* languages.of(path)]
      if (dialect === undefined) return undefined
      const text = yield* textOf(path)
      text.tokens ??= new Tokens(text.source.text, dialect)
      return { path, tokens: text.tokens, symbols: yield* symbols(path) } satisfies File
    }),
  }
}

export type Sources = ReturnType<typeof sourcesOf>
