import { useEffect, useMemo, useState } from "preact/hooks"

const REST_MS = 600

/**
 * True for a moment after these values appear or change. A click in that time was aimed at what was there before: it is
 * the second of two, or the page changed under it.
 */
export const useRest = (values: ReadonlyArray<unknown>): boolean => {
  const shown = useMemo(() => ({}), values)
  const [rested, setRested] = useState<object>()
  useEffect(() => {
    const timer = setTimeout(() => setRested(shown), REST_MS)
    return () => clearTimeout(timer)
  }, [shown])
  return rested !== shown
}
