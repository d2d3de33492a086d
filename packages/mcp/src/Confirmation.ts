// No SDK reports that a reply was written, or that it was cancelled afterwards, so someone else's transport is wrapped.
import * as Schema from "effect/Schema"
import type { ToolResult } from "./Host.ts"

/** As much of a transport as both SDK lines have in common. */
interface Transport<Message, Options, Extra> {
  send(message: Message, options?: Options): Promise<void>
  onmessage?: ((message: Message, extra?: Extra) => void) | undefined
}

const Id = Schema.Union([Schema.String, Schema.Finite])
type Id = typeof Id.Type

const isResult = Schema.is(Schema.Struct({ id: Id, result: Schema.Unknown }))
const isCancellation = Schema.is(
  Schema.Struct({ method: Schema.Literal("notifications/cancelled"), params: Schema.Struct({ requestId: Id }) }),
)

/** A cancellation can only cross one of the last few answers. */
const MOST_SENT = 16

/** Gives the place for answers that are yet to be sent. */
function watch<Message, Options, Extra>(transport: Transport<Message, Options, Extra>): Map<Id, ToolResult> {
  const unsent = new Map<Id, ToolResult>()
  const sent: Array<readonly [Id, ToolResult]> = []
  const [send, receive] = [transport.send.bind(transport), transport.onmessage]
  transport.send = (message, options) => {
    const answer = isResult(message) ? unsent.get(message.id) : undefined
    if (answer === undefined || !isResult(message)) return send(message, options)
    unsent.delete(message.id)
    if (sent.push([message.id, answer]) > MOST_SENT) sent.shift()
    return answer.confirm(send(message, options))
  }
  transport.onmessage = (message, extra) => {
    if (isCancellation(message)) {
      unsent.delete(message.params.requestId)
      void sent.findLast(([id]) => id === message.params.requestId)?.[1].retract()
    }
    receive?.(message, extra)
  }
  return unsent
}

const watched = new WeakMap<object, Map<Id, ToolResult>>()

/** Confirms an answer once the transport has sent it, and retracts it if the client turns out to have given up on it. */
export const confirmWhenSent = <Message, Options, Extra>(
  transport: Transport<Message, Options, Extra> | undefined,
  id: Id,
  answer: ToolResult,
): void => {
  if (transport !== undefined) watched.set(transport, (watched.get(transport) ?? watch(transport)).set(id, answer))
}
