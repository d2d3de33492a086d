import type { Endpoint, Failure, Input, Output } from "@solera/server/api"
import { keepPreviousData, QueryClient, skipToken, type UseQueryResult, useQuery } from "@tanstack/preact-query"
import { storedValue } from "./storedValue.ts"

/** Not a cookie: a browser would send that to every other port of this machine, and on other sites' requests. */
export const token = storedValue("token")

export class ApiError extends Error {
  /** 0 when no answer came, so that a write may or may not have been applied. */
  readonly status: number
  readonly hint: string

  constructor(status: number, message: string, hint: string) {
    super(message)
    this.status = status
    this.hint = hint
  }
}

/** The server is gone, hangs, or took too long. */
export const isUnanswered = (error: unknown): boolean => error instanceof ApiError && error.status === 0

const unanswered = (): never => {
  throw new ApiError(0, "Solera does not answer.", "Start it again with `solera ui` or `solera up`.")
}

/** It is asked for every few seconds, and stands for the server as a whole. */
export const HEARTBEAT = "GET /repository"

const USUAL_SECONDS = 120
const SECONDS: Partial<Record<Endpoint, number>> = {
  [HEARTBEAT]: 6,
  "POST /note": 30,
  "POST /note/change": 30,
  "POST /note/erase": 1800,
  "POST /sync": 1800,
}

/** Ends all that waits once the heartbeat is missed, since a server that hangs closes no connection. */
let waiting = new AbortController()

export async function call<E extends Endpoint>(
  endpoint: E,
  input: Input<E>,
  bearer = token.get() ?? "",
): Promise<Output<E>> {
  const [method = "GET", path] = endpoint.split(" ")
  const url = new URL(`/api/v1${path}`, location.origin)
  for (const [name, value] of method === "GET" ? Object.entries(input) : [])
    if (value !== undefined) url.searchParams.set(name, String(value))
  const response = await fetch(url, {
    method,
    headers: { authorization: `Bearer ${bearer}`, "content-type": "application/json" },
    body: method === "GET" ? null : JSON.stringify(input),
    signal: AbortSignal.any([waiting.signal, AbortSignal.timeout(1000 * (SECONDS[endpoint] ?? USUAL_SECONDS))]),
  }).catch(() => {
    if (endpoint === HEARTBEAT) {
      waiting.abort()
      waiting = new AbortController()
    }
    return unanswered()
  })
  if (response.ok) return response.json().catch(unanswered)
  const { error }: Failure = await response.json().catch(unanswered)
  throw new ApiError(response.status, error.message, error.hint)
}

// The server is on this machine, so the browser's being offline must pause nothing.
export const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
})

export const LIVE_MS = { often: 2000, seldom: 5000 }

interface Options {
  /** Asks again every few seconds while the page is visible. Other processes write the state, so nothing can push. */
  readonly live?: keyof typeof LIVE_MS
  /** Keeps the last answer on screen while the next one loads. */
  readonly steady?: boolean
  /** For what is costly to ask: a return to the window does not ask again. */
  readonly once?: boolean
}

/** It asks nothing while `input` is undefined. */
export const useApi = <E extends Endpoint>(
  endpoint: E,
  input: Input<E> | undefined,
  { live, steady, once }: Options = {},
): UseQueryResult<Output<E>> =>
  useQuery<Output<E>>({
    queryKey: [endpoint, input],
    queryFn: input === undefined ? skipToken : () => call(endpoint, input),
    // Asking again would put the loading state in the place of an error that is being read.
    refetchInterval: ({ state }) => (live && state.data !== undefined ? LIVE_MS[live] : false),
    refetchOnWindowFocus: !once,
    ...(steady && { placeholderData: keepPreviousData }),
  })
