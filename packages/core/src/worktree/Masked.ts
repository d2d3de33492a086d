import * as Effect from "effect/Effect"
import type { SoleraError } from "../SoleraError.ts"
import { Masker } from "./Masker.ts"

// These are ours, and a short secret may happen to spell one.
const OWN_FIELDS = ["format", "purpose", "use", "kind", "state", "id", "path", "hash", "fileHash", "textKey", "commit"]

/** JSON with the text in it masked. */
export const maskedJson = (value: unknown, mask: (text: string) => string): string =>
  JSON.stringify(value, (field, inner) =>
    typeof inner === "string" && !OWN_FIELDS.includes(field) ? mask(inner) : inner,
  )

/** Reads stored blobs through the present mask, since a value may have become known as a secret after it was stored. */
export const remasking: Effect.Effect<(json: string | undefined) => string | undefined, SoleraError, Masker> =
  Masker.use(({ current }) =>
    Effect.map(
      current,
      ({ mask }) =>
        (json) =>
          json && maskedJson(JSON.parse(json), (text) => mask(text).text),
    ),
  )
