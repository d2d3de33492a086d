const QUIET_MILLISECONDS = 1000
/** Less than this is not worth a full collection, nor the slower turn while the heap grows back. */
const GROWTH_BYTES = 100e6

/**
 * After busy work V8 keeps a heap of several times what is in use, and a server spends most of its life waiting. So once
 * the collector has been quiet for a moment, this has it give the rest back. It sets no timer while nothing happens.
 */
export function releaseMemoryWhenIdle(): void {
  if (!process.features.inspector) return
  let resting = process.memoryUsage.rss()
  const release = (): void => {
    const now = process.memoryUsage.rss()
    resting = Math.min(resting, now)
    if (now < resting + GROWTH_BYTES) return
    // The collection sets the timer once more, which then finds how far memory fell.
    resting = now
    // A session within the process opens no port. It is the one way to a full collection that needs no flag.
    const session = new (process.getBuiltinModule("node:inspector").Session)()
    session.connect()
    session.post("HeapProfiler.collectGarbage", () => setImmediate(() => session.disconnect()))
  }
  const timer = setTimeout(release, QUIET_MILLISECONDS).unref()
  const { PerformanceObserver } = process.getBuiltinModule("node:perf_hooks")
  new PerformanceObserver(() => timer.refresh()).observe({ type: "gc" })
}
