import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import { ConnectedClient } from "./ClientRegistry.ts"
import * as Token from "./Token.ts"

/** What `GET /status` answers. */
export const ServerStatus = Schema.Struct({
  /** The address of MCP. */
  url: Schema.String,
  pid: Schema.Int,
  /** The root whose token it takes; null when it asks for none. */
  tokenOf: Schema.NullOr(Schema.String),
  folder: Schema.NullOr(Schema.String),
  repository: Schema.NullOr(Schema.String),
  clients: Schema.Array(ConnectedClient),
})
export type ServerStatus = typeof ServerStatus.Type

const Notice = Schema.fromJsonString(
  Schema.Struct({ origin: Schema.String, pid: Schema.Int, tokenOf: Schema.NullOr(Schema.String) }),
)
type Notice = typeof Notice.Type

const ANSWER_MS = 3000

/** Lets other processes find this server while the scope is open. Serving goes on if the notice cannot be written. */
export const announce = (root: string, notice: Omit<Notice, "pid">): Effect.Effect<void, never, Scope.Scope> => {
  const file = join(Token.homeOf(root), `${process.pid}.json`)
  const attempt = (act: () => void) => Effect.ignore(Effect.try(act))
  return Effect.acquireRelease(
    attempt(() => {
      mkdirSync(Token.homeOf(root), { recursive: true, mode: 0o700 })
      writeFileSync(file, Schema.encodeSync(Notice)({ ...notice, pid: process.pid }), { mode: 0o600 })
    }),
    () => attempt(() => rmSync(file)),
  )
}

const isAlive = (pid: number): boolean => {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

const ask = async (file: string): Promise<ServerStatus | undefined> => {
  const { origin, pid, tokenOf } = Schema.decodeUnknownSync(Notice)(readFileSync(file, "utf8"))
  // The port of a server that was killed may be another program's by now, which must not get the token.
  if (!isAlive(pid)) return void rmSync(file)
  const headers: Record<string, string> =
    tokenOf === null ? {} : { authorization: `Bearer ${await Effect.runPromise(Token.load(tokenOf))}` }
  const response = await fetch(`${origin}/status`, { headers, signal: AbortSignal.timeout(ANSWER_MS) })
  return Schema.decodeUnknownSync(ServerStatus)(await response.json())
}

/** The server that `solera up` runs for this root. No connection is opened unless one has announced itself. */
export const find = (root: string): Effect.Effect<ServerStatus | undefined> =>
  Effect.tryPromise(async () => {
    const notices = readdirSync(Token.homeOf(root)).filter((name) => name.endsWith(".json"))
    const states = await Promise.all(notices.map((name) => ask(join(Token.homeOf(root), name)).catch(() => undefined)))
    return states.find((state) => state !== undefined)
  }).pipe(Effect.orElseSucceed(() => undefined))
