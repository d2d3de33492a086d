import { randomBytes } from "node:crypto"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"

export const ClientInfo = Schema.Struct({ name: Schema.String, version: Schema.optionalKey(Schema.String) })
export type ClientInfo = typeof ClientInfo.Type

/** A client as it names itself. The times are ISO 8601. */
export const ConnectedClient = Schema.Struct({
  name: Schema.String,
  version: Schema.String,
  connected: Schema.String,
  lastSeen: Schema.String,
})
export type ConnectedClient = typeof ConnectedClient.Type

const MOST = 100
const IDLE_MS = 60 * 60_000

/** The name is the client's own claim, and ends up on a terminal. */
const printable = (text: string): string => text.slice(0, 80).replace(/\p{C}/gu, "?")
const clean = ({ name, version = "" }: ClientInfo) => ({ name: printable(name), version: printable(version) })

const Ticket = Schema.StringFromBase64Url.pipe(Schema.decodeTo(Schema.fromJsonString(ClientInfo)))

/** An `Mcp-Session-Id` that carries the client's name. The server keeps no session, so a restart strands no client. */
export const ticketFor = (client: ClientInfo): string =>
  `${randomBytes(12).toString("base64url")}.${Schema.encodeSync(Ticket)(clean(client))}`

export const holderOf = (ticket: string): ClientInfo | undefined =>
  Option.getOrUndefined(Schema.decodeUnknownOption(Ticket)(ticket.split(".")[1]))

/** Who has called within the last hour and not said goodbye. */
export interface ClientRegistry {
  readonly list: () => ReadonlyArray<ConnectedClient>
  readonly see: (key: string, client: ClientInfo) => void
  readonly leave: (key: string) => void
}

export const make = (log: (line: string) => void = () => {}): ClientRegistry => {
  const clients = new Map<string, ConnectedClient>()
  const title = ({ name, version }: ConnectedClient) => `${name} ${version}`.trim()
  const prune = () => {
    for (const [key, { lastSeen }] of clients)
      if (clients.size > MOST || Date.now() - Date.parse(lastSeen) > IDLE_MS) clients.delete(key)
  }
  return {
    list: () => {
      prune()
      return [...clients.values()]
    },
    see: (key, client) => {
      const now = new Date().toISOString()
      const attached = { ...clean(client), connected: clients.get(key)?.connected ?? now, lastSeen: now }
      if (!clients.delete(key)) log(`${title(attached)} connected`)
      clients.set(key, attached)
      prune()
    },
    leave: (key) => {
      const attached = clients.get(key)
      if (attached !== undefined && clients.delete(key)) log(`${title(attached)} left`)
    },
  }
}
