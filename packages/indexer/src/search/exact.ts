import { Script } from "node:vm"
import { type SearchRequest, SoleraError } from "@solera/core"
import type { Match, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { expression, type Pattern, plainText } from "./pattern.ts"

type Exact = NonNullable<SearchRequest["exact"]>

const BATCH_CHARACTERS = 500_000
/** For one batch, which an ordinary pattern scans in a few milliseconds. */
const MOST_MILLISECONDS = 1000
/** For the whole tree, so that a pattern that is only just in time on every batch ends too. */
const MOST_TOTAL_MILLISECONDS = 5000

const usage = (message: string, hint: string): SoleraError => new SoleraError({ code: "usage", message, hint })

const compiled = ({ pattern, regex, caseSensitive }: Exact): Effect.Effect<ReadonlyArray<Pattern>, SoleraError> =>
  Effect.try({
    try: () => pattern.map((one) => (regex ? expression : plainText)(one, caseSensitive === true)),
    catch: (error) =>
      usage(
        `${error instanceof Error ? error.message : error}.`,
        "Mend the pattern (JavaScript syntax), or search for it as plain text.",
      ),
  })

/** The first match of each line. */
function matchesIn(text: string, patterns: ReadonlyArray<Pattern>): ReadonlyArray<Match> {
  const columns = new Map<number, number>()
  for (const pattern of patterns) {
    let [line, start] = [1, 0]
    const next = pattern(text)
    for (let found = next(0); found !== -1; ) {
      let end = text.indexOf("\n", start)
      while (end !== -1 && end < found) {
        line++
        start = end + 1
        end = text.indexOf("\n", start)
      }
      if (!columns.has(line)) columns.set(line, found - start)
      if (end === -1) break
      found = next(end + 1)
    }
  }
  return Array.from(columns, ([line, column]) => ({ line, column })).sort((a, b) => a.line - b.line)
}

// Only a script's time limit can stop a regular expression that has run away.
const guard = new Script("scan()")

/** Every matching line of these files. It runs on masked text, so a pattern cannot be used to guess a secret. */
export const exactMatches = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  paths: ReadonlySet<string>,
  exact: Exact,
): Effect.fn.Return<ReadonlyMap<string, ReadonlyArray<Match>>, SoleraError> {
  const patterns = yield* compiled(exact)
  const found = new Map<string, ReadonlyArray<Match>>()
  const batch = new Map<string, string>()
  let [size, spent] = [0, 0]
  const scan = (): void => {
    for (const [path, text] of batch) {
      const matches = matchesIn(text, patterns)
      if (matches.length > 0) found.set(path, matches)
    }
  }
  const flush = Effect.try({
    try() {
      const started = performance.now()
      const timeout = Math.max(1, Math.ceil(Math.min(MOST_MILLISECONDS, MOST_TOTAL_MILLISECONDS - spent)))
      if (exact.regex) guard.runInNewContext({ scan }, { timeout })
      else scan()
      spent += performance.now() - started
      batch.clear()
      size = 0
    },
    catch: () =>
      usage(
        "The regular expression takes too long.",
        "Avoid nested repetition such as (a+)+ and a leading .*, or narrow the path.",
      ),
  })

  for (const path of paths) {
    const text = yield* snapshot.text(path)
    if (!text) continue
    batch.set(path, text)
    size += text.length
    if (size >= BATCH_CHARACTERS) yield* Effect.andThen(flush, Effect.yieldNow)
  }
  yield* flush
  return found
})
