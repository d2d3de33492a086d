// libpq's TLS settings: https://www.postgresql.org/docs/current/libpq-ssl.html
import { X509Certificate } from "node:crypto"
import { existsSync, readFileSync } from "node:fs"
import { isIP } from "node:net"
import { homedir } from "node:os"
import { join } from "node:path"
import { type ConnectionOptions, createSecureContext, getCACertificates, type PeerCertificate } from "node:tls"
import { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import type { StateDb } from "./StateDb.ts"

/** Whether each try uses TLS, in order. */
const MODES = new Map([
  ["disable", [false]],
  ["allow", [false, true]],
  ["prefer", [true, false]],
  ["require", [true]],
  ["verify-ca", [true]],
  ["verify-full", [true]],
])

export interface Tls {
  /** To be tried in order, until the server accepts one. */
  readonly attempts: ReadonlyArray<ConnectionOptions | false>
  readonly protection: StateDb["Service"]["tls"]
}

/** Unlike Node, libpq also finds an address in the common name or a DNS name of a certificate that lists no address. */
function checkHost(host: string, { raw }: PeerCertificate): Error | undefined {
  const certificate = new X509Certificate(raw)
  const byName = (subject: "always" | "default") => certificate.checkHost(host, { subject, partialWildcards: false })
  const listsAddresses = certificate.subjectAltName?.includes("IP Address:") === true
  const match = !isIP(host) ? byName("default") : listsAddresses ? certificate.checkIP(host) : byName("always")
  return match === undefined ? new Error(`the server's certificate is not for ${host}`) : undefined
}

function resolve(address: URL, env: NodeJS.ProcessEnv): Tls {
  // To libpq, a plus is no space.
  const query = new URLSearchParams(address.search.replaceAll("+", "%2B"))
  const given = (name: string): string | undefined => query.getAll(name).at(-1)
  const setting = (name: string): string | undefined => given(name) || env[`PG${name.toUpperCase()}`] || undefined
  const folder = process.platform === "win32" ? join(env.APPDATA ?? "", "postgresql") : join(homedir(), ".postgresql")
  const file = (name: string, usual: string): Buffer | undefined => {
    const path = setting(name) ?? join(folder, usual)
    return existsSync(path) ? readFileSync(path) : undefined
  }

  const trustsSystem = setting("sslrootcert") === "system"
  const implied = trustsSystem ? "verify-full" : "prefer"
  const mode = given("sslmode") || (given("ssl") === "true" ? "require" : env.PGSSLMODE || implied)
  const tries = MODES.get(mode)
  if (tries === undefined) throw new Error(`sslmode is none of ${[...MODES.keys()].join(", ")}`)
  if (trustsSystem && mode !== "verify-full") throw new Error("sslrootcert=system needs sslmode=verify-full")
  const host = given("host") ?? decodeURIComponent(address.hostname).replace(/^\[|]$/g, "")
  if (host.startsWith("/")) return { attempts: [false], protection: undefined }
  if (mode === "disable") return { attempts: [false], protection: { mode, checks: "nothing" } }

  const root = trustsSystem ? undefined : file("sslrootcert", "root.crt")
  const mustVerify = mode.startsWith("verify-")
  if (mustVerify && root === undefined && !trustsSystem && setting("sslrootcert") !== undefined)
    throw new Error(`the root certificate ${setting("sslrootcert")} does not exist`)
  // Without a root file, libpq refuses to verify. Here the system's authorities stand in. They sign for anyone, so
  // their word counts only together with the host's name.
  const ca = root ?? (mustVerify ? [...getCACertificates("default"), ...getCACertificates("system")] : [])
  const checksHost = mode === "verify-full" || (mustVerify && root === undefined)
  const cert = file("sslcert", "postgresql.crt")
  const key = cert && file("sslkey", "postgresql.key")
  if (cert && !key) throw new Error("the client's certificate has no key file (sslkey)")
  const options: ConnectionOptions = {
    secureContext: createSecureContext({
      ca,
      crl: root && file("sslcrl", "root.crl"),
      cert,
      key,
      passphrase: given("sslpassword"),
    }),
    rejectUnauthorized: mustVerify || root !== undefined,
    checkServerIdentity: (_, certificate) => (checksHost ? checkHost(host || "localhost", certificate) : undefined),
  }
  // Where the connection may do without TLS, a check proves nothing.
  const checks = checksHost ? "issuer and host" : root !== undefined && tries.length === 1 ? "issuer" : "nothing"
  return { attempts: tries.map((isEncrypted) => isEncrypted && options), protection: { mode, checks } }
}

export const tlsOf = (address: URL, env: NodeJS.ProcessEnv): Effect.Effect<Tls, SoleraError> =>
  Effect.try({
    try: () => resolve(address, env),
    catch: (cause) =>
      new SoleraError({
        code: "setup",
        message: `The database's TLS settings cannot be used: ${cause instanceof Error ? cause.message : cause}.`,
        hint: "Correct them in SOLERA_DATABASE_URL or the PGSSL variables, such as sslmode=verify-full&sslrootcert=FILE.",
      }),
  })
