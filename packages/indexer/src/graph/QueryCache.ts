import { LRUCache } from "lru-cache"

/** The keys of what a result was worked out from: a path for its content, or a lookup in the list of paths. */
export type Reads = Set<string>

interface Entry<A> {
  readonly value: A
  readonly generation: number
  readonly reads: ReadonlyArray<string>
}

const MOST_READS = 1_000_000

interface Store<A> {
  readonly entries: LRUCache<string, Entry<A>>
  /** The last generation in which each key changed. */
  readonly changedIn: Map<string, number>
}

/**
 * Results that each hold until something that they read changes. All generations share one store and check an entry when
 * they use it, so a change costs nothing up front, and a turn on an older snapshot neither sees nor leaves a wrong one.
 */
export class QueryCache<A> {
  readonly #store: Store<A>
  readonly #generation: number

  constructor(
    store: Store<A> = { entries: new LRUCache({ maxSize: MOST_READS }), changedIn: new Map() },
    generation = 0,
  ) {
    this.#store = store
    this.#generation = generation
  }

  /** Call it on the newest generation only. */
  after(changed: Iterable<string>): QueryCache<A> {
    for (const key of changed) this.#store.changedIn.set(key, this.#generation + 1)
    return new QueryCache(this.#store, this.#generation + 1)
  }

  /** `outer` collects the reads of a larger result that this one is part of. */
  get(key: string, outer?: Reads): A | undefined {
    const { entries, changedIn } = this.#store
    const entry = entries.get(key)
    if (entry === undefined) return undefined
    const since = Math.min(entry.generation, this.#generation)
    if (entry.generation !== this.#generation && entry.reads.some((read) => (changedIn.get(read) ?? 0) > since))
      return undefined
    if (outer) for (const read of entry.reads) outer.add(read)
    return entry.value
  }

  set(key: string, value: A, reads: Reads, outer?: Reads): A {
    this.#store.entries.set(key, { value, generation: this.#generation, reads: [...reads] }, { size: reads.size + 5 })
    if (outer) for (const read of reads) outer.add(read)
    return value
  }
}
