import { ApiError, call, HEARTBEAT, queries, token } from "../api.ts"
import { go } from "../route.ts"
import { storedValue } from "../storedValue.ts"

/** The place that was asked for before logging in, since the printed address leads to the front. */
export const wanted = storedValue("wanted")

/** Only a token that the server takes replaces the one that is stored. */
export const logIn = async (given: string): Promise<boolean> => {
  // The page may be left before the server has answered.
  if (token.get() === undefined) token.set(given)
  const isGood = await call(HEARTBEAT, {}, given).then(
    () => true,
    (error) => error instanceof ApiError && error.status !== 0 && error.status !== 401,
  )
  if (!isGood) return false
  token.set(given)
  const place = wanted.get()
  wanted.set(undefined)
  if (place?.startsWith("/") && location.pathname + location.search === "/") go(place, "replace")
  void queries.refetchQueries({ queryKey: [HEARTBEAT] })
  return true
}

/** The token in a printed address, or a bare one. */
export const tokenIn = (text: string): string | undefined =>
  (new URLSearchParams(text.split("#")[1]).get("token") ?? text).trim().match(/^[!-~]+$/)?.[0]

const trade = async (ticket: string): Promise<string | undefined> => {
  const response = await fetch("/login", { method: "POST", body: ticket })
  const body: { readonly token?: string } = await response.json()
  return body.token
}

/** Takes the token, or a ticket for it, out of the address. */
export const logInFromAddress = async (): Promise<void> => {
  const { hash } = location
  const fragment = new URLSearchParams(hash.slice(1))
  const ticket = fragment.get("ticket")
  if (!fragment.has("token") && ticket === null) return
  history.replaceState(null, "", location.pathname + location.search)
  const found = ticket === null ? tokenIn(hash) : await trade(ticket).catch(() => undefined)
  if (found !== undefined) await logIn(found)
}
