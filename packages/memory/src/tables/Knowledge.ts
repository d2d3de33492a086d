import type { SoleraError } from "@solera/core"
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Author } from "../Note.ts"
import type { Defined, DefineRequest, Found, SearchRequest, Upserted, UpsertRequest } from "./Requests.ts"

/** Tables of the user's own. Each write is all or nothing. */
export class Knowledge extends Context.Service<
  Knowledge,
  {
    readonly define: (request: DefineRequest) => Effect.Effect<Defined, SoleraError>
    readonly upsert: (request: UpsertRequest, author: Author) => Effect.Effect<Upserted, SoleraError>
    /** The notes and the code that match some words, with their neighbours. */
    readonly search: (request: SearchRequest) => Effect.Effect<Found, SoleraError>
  }
>()("@solera/memory/Knowledge") {}
