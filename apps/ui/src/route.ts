import { useLayoutEffect, useState } from "preact/hooks"

export type Parameters = Readonly<Record<string, string | undefined>>

/** Where the user is: all of it lies in the address. */
export interface Route {
  readonly view: string
  readonly parameters: Parameters
}

const here = (): Route => ({
  view: location.pathname.slice(1) || "sessions",
  parameters: Object.fromEntries(new URLSearchParams(location.search)),
})

/** The chosen worktree goes along from view to view. */
export const hrefOf = (view: string, parameters: Parameters = {}): string => {
  const search = new URLSearchParams()
  for (const [name, value] of Object.entries({ worktree: here().parameters.worktree, ...parameters }))
    if (value !== undefined) search.set(name, value)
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
