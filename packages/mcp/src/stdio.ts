import type { JSONRPCMessage, RequestId } from "@modelcontextprotocol/server"
import { StdioServerTransport, serveStdio as serve } from "@modelcontextprotocol/server/stdio"
import { oneLine } from "@solera/core/internal"
import type { Host, ToolResult } from "./Host.ts"
import { type Identity, makeServer } from "./Server.ts"

const MOST_WRITTEN = 16

/** Confirms an answer when its bytes have left, and tells when the input has ended. */
class Transport extends StdioServerTransport {
  readonly unwritten = new Map<RequestId, ToolResult>()
  readonly ended = Promise.withResolvers<void>()

  /** The last few, for a cancellation that crosses its answer. */
  readonly #written: Array<readonly [RequestId, ToolResult]> = []

  override start(): Promise<void> {
    const { onmessage } = this
    this.onmessage = (message) => {
      if ("method" in message && message.method === "notifications/cancelled") {
        void this.#written.findLast(([id]) => id === message.params?.requestId)?.[1].retract()
      }
      onmessage?.(message)
    }
    return super.start()
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    const id = "result" in message ? message.id : Number.NaN
    const answer = this.unwritten.get(id)
    this.unwritten.delete(id)
    if (answer !== undefined && this.#written.push([id, answer]) > MOST_WRITTEN) this.#written.shift()
    await super.send(message)
    if (answer === undefined) return
    // An empty write calls back after all before it, and with their error if the pipe is closed.
    process.stdout.write("", (error) => void (error || answer.confirm()))
  }

  override async close(): Promise<void> {
    await super.close()
    this.ended.resolve()
  }
}

/** Serves the host on standard input and output until the input ends, then closes it. */
export const serveStdio = async (host: Host, identity: Identity): Promise<void> => {
  const transport = new Transport()
  // The client's log is the only place where it can be said why a connection ended.
  const onerror = ({ message }: Error): void =>
    void process.stderr.write(`${identity.name}: ${oneLine(message).slice(0, 300)}\n`)
  serve(() => makeServer(host, identity, (id, answer) => transport.unwritten.set(id, answer)), { transport, onerror })
  await transport.ended.promise
  await host.close()
}
