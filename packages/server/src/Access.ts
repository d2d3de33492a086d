import { createHash, timingSafeEqual } from "node:crypto"
import { hostname, networkInterfaces } from "node:os"
import type { Headers } from "effect/http/Headers"

const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])$/

/** A name or an address as it stands in a URL. */
export const inUrl = (host: string): string => (host.includes(":") && !host.startsWith("[") ? `[${host}]` : host)

export const isLoopback = (host: string): boolean => LOOPBACK.test(inUrl(host).toLowerCase())

export const isWildcard = (host: string): boolean => host === "0.0.0.0" || inUrl(host) === "[::]"

/** The names, besides loopback's, under which a server bound to `host` is rightly reached. */
export const namesFor = (host: string, allowed: ReadonlyArray<string>): ReadonlySet<string> => {
  const addresses = () => Object.values(networkInterfaces()).flatMap((all) => all?.map(({ address }) => address) ?? [])
  const own = isLoopback(host) ? [] : [hostname(), ...(isWildcard(host) ? addresses() : [host])]
  return new Set([...own, ...allowed].map((name) => inUrl(name).toLowerCase()))
}

/**
 * A foreign Host is the mark of DNS rebinding, and a foreign Origin that of a call from another site's page. A page on
 * another port of this machine is another site.
 */
export const isForeign = (headers: Headers, names: ReadonlySet<string>): boolean => {
  const header = headers.host ?? ""
  const host = /^[\w.:[\]-]+$/.test(header) ? URL.parse(`http://${header}`) : null
  if (host === null || !(isLoopback(host.hostname) || names.has(host.hostname))) return true
  if (headers.origin === undefined) return false
  const origin = URL.parse(headers.origin)
  if (origin === null || origin.port !== host.port) return true
  return origin.hostname !== host.hostname && !(isLoopback(origin.hostname) && isLoopback(host.hostname))
}

const digest = (text: string): Buffer => createHash("sha256").update(text).digest()

export const hasToken = (headers: Headers, token: string): boolean =>
  timingSafeEqual(digest(/^Bearer +(.+)$/i.exec(headers.authorization ?? "")?.[1] ?? ""), digest(token))
