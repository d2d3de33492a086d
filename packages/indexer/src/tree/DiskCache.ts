import * as Effect from "effect/Effect"
import { Sources } from "./stamp.ts"

/** Results that were read from disk, each kept until one of its sources changes. */
export class DiskCache<A> {
  readonly #known = new Map<string, { readonly value: A; readonly sources: Sources }>()

  /** `user` collects the sources of a larger result that this one is part of. */
  get<E>(key: string, user: Sources | undefined, read: (sources: Sources) => Effect.Effect<A, E>): Effect.Effect<A, E> {
    return Effect.suspend(() => {
      const known = this.#known.get(key)
      const sources = known?.sources.unchanged ? known.sources : new Sources()
      return Effect.map(known?.sources === sources ? Effect.succeed(known.value) : read(sources), (value) => {
        this.#known.set(key, { value, sources })
        user?.include(sources)
        return value
      })
    })
  }
}
