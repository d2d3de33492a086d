import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"

export type Count = (text: string) => number

/** Counts `o200k_base` tokens. The tables are large, so they load only for a call that needs them. */
export class Tokenizer extends Context.Service<Tokenizer, { readonly load: Effect.Effect<Count> }>()(
  "@solera/core/Tokenizer",
) {}
