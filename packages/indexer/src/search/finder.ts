import type { SearchRequest, SoleraError } from "@solera/core"
import { Finder, type Hit, Item, type Match, type Ranked, Ranker, type Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { termsIn } from "../basics/terms.ts"
import { exactMatches } from "./exact.ts"
import { neighboursOf } from "./neighbours.ts"
import { scopeOf } from "./scope.ts"
import { absentNames, linesWith } from "./words.ts"

const DEFAULT_LIMIT = 10

/** The items with an exact match: first those that the query ranks, then the rest in the order of the tree. */
const exactHits = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  found: ReadonlyMap<string, ReadonlyArray<Match>>,
  ranked: ReadonlyArray<Ranked>,
) {
  const outlines = yield* snapshot.index.outlines(found.keys())
  const ranks = new Map(ranked.map((one, rank) => [Item.keyOf(one), rank]))
  const hits: Array<Hit> = []
  for (const [path, lines] of found) {
    let next = 0
    for (const { name, lines: range } of outlines.get(path)?.spans ?? []) {
      const from = next
      while ((lines[next]?.line ?? Number.POSITIVE_INFINITY) <= range[1]) next++
      const matches = lines.slice(from, next)
      if (matches.length > 0)
        hits.push({ path, name, score: 1, signals: { exact: 1 }, reason: "an exact match", matches, isExact: true })
    }
  }
  const rankOf = (hit: Hit): number => ranks.get(Item.keyOf(hit)) ?? ranks.size
  return hits.sort((a, b) => rankOf(a) - rankOf(b))
})

const inFileOrder = (a: Hit, b: Hit): number =>
  a.path === b.path ? (a.matches[0]?.line ?? 0) - (b.matches[0]?.line ?? 0) : a.path < b.path ? -1 : 1

const filesOf = ({ size }: ReadonlySet<string>): string => (size === 1 ? "1 file" : `${size} files`)

function countOf(hits: ReadonlyArray<Hit>): string {
  const lines = hits.reduce((sum, { matches }) => sum + matches.length, 0)
  return `${lines} in ${filesOf(new Set(hits.map(({ path }) => path)))}`
}

export const layerFinder: Layer.Layer<Finder, never, Ranker> = Layer.effect(
  Finder,
  Effect.gen(function* () {
    const ranker = yield* Ranker

    const find = Effect.fn("Finder.find")(function* (
      snapshot: Snapshot,
      request: SearchRequest & { readonly query: string },
    ): Effect.fn.Return<{ hits: ReadonlyArray<Hit>; warnings: ReadonlyArray<string> }, SoleraError> {
      const { query, threshold = 0, hops = 0 } = request
      // The index has no term for a query such as `?.` or `x`.
      const exact = request.exact ?? (termsIn(query).length === 0 ? { pattern: [query.trim()] } : undefined)
      // A compact exact search is a list like grep's: every line, in file order.
      const isList = exact !== undefined && request.compact === true
      const limit = request.limit ?? (isList ? Number.POSITIVE_INFINITY : DEFAULT_LIMIT)
      const paths = yield* scopeOf(snapshot, request)
      const found = exact && (yield* exactMatches(snapshot, paths, exact))
      if (paths.size === 0)
        return { hits: [], warnings: ["No file passes the filters. Widen path, globs, tags or target."] }

      const accepts = (path: string) => (found ?? paths).has(path)
      const { hits: ranked, warnings } =
        isList && request.limit === undefined
          ? { hits: [], warnings: [] }
          : yield* ranker.search(snapshot, { query, accepts, limit: found ? 100 : limit })
      const all = found
        ? yield* exactHits(snapshot, found, ranked)
        : yield* Effect.forEach(
            ranked.filter(({ score }) => score >= threshold),
            (one) =>
              Effect.map(
                request.compact ? linesWith(snapshot, one, query) : Effect.succeed([]),
                (matches): Hit => ({ ...one, reason: "matches the query", matches }),
              ),
          )
      const hits = isList ? all.slice(0, limit).sort(inFileOrder) : all.slice(0, limit)
      const absent = found || hits.length === 0 ? [] : yield* absentNames(snapshot, paths, query)
      const notices = [
        ...(absent.length > 0
          ? [`No searched file has the name ${absent.join(" or ")}. These hits share words with the query.`]
          : []),
        ...(all.length === 0
          ? [`Nothing matches in ${filesOf(paths)}. Try other words${exact ? " or a looser pattern" : ""}.`]
          : []),
        ...(all.length > limit ? [`More matching lines past the limit: ${countOf(all.slice(limit))}.`] : []),
      ]
      const near = yield* neighboursOf(snapshot, paths, hits, hops, Math.max(request.limit ?? 0, DEFAULT_LIMIT))
      return { hits: [...hits, ...near.hits], warnings: [...notices, ...near.warnings, ...warnings] }
    })

    return { find }
  }),
)
