import { join, resolve } from "node:path"
import { SoleraError } from "@solera/core"
import { Cypher, changesBetween, checked, QUERY_CACHE, withRefreshOptions } from "@solera/core/internal"
import { locate, type Place } from "@solera/indexer/internal"
import { digestOf, graphOf, INDEX_VERSION } from "@solera/indexer/internal/facts"
import type { MemoryServices } from "@solera/memory/internal"
import { contentsOf, contextAt, quickContextAt, tablesOf } from "@solera/memory/internal/tables"
import * as Effect from "effect/Effect"
import * as RcMap from "effect/RcMap"
import manifest from "../package.json" with { type: "json" }
import { errorOf, resultOf } from "./Answer.ts"
import { openDatabase } from "./Database.ts"
import { statementsOfNotes } from "./notes/NoteRows.ts"
import { checkParameters } from "./Parameters.ts"
import { search } from "./search/Search.ts"
import { allTables } from "./Tables.ts"
import { define, upsert } from "./Writes.ts"

/** Raise it when the same files give other facts, or the cache has another form. */
const FORMAT = 2

/** An engine takes some hundred megabytes, which a server should not hold all day. */
const IDLE = "10 minutes"

export const makeQueries = Effect.fnUntraced(function* (home: Place) {
  const release = digestOf([
    FORMAT,
    manifest.version,
    manifest.dependencies["@ladybugdb/wasm-core"],
    INDEX_VERSION,
    allTables(),
  ])
  const databases = yield* RcMap.make({
    lookup: (root: string) => openDatabase(join(home.indexFolder, QUERY_CACHE), root === home.root),
    idleTimeToLive: IDLE,
  })

  const run = Effect.fn("Cypher.run")(function* (given: Cypher.Request) {
    const { cypher, parameters = {}, limit = 100, timeout = 10, cwd } = yield* checked(Cypher.Request, given)
    yield* checkParameters(parameters)
    // The engine starts while the index is refreshed.
    const likely = cwd ? yield* Effect.orElseSucceed(locate(resolve(home.root, cwd)), () => undefined) : home
    if (likely?.root === home.root) yield* RcMap.get(databases, home.root)
    // A part of the graph would give wrong answers, not fewer.
    const context = yield* contextAt({ cwd }).pipe(withRefreshOptions({ wait: Infinity }))
    const database = yield* RcMap.get(databases, context.snapshot.root)
    const graph = graphOf(context.snapshot)
    const contents = yield* contentsOf(context)
    const { statements, warnings } = yield* statementsOfNotes(graph, contents)
    const mayBeStored = quickContextAt(cwd).pipe(
      Effect.map(
        ({ maskVersion, snapshot }) =>
          maskVersion === context.maskVersion &&
          changesBetween(context.snapshot.files, snapshot.files).removed.length === 0,
      ),
      Effect.orElseSucceed(() => false),
      Effect.provideContext(yield* Effect.context<MemoryServices>()),
    )
    const rows = yield* Effect.mapError(
      database.read(
        { graph, version: `${release} ${context.maskVersion}`, notes: statements, mayBeStored },
        { cypher: cypher.replace(/^\uFEFF/, ""), parameters, limit, milliseconds: timeout * 1000 },
      ),
      (error) => (error instanceof SoleraError ? error : errorOf(error, timeout)),
    )
    return resultOf(rows, contents.notes, [...contents.warnings, ...warnings, ...context.snapshot.warnings])
  }, Effect.scoped)

  const tables = Effect.fn("Cypher.tables")(function* (cwd?: string) {
    return allTables(yield* tablesOf((yield* quickContextAt(cwd)).mask))
  })

  return { run, tables, define, upsert, search }
})
