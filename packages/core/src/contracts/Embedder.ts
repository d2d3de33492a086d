import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { SoleraError } from "../SoleraError.ts"

/** Turns masked text into vectors so that code and notes are found by meaning too. Without one, words alone count. */
export class Embedder extends Context.Service<
  Embedder,
  {
    /** Vectors are cached under this name, so it must change whenever they would. */
    readonly model: string
    /** It manages only tens of texts a second, so it is given short summaries, and fewer of them. */
    readonly slow?: boolean | undefined
    /**
     * One vector for each text, in order, and all of one length. Fail with the code `usage` when the texts may be the
     * cause: it is then asked again with fewer, and with shorter ones. `maxWait`, when given, is how many milliseconds
     * the caller can wait for a busy endpoint. `kind` is for models that embed a query and a document differently.
     */
    readonly embed: (
      texts: ReadonlyArray<string>,
      options?: { readonly maxWait?: number; readonly kind?: "query" | "document" },
    ) => Effect.Effect<ReadonlyArray<ReadonlyArray<number>>, SoleraError>
  }
>()("@solera/core/Embedder") {}
