import { once } from "node:events"
import { createInterface } from "node:readline"
import { afterAll, beforeAll, onTestFinished } from "vitest"
import { declaration, start } from "../harness.ts"

export const SHOP = {
  "src/cart.ts": declaration("cartTotal"),
  "src/pay/checkout.ts":
    'import { cartTotal } from "../cart.ts"\n\nexport function checkout(prices: number[]) {\n  return cartTotal(prices)\n}\n',
  "docs/guide.md": "# Guide\n\nCall `cartTotal` for the sum.\n",
}

const UI = ["ui", "--no-open", "--port", "0"]

async function launch(root, args, options, onEnd) {
  const child = start(root, [...args, "--json"], options)
  const exited = once(child, "exit")
  const stop = () => child.kill() && exited
  onEnd(stop)
  const [line] = await once(createInterface(child.stdout), "line")
  const started = JSON.parse(line)
  const { origin, hash } = new URL(started.url)
  const token = new URLSearchParams(hash.slice(1)).get("token")
  /** A GET, or with a body a POST. Gives the reply's fields, and its status as `http`. */
  const api = async (path, body?) => {
    const request = body !== undefined && {
      method: "POST",
      body: typeof body === "string" ? body : JSON.stringify(body),
    }
    const response = await fetch(`${origin}/api/v1${path}`, {
      headers: { authorization: `Bearer ${token}` },
      ...request,
    })
    return { http: response.status, ...(await response.json()) }
  }
  return { ...started, root, origin, token, api, stop, pid: child.pid }
}

/** Runs `solera ui`, or another server, until the test ends. */
export const served = (root, args = UI, options = {}) => launch(root, args, options, onTestFinished)

/** One server for the tests of a file. Its fields are there once they run. */
export function shared(makeRoot) {
  const server = {}
  beforeAll(async () => {
    const onEnd = (stop) => Object.assign(server, { stop })
    Object.assign(server, await launch(makeRoot(), UI, {}, onEnd))
  })
  afterAll(() => server.stop?.())
  return server
}
