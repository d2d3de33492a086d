// One call takes one connection, with a line of JSON for each message.
//
//   caller                       server
//   Hello      ──────────────▶
//              ◀──────────────   ready, or declined
//   Call       ──────────────▶
//              ◀──────────────   input, store, print: each waits for a Receipt; progress does not
//              ◀──────────────   exit, or declined
//
// The caller gives up by closing the connection. The server stores nothing before the receipt for `store`, and counts
// nothing as seen before the receipt for `print`, so a server that wakes later cannot act for a caller that has gone.
// Only `Hello` passes between different builds.
import type { Socket } from "node:net"
import type { Setup } from "./Setup.ts"

export interface Hello {
  readonly setup: Setup
}

export interface Call {
  readonly args: ReadonlyArray<string>
  readonly cwd: string
  /** Those that say where packages are installed. They are sent, since many a client keeps them from its servers. */
  readonly variables: Readonly<Record<string, string>>
}

export interface Receipt {
  /** Standard input, in base64. */
  readonly input?: string | undefined
  /** Why the text could not be printed. */
  readonly error?: string | undefined
}

export interface Output {
  readonly stderr: string
  readonly stdout: string
}

export type ServerMessage =
  | { readonly type: "ready" | "input" | "store" }
  /** Nothing was stored or printed. */
  | { readonly type: "declined"; readonly reason: string }
  | { readonly type: "progress"; readonly line: string }
  /** The whole reply of a command that has succeeded. Warnings wait for it, or a caller that gave up would repeat them. */
  | ({ readonly type: "print" } & Output)
  | ({ readonly type: "exit"; readonly code: number } & Output)

/** Room for the largest standard input, and for the longest command line. */
const MOST_LINE_LENGTH = 16_000_000

export interface Channel<Message> {
  readonly send: (message: Message) => void
  /** The next line. It rejects once the connection has closed and no line is left. */
  readonly receive: () => Promise<string>
}

export function channelOn<Message>(socket: Socket): Channel<Message> {
  const lines: Array<string> = []
  let partial = ""
  let wake = (): void => {}
  socket
    .setEncoding("utf8")
    .on("data", (chunk: string) => {
      const [first, ...others] = chunk.split("\n")
      lines.push(partial + first, ...others)
      partial = lines.pop() ?? ""
      if (partial.length > MOST_LINE_LENGTH) socket.destroy()
      wake()
    })
    .on("close", () => wake())
    // `close` follows.
    .on("error", () => {})
  return {
    send: (message) => void socket.write(`${JSON.stringify(message)}\n`),
    async receive() {
      while (lines.length === 0 && !socket.destroyed)
        await new Promise<void>((resolve) => {
          wake = resolve
        })
      const line = lines.shift()
      if (line === undefined) throw new Error("the connection is closed")
      return line
    },
  }
}
