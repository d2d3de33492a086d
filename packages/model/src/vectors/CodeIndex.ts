// The codes of one collection in memory, kept in step with its documents and with the store.
import { hash } from "node:crypto"
import { SoleraError } from "@solera/core"
import type { Coded, Documents, StoredVectors } from "@solera/core/internal"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { BASELINE } from "./Baseline.ts"
import { type Codec, dot } from "./Codec.ts"
import type { Embedding } from "./Embedding.ts"

const TEXTS_A_REQUEST = 32
/** So many of the best by their codes are scored again by their full vectors. */
const RESCORED = 100
const HASH_LENGTH = 16
const BASELINE_KEY = "baseline"

const hashOf = (text: string): string => hash("sha256", text, "base64url").slice(0, HASH_LENGTH)
const countIn = ({ hashes }: Coded): number => Math.ceil(hashes.length / (HASH_LENGTH + 1))

/** How many texts were embedded from their start alone, and how many not at all. */
export type Refused = Record<"start" | "none", number>

export interface CodeIndex {
  /** Reads what the store has of these documents, and counts those that are still missing. */
  readonly load: (keys: ReadonlyArray<string>) => Effect.Effect<number, SoleraError>
  readonly fill: (documents: Documents, onProgress?: (done: number) => void) => Effect.Effect<Refused, SoleraError>
  /** As in `Likeness`. */
  readonly nearness: (
    query: Float32Array,
    keys: ReadonlyArray<string>,
  ) => Effect.Effect<ReadonlyMap<string, Float32Array>, SoleraError>
}

export function makeCodeIndex(
  store: StoredVectors,
  codec: Codec,
  embed: (texts: ReadonlyArray<string>) => Effect.Effect<ReadonlyArray<Embedding>, SoleraError>,
): CodeIndex {
  const loaded = new Map<string, Coded>()

  const read = Effect.fnUntraced(function* (keys: ReadonlyArray<string>) {
    const missing = keys.filter((key) => !loaded.has(key))
    if (missing.length > 0) for (const [key, coded] of yield* store.documents(missing)) loaded.set(key, coded)
    return missing.filter((key) => !loaded.has(key))
  })

  const missingOf = (keys: ReadonlyArray<string>) =>
    Effect.suspend(() => {
      if (loaded.size > 2 * keys.length + 100) {
        const kept = new Set([BASELINE_KEY, ...keys])
        for (const key of loaded.keys()) if (!kept.has(key)) loaded.delete(key)
      }
      return read(keys.length > 0 ? [BASELINE_KEY, ...keys] : [])
    })

  /** Only texts that are new are embedded, so an edit costs only its own. */
  const add = Effect.fnUntraced(function* (documents: ReadonlyMap<string, ReadonlyArray<string>>, refused: Refused) {
    const hashed = Array.from(documents, ([key, texts]) => ({ key, texts, hashes: texts.map(hashOf) }))
    const texts = new Map(hashed.flatMap((it) => Arr.zip(it.hashes, it.texts)))
    const known = new Map(yield* store.vectors([...texts.keys()]))
    const batches = Arr.chunksOf(
      [...texts].filter(([hash]) => !known.has(hash)),
      TEXTS_A_REQUEST,
    )
    for (const batch of batches) {
      const fresh = new Map<string, Float32Array>()
      for (const [[hash], { vector, taken }] of Arr.zip(batch, yield* embed(batch.map(([, text]) => text)))) {
        for (const map of [known, fresh]) map.set(hash, vector)
        if (taken !== "all") refused[taken]++
      }
      yield* store.putVectors(fresh)
    }

    const coded = new Map(
      hashed.map(({ key, hashes }) => {
        const vectors = hashes.map((hash) => known.get(hash) ?? new Float32Array())
        const nothing = new Float32Array(vectors.find((vector) => vector.length > 0)?.length ?? 0)
        const codes = vectors.map((vector) => codec.encode(vector.length > 0 ? vector : nothing))
        return [key, { hashes: hashes.join(" "), codes: new Uint8Array(Buffer.concat(codes)) }]
      }),
    )
    yield* store.putDocuments(coded)
    for (const [key, one] of coded) loaded.set(key, one)
  })

  const fill: CodeIndex["fill"] = Effect.fnUntraced(function* ({ keys, textsOf }, onProgress) {
    const missing = yield* missingOf(keys)
    const refused: Refused = { start: 0, none: 0 }
    for (const [at, some] of Arr.chunksOf(missing, TEXTS_A_REQUEST).entries()) {
      onProgress?.(Math.max(0, keys.length - missing.length) + at * TEXTS_A_REQUEST)
      // Another process may be at the same work.
      const left = at === 0 ? some : yield* read(some)
      const texts = yield* textsOf(left.filter((key) => key !== BASELINE_KEY))
      yield* add(left.includes(BASELINE_KEY) ? new Map([[BASELINE_KEY, BASELINE], ...texts]) : texts, refused)
    }
    if (missing.length > 0) yield* store.trim([BASELINE_KEY, ...keys])
    return refused
  })

  const nearness: CodeIndex["nearness"] = Effect.fnUntraced(function* (query, keys) {
    const [estimate, size] = [codec.estimator(query), codec.encode(query).length]
    const baseline = loaded.get(BASELINE_KEY)
    if (baseline === undefined) return new Map()
    if (baseline.codes.length !== size * BASELINE.length)
      return yield* new SoleraError({
        code: "setup",
        message: "The embedder's vectors no longer have the length of the stored ones.",
        hint: "Give the new model a name of its own, or delete the vectors in .solera/.",
      })

    const present = keys.flatMap((key) => {
      const coded = loaded.get(key)
      return coded ? { key, coded } : []
    })
    const all = new Float32Array(present.reduce((sum, { coded }) => sum + countIn(coded), 0))
    let next = 0
    const scored = present.map(({ key, coded }) => {
      const cosines = all.subarray(next, next + countIn(coded))
      next += cosines.length
      if (coded.codes.length === size * cosines.length)
        for (let at = 0; at < cosines.length; at++) cosines[at] = estimate(coded.codes, at * size)
      return { key, coded, cosines }
    })

    const least = all.toSorted().at(-RESCORED) ?? -Infinity
    const best: Array<{ cosines: Float32Array; at: number; hash: string }> = []
    for (const { coded, cosines } of scored)
      for (let at = 0; at < cosines.length && best.length < 2 * RESCORED; at++) {
        const from = at * (HASH_LENGTH + 1)
        if ((cosines[at] ?? 0) >= least) best.push({ cosines, at, hash: coded.hashes.slice(from, from + HASH_LENGTH) })
      }
    const unrelated = baseline.hashes.split(" ")
    const full = yield* store.vectors([...unrelated, ...best.map(({ hash }) => hash)])
    const cosineOf = (hash: string) => {
      const vector = full.get(hash)
      return vector && dot(vector, query)
    }
    for (const { cosines, at, hash } of best) cosines[at] = cosineOf(hash) ?? cosines[at] ?? 0

    const floor =
      unrelated.reduce((sum, hash, at) => sum + (cosineOf(hash) ?? estimate(baseline.codes, at * size)), 0) /
      unrelated.length
    // A query that is as like those as can be is like nothing in particular.
    const room = Math.max(1 - floor, 0.05)
    for (let at = 0; at < all.length; at++) all[at] = Math.max(((all[at] ?? 0) - floor) / room, -1)
    return new Map(scored.map(({ key, cosines }) => [key, cosines]))
  })

  const load: CodeIndex["load"] = (keys) => Effect.map(missingOf(keys), ({ length }) => length)

  return { load, fill, nearness }
}
