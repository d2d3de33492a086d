import { NoteStore, type SoleraError } from "@solera/core"
import type { Services } from "@solera/node/internal"
import * as Effect from "effect/Effect"
import { warn } from "../../Output.ts"
import { inRepository } from "../../Repository.ts"

const warnOfLosses = NoteStore.use(({ losses }) => Effect.flatMap(losses, Effect.forEach(warn)))

/** As `inRepository`, and tells of notes that were lately lost, however the work ends. */
export const withState = <A>(
  repo: string | undefined,
  work: Effect.Effect<A, SoleraError, Services>,
): Effect.Effect<A, SoleraError> => inRepository(repo, Effect.ensuring(work, warnOfLosses))
