import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { SoleraError } from "../SoleraError.ts"

/** Turns masked text into vectors for semantic search. Without one, search is lexical. */
export class Embedder extends Context.Service<
  Embedder,
  {
    /** Vectors are cached under this name, so it must change whenever they would. */
    readonly model: string
    /**
     * One vector for each text, in order, and all of one length. Fail with the code `usage` when the texts may be the
     * cause: it is then asked again with fewer, and with shorter ones. `maxWait`, when given, is how many milliseconds
     * the caller can wait for a busy endpoint.
     */
    readonly embed: (
      texts: ReadonlyArray<string>,
      options?: { readonly maxWait?: number },
    ) => Effect.Effect<ReadonlyArray<ReadonlyArray<number>>, SoleraError>
  }
>()("@solera/core/Embedder") {}
