import type { Content, IndexedText, Postings } from "@solera/core/internal"
import { LRUCache } from "lru-cache"
import { SPANS } from "./words.ts"

const MOST_ROWS = 400_000
/** After more new texts than this, reading the terms again is quicker than adding to them. */
const MOST_NEW_TEXTS = 60

/**
 * The postings of the terms that were looked up lately. A turn after an edit looks up the same terms again, so the words
 * of the texts that this process stored are added to them. Any other new text empties the cache.
 */
export class PostingsCache {
  readonly #postings: LRUCache<string, Postings>
  readonly #stored = new LRUCache<string, ReadonlyArray<string>>({ max: MOST_NEW_TEXTS })

  constructor(share = 1) {
    this.#postings = new LRUCache({
      maxSize: Math.ceil(MOST_ROWS * share),
      sizeCalculation: ({ texts }) => texts.length + 20,
    })
  }

  get(term: string): Postings | undefined {
    return this.#postings.get(term)
  }

  set(term: string, postings: Postings): void {
    this.#postings.set(term, postings)
  }

  clear(): void {
    this.#postings.clear()
  }

  /** Call it with what is about to be stored. Words follow from the hash, so it does not matter whether they are. */
  expect(contents: ReadonlyArray<Pick<Content, "hash" | "words">>): void {
    if (this.#postings.size > 0) for (const { hash, words } of contents) this.#stored.set(hash, words.spans)
  }

  /** Call it once for each text that has appeared in the index. */
  add(texts: ReadonlyArray<readonly [hash: string, IndexedText]>): void {
    if (!texts.every(([hash]) => this.#stored.has(hash))) this.clear()
    const added = new Map<string, Record<keyof Postings, Array<number>>>()
    for (const [hash, { id }] of texts)
      for (const [span, tokens] of this.#stored.get(hash)?.slice(0, SPANS).entries() ?? [])
        for (const token of tokens.split(" ")) {
          const dot = token.lastIndexOf(".")
          const term = token.slice(0, dot)
          const known = this.#postings.peek(term)
          if (known === undefined) continue
          // A request may still be reading the lists that it was given.
          const grown = added.get(term) ?? {
            texts: [...known.texts],
            spans: [...known.spans],
            counts: [...known.counts],
          }
          added.set(term, grown)
          grown.texts.push(id)
          grown.spans.push(span)
          grown.counts.push(Number(token.slice(dot + 1)))
        }
    for (const [term, postings] of added) this.set(term, postings)
    this.#stored.clear()
  }
}
