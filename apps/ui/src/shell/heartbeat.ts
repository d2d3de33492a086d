import type { Output } from "@solera/server/api"
import { useQuery } from "@tanstack/preact-query"
import { useEffect, useRef } from "preact/hooks"
import { call, HEARTBEAT, isUnanswered, LIVE_MS, queries } from "../api.ts"

interface Heartbeat {
  readonly repository: Output<typeof HEARTBEAT> | undefined
  /** Of the latest beat that has ended. */
  readonly error: Error | null
  readonly retry: () => void
}

/** Never stops asking, and whenever the server answers, asks again for all that got no answer. */
export const useHeartbeat = (): Heartbeat => {
  const { data, error, isPending, dataUpdatedAt, refetch } = useQuery({
    queryKey: [HEARTBEAT],
    queryFn: () => call(HEARTBEAT, {}),
    refetchInterval: LIVE_MS.often,
  })
  const latest = useRef(error)
  if (!isPending) latest.current = error
  useEffect(() => {
    if (dataUpdatedAt === 0) return
    void queries.refetchQueries({
      type: "active",
      fetchStatus: "idle",
      predicate: ({ state }) => isUnanswered(state.error),
    })
  }, [dataUpdatedAt])
  return { repository: data, error: latest.current, retry: refetch }
}
