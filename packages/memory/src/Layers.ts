import { Masker, SoleraError } from "@solera/core"
import { Memories } from "@solera/core/internal"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { flow } from "effect/Function"
import * as Layer from "effect/Layer"
import type { MemoryServices } from "./MemoryContext.ts"
import { Notes } from "./Notes.ts"
import { history, recall, show } from "./notes/Reading.ts"
import { change, remember } from "./notes/Writing.ts"
import { conflicting, current, lastFailure, nodes, relevant } from "./PackItems.ts"

/** A refusal may name a note or an anchor from before a secret in it was known. */
const masked = Effect.fnUntraced(function* (error: SoleraError): Effect.fn.Return<never, SoleraError, Masker> {
  const { mask } = yield* Masker.use(({ current }) => current)
  const [message, hint] = [mask(error.message).text, mask(error.hint).text]
  return yield* message === error.message && hint === error.hint ? error : new SoleraError({ ...error, message, hint })
})

/** `Notes`, and notes and runs in packs. */
export const layerMemory: Layer.Layer<Notes | Memories, never, MemoryServices> = Layer.effectContext(
  Effect.map(Effect.context<MemoryServices>(), (services) => {
    // What the caller provides, such as how long it can wait for the index, goes before what the layer was built with.
    const bound =
      <Args extends ReadonlyArray<unknown>, A>(
        method: (...args: Args) => Effect.Effect<A, SoleraError, MemoryServices>,
      ) =>
      (...args: Args): Effect.Effect<A, SoleraError> =>
        Effect.updateContext(method(...args), (own: Context.Context<never>) => Context.merge(services, own))
    return Context.make(Notes, {
      remember: bound(flow(remember, Effect.catch(masked))),
      change: bound(flow(change, Effect.catch(masked))),
      recall: bound(flow(recall, Effect.catch(masked))),
      show: bound(flow(show, Effect.catch(masked))),
      history: bound(flow(history, Effect.catch(masked))),
    }).pipe(
      Context.add(Memories, {
        lastFailure: bound(lastFailure),
        relevant: bound(relevant),
        conflicting: bound(conflicting),
        current: bound(current),
        nodes: bound(nodes),
      }),
    )
  }),
)
