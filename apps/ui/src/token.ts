import { storedValue } from "./storedValue.ts"

/** Not a cookie: a browser would send that to every other port of this machine, and on other sites' requests. */
export const token = storedValue("token")

const trade = async (ticket: string): Promise<string | undefined> => {
  const response = await fetch("/login", { method: "POST", body: ticket })
  const body: { readonly token?: string } = await response.json()
  return body.token
}

/** Takes the token, or a ticket for it, out of the address. */
export const logIn = async (): Promise<void> => {
  const fragment = new URLSearchParams(location.hash.slice(1))
  const [given, ticket] = [fragment.get("token"), fragment.get("ticket")]
  if (given === null && ticket === null) return
  history.replaceState(null, "", location.pathname + location.search)
  const found = given ?? (await trade(ticket ?? "").catch(() => undefined))
  if (found !== undefined && /^[!-~]+$/.test(found)) token.set(found)
}
