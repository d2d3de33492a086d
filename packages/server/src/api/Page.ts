import { createHash, randomBytes } from "node:crypto"
import { existsSync, readdirSync, readFileSync } from "node:fs"
import { extname, join } from "node:path"
import { type Route, refusal } from "../Listener.ts"

const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
}

// With Trusted Types and no policy, the browser refuses to turn any string into markup or script.
const POLICY = [
  "default-src 'none'",
  ...["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ")

const HEADERS = {
  "content-security-policy": POLICY,
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "cache-control": "no-cache",
}

/**
 * The built page in `folder`. It is read once, so no request names a path on the disk, and an upgrade cannot take
 * files away from an open page.
 */
export const files = (folder: string): Route => {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => extname(name) in TYPES) : []
  const served = new Map(
    names.map((name) => [`/${name}`, { body: readFileSync(join(folder, name)), type: TYPES[extname(name)] ?? "" }]),
  )
  return {
    prefix: "/",
    open: true,
    handle: ({ url, method, headers }) => {
      const { pathname } = new URL(url)
      // Each view has an address of its own. MCP clients probe other paths, and must be told that nothing is there.
      const isView = pathname === "/" || headers.get("accept")?.includes("text/html")
      const file = served.get(pathname) ?? (isView ? served.get("/index.html") : undefined)
      if (file !== undefined && (method === "GET" || method === "HEAD"))
        return new Response(file.body, { headers: { ...HEADERS, "content-type": file.type } })
      return isView && served.size === 0
        ? refusal(500, "setup", "The page has not been built.", "Run `npm run build`, and start bin/solera.js.")
        : refusal(404, "usage", "Nothing is served at this path.", "The page is at /.")
    },
  }
}

/** A browser sends a fragment to no server, and the page takes it out of the address at once. */
export const address = (origin: string, token: string | null): string =>
  token === null ? `${origin}/` : `${origin}/#token=${encodeURIComponent(token)}`

const TICKET_MS = 2 * 60_000

const digest = (text: string): string => createHash("sha256").update(text).digest("hex")

/**
 * An address to start a browser with. Other users can read a command line, so it holds a ticket, which the page
 * trades for the token, once.
 */
export const invitation = (token: string): { readonly route: Route; readonly address: (origin: string) => string } => {
  const ticket = randomBytes(24).toString("base64url")
  let until = performance.now() + TICKET_MS
  return {
    address: (origin) => `${origin}/#ticket=${ticket}`,
    route: {
      prefix: "/login",
      open: true,
      handle: async (request) => {
        if (digest(await request.text()) !== digest(ticket) || performance.now() >= until)
          return refusal(401, "unsafe", "The ticket is wrong or spent.", "Open the address that Solera printed.")
        until = 0
        return Response.json({ token }, { headers: { "cache-control": "no-store" } })
      },
    },
  }
}
