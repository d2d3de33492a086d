import * as Effect from "effect/Effect"

/** The cached value, which `make` gives the first time. */
export function memo<K, V>(
  cache: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: () => NoInfer<V>,
): V {
  const known = cache.get(key)
  if (known !== undefined) return known
  const value = make()
  cache.set(key, value)
  return value
}

/** A value that is made when it is first asked for. */
export function lazy<A extends object | string>(make: () => A): () => A {
  let known: A | undefined
  return () => {
    known ??= make()
    return known
  }
}

/** Keeps the last answer, for as long as it is asked with the same things. */
export function lastAnswer<A>(): <E>(key: ReadonlyArray<unknown>, ask: Effect.Effect<A, E>) => Effect.Effect<A, E> {
  let last: { readonly key: ReadonlyArray<unknown>; readonly answer: A } | undefined
  return (key, ask) =>
    Effect.suspend(() => {
      if (last?.key.every((part, at) => part === key[at])) return Effect.succeed(last.answer)
      return Effect.map(ask, (answer) => {
        last = { key, answer }
        return answer
      })
    })
}

/** Runs once for each key, unless it fails. */
export function oncePer<A, E>(work: (key: string) => Effect.Effect<A, E>): (key: string) => Effect.Effect<A, E> {
  const known = new Map<string, Effect.Effect<A>>()
  return (key) =>
    known.get(key) ?? Effect.tap(work(key), (value) => Effect.sync(() => known.set(key, Effect.succeed(value))))
}
