import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { SoleraError } from "../SoleraError.ts"
import type { Collection } from "./VectorStore.ts"

/** Things to compare with a query. Each has a key that changes whenever its texts would. */
export interface Documents {
  readonly collection: Collection
  /** Distinct. Those that matter most come first, and are embedded first. */
  readonly keys: ReadonlyArray<string>
  /** The masked texts of those that have no vectors yet. One that has changed meanwhile is left out. */
  readonly textsOf: (
    keys: ReadonlyArray<string>,
  ) => Effect.Effect<ReadonlyMap<string, ReadonlyArray<string>>, SoleraError>
}

export interface Likeness {
  /**
   * By key, how near each text is to the query: 1 for the same meaning, and about 0 for an unrelated text, whichever the
   * model. Documents that have no vectors yet are left out.
   */
  readonly nearness: ReadonlyMap<string, Float32Array>
  /** Says that some are left out, and why. */
  readonly warnings: ReadonlyArray<string>
}

/** The vectors of one model. */
export interface Vectors {
  /** These two are the embedder's. */
  readonly model: string
  readonly slow: boolean
  /** Starts to embed what is missing, and answers. Only a `patient` caller waits for a few. It fails if the query does. */
  readonly compare: (
    query: string,
    documents: Documents,
    options?: { readonly patient?: boolean },
  ) => Effect.Effect<Likeness, SoleraError>
  /** How many of the documents have their vectors. It makes none, and fails if the embedder cannot take a query. */
  readonly covered: (documents: Documents) => Effect.Effect<number, SoleraError>
  /** Starts to embed what is missing, if that is more than a few. */
  readonly prepare: (documents: Documents) => Effect.Effect<void, SoleraError>
  /** Embeds all that is missing, and gives warnings about the texts that the embedder refused. */
  readonly fill: (documents: Documents) => Effect.Effect<ReadonlyArray<string>, SoleraError>
}

/** The vectors of the model that is on now, if one is. A user may change that while a server runs. */
export const Meaning: Context.Reference<Effect.Effect<Vectors | undefined, SoleraError>> = Context.Reference(
  "@solera/core/Meaning",
  { defaultValue: (): Effect.Effect<Vectors | undefined, SoleraError> => Effect.undefined },
)

export interface FillOptions {
  /** Called when an answer leaves vectors to be made, so that a process that ends with it can have another go on. */
  readonly onUnfinished: () => void
  /** Told how far `fill` has come. */
  readonly onProgress: (collection: Collection, done: number, all: number) => void
}

export const FillOptions: Context.Reference<FillOptions> = Context.Reference<FillOptions>("@solera/core/FillOptions", {
  defaultValue: () => ({ onUnfinished: () => {}, onProgress: () => {} }),
})

/** The warning of an answer that had to do without meaning. */
export const byWordsAlone = ({ code, message, hint }: SoleraError): string =>
  `These results are lexical only. ${message}${code === "setup" ? ` ${hint}` : ""}`
