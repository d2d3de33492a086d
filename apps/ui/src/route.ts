import { useLayoutEffect, useState } from "preact/hooks"
import { hashOf, recentValues } from "./recentValues.ts"

export type Parameters = Readonly<Record<string, string | undefined>>

/** Where the user is: all of it lies in the address. */
export interface Route {
  readonly view: string
  readonly parameters: Parameters
}

// A server refuses a very long address, so a long value stays in the browser, and the address has its key.
const LONGEST_IN_ADDRESS = 1000
const KEPT = "-kept"
const longValues = recentValues("address", 1_000_000)

export const here = (): Route => ({
  view: location.pathname.slice(1) || "sessions",
  parameters: Object.fromEntries(
    Array.from(new URLSearchParams(location.search), ([name, value]) =>
      name.endsWith(KEPT) ? [name.slice(0, -KEPT.length), longValues.get(value)] : [name, value],
    ),
  ),
})

const keep = (value: string): string => {
  const key = hashOf(value)
  if (longValues.get(key) !== value) longValues.set(key, value)
  return key
}

/** The chosen worktree goes along from view to view. */
export const hrefOf = (view: string, parameters: Parameters = {}): string => {
  const search = new URLSearchParams()
  for (const [name, value] of Object.entries({ worktree: here().parameters.worktree, ...parameters }))
    if (value !== undefined && value.length > LONGEST_IN_ADDRESS) search.set(name + KEPT, keep(value))
    else if (value !== undefined) search.set(name, value)
  return search.size > 0 ? `/${view}?${search}` : `/${view}`
}

/** This place, with some parameters changed. */
export const hrefWith = (parameters: Parameters): string => hrefOf(here().view, { ...here().parameters, ...parameters })

export const go = (href: string, how: "push" | "replace" = "push"): void => {
  if (href === location.pathname + location.search) return
  history[`${how}State`](null, "", href)
  dispatchEvent(new PopStateEvent("popstate"))
}

const follow = (event: MouseEvent): void => {
  const link = event.target instanceof Element ? event.target.closest("a") : null
  const isPlain = !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey)
  if (link === null || !isPlain || !link.getAttribute("href")?.startsWith("/")) return
  event.preventDefault()
  go(link.pathname + link.search)
}

/** For the root of the page. It also makes every link within the page load nothing. */
export const useRoute = (): Route => {
  const [place, setPlace] = useState(here)
  useLayoutEffect(() => {
    const mounted = new AbortController()
    addEventListener("popstate", () => setPlace(here()), { signal: mounted.signal })
    addEventListener("click", follow, { signal: mounted.signal })
    return () => mounted.abort()
  }, [])
  return place
}
