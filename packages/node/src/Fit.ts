import { readerFor } from "@solera/clients/internal"
import { ClientProfile, clipped, withRefreshOptions } from "@solera/core/internal"
import * as Effect from "effect/Effect"

/** A third of the shortest time that any client gives a call. Past it, a turn answers from a partial index. */
const INDEX_WAIT_MS = 20_000

/**
 * Fits one tool call to the client that makes it: its limits, the rules that it loads, its time-out. Give it to an MCP
 * host as `around`.
 */
export const fitToClient = <Reply extends { readonly text: string }, E, R>(
  run: Effect.Effect<Reply, E, R>,
  call: {
    /** As the client names itself over MCP. One that is not known has no limits and loads no rule. */
    readonly clientName?: string | undefined
    /** The session that a hook named, and the call's `_meta`, in which some clients name it themselves. */
    readonly conversation?: string | undefined
    readonly meta?: unknown
    readonly progress?: ((done: number, total: number, message: string) => void) | undefined
  },
): Effect.Effect<Reply, E, R> => {
  const { clientName, progress } = call
  const known = readerFor(clientName, call.meta)
  const reader = { ...known, conversation: call.conversation ?? known.conversation }
  // MCP wants each report to be further along than the last.
  let reported = -1
  return run.pipe(
    // A pack is made to fit. Any other reply is cut here, where the model can be told.
    Effect.map((reply) => ({ ...reply, text: clipped(reply.text, reader.maxBytes ?? Infinity, "Ask for less.") })),
    Effect.provideService(ClientProfile, reader),
    withRefreshOptions({
      wait: INDEX_WAIT_MS,
      onProgress({ indexed, files }) {
        if (indexed > reported) progress?.(indexed, files, "Indexing files")
        reported = Math.max(reported, indexed)
      },
    }),
  )
}
