import { createHash } from "node:crypto"
import { type Masked, Masker, type Masking } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as EnvFile from "./EnvFile.ts"
import { findersFor, SHAPES_VERSION } from "./masking/Detectors.ts"
import { readingsOf } from "./masking/Misread.ts"
import { cover, find } from "./masking/Span.ts"

/** A function that masks key shapes, and the given values (by name) in plain or encoded form. */
export const make = (values: Iterable<readonly [name: string, value: string]> = []): ((text: string) => Masked) => {
  const finders = findersFor([...values])
  return (text) => cover(text, find(text, finders))
}

/** A file that this user cannot read gives no value to any script either, so it must not fail a turn. */
const readable = (path: string) => {
  try {
    return EnvFile.read(path) ?? []
  } catch {
    return []
  }
}

/** Masks key shapes, and the values in the given `secrets.env` files as they are at each turn. They need not exist. */
export const layer = (options: { readonly envFiles?: ReadonlyArray<string> } = {}): Layer.Layer<Masker> =>
  Layer.sync(Masker, () => {
    const recent = new Map<string, Masking>()
    const knowing = (more: ReadonlyArray<string>) =>
      Effect.sync(() => {
        const files = [...new Set([...(options.envFiles ?? []), ...more])]
          .flatMap(readable)
          .map(({ text, stamp, encoding }) => {
            const values = EnvFile.parse(text).filter(([, value]) => value !== "")
            return { stamp, values: encoding ? values.flatMap(readingsOf) : values }
          })
          .filter(({ values }) => values.length > 0)
        // The stamps salt the hash, so that a copy of the index is no way to test guesses at a weak password.
        const known = [...new Set(files.map((file) => JSON.stringify(file)))].sort().join()
        const fingerprint = known
          ? `${SHAPES_VERSION}-${createHash("sha256").update(known).digest("hex").slice(0, 16)}`
          : SHAPES_VERSION
        const masking = recent.get(fingerprint) ?? { fingerprint, mask: make(files.flatMap(({ values }) => values)) }
        if (recent.size > 8) recent.clear()
        recent.set(fingerprint, masking)
        return masking
      })
    // Tasks and notes are masked with the values of every file that a worktree has come across.
    const met = new Set<string>()
    return {
      current: Effect.suspend(() => knowing([...met])),
      including(more) {
        for (const path of more) met.add(path)
        return knowing(more)
      },
    }
  })
