import { lstatSync, readdirSync } from "node:fs"
import { join } from "node:path"
import { Ledger, NoteStore, type SoleraError } from "@solera/core"
import { History, IndexStore, retention, Worktrees } from "@solera/core/internal"
import { ledgerBytes } from "@solera/storage/internal"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { type Scrubbed, scrub } from "./Erasing.ts"
import type { Services } from "./Wiring.ts"

export interface StoredFile {
  readonly path: string
  readonly bytes: number
}

/** What lies in these folders, links not followed. */
export const filesIn = (folders: ReadonlyArray<string>): ReadonlyArray<StoredFile> =>
  [...new Set(folders)].flatMap((path) => {
    const stats = lstatSync(path, { throwIfNoEntry: false })
    if (!stats?.isDirectory()) return stats ? { path, bytes: stats.size } : []
    return filesIn(readdirSync(path).map((name) => join(path, name)))
  })

export const bytesOf = (files: ReadonlyArray<StoredFile>): number => files.reduce((sum, { bytes }) => sum + bytes, 0)

export type Database = "sqlite" | "postgres"
export const databaseOf = (env: NodeJS.ProcessEnv): Database => (env.SOLERA_DATABASE_URL ? "postgres" : "sqlite")

const sessions = Effect.gen(function* () {
  const ledger = yield* Ledger
  const all = yield* Effect.forEach(yield* ledger.sessions, ({ sessionId }) =>
    Effect.all({ turns: History.turns(sessionId), newest: ledger.newest(sessionId) }),
  )
  return all.filter(({ turns }) => turns.length > 0)
})

const artifactsOf = (turns: ReadonlyArray<History.TurnSummary>): ReadonlySet<string> =>
  new Set(turns.flatMap(({ artifactId }) => artifactId ?? []))

export interface Inventory {
  readonly format: "solera.inventory/1"
  readonly root: string
  /** Where notes, runs and turns are kept. */
  readonly database: Database
  readonly counts: Readonly<Record<string, number>>
  /** Of this repository's content in that database. */
  readonly bytes: Readonly<Record<string, number>>
  readonly files: ReadonlyArray<StoredFile>
}

/** Sizes and counts, and no text. */
export const inventory: Effect.Effect<Inventory, SoleraError, Services> = Effect.gen(function* () {
  const { root, index, indexFolder, stateFolder } = yield* (yield* Worktrees).home.status
  const sizes = yield* (yield* NoteStore).sizes
  const size = (name: string) =>
    sizes.find(({ collection }) => collection === name) ?? { ids: 0, revisions: 0, bytes: 0 }
  const all = yield* sessions
  const turns = all.flatMap((session) => session.turns)
  return {
    format: "solera.inventory/1",
    root,
    database: databaseOf(process.env),
    counts: {
      notes: size("note").ids,
      revisions: size("note").revisions,
      excerpts: size("excerpt").ids,
      runs: size("run").ids,
      resolutions: size("resolution").ids,
      operations: size("operation").ids,
      sessions: all.length,
      turns: turns.length,
      artifacts: artifactsOf(turns).size,
      indexedFiles: index.indexed,
    },
    bytes: {
      notes: size("note").bytes,
      excerpts: size("excerpt").bytes,
      runs: size("run").bytes,
      turns: yield* ledgerBytes,
    },
    files: filesIn([indexFolder, stateFolder]),
  }
})

export interface Compaction {
  readonly applied: boolean
  readonly database: Database
  readonly turns: number
  readonly artifacts: number
  /** Indexed texts that no file has now. */
  readonly indexRows: number
  /** What held a secret that became known after it was stored. */
  readonly masked: Scrubbed
  /** Of the local files, and of this repository's turns in PostgreSQL. A preview has no `bytesAfter`. */
  readonly bytesBefore: number
  readonly bytesAfter: number | null
}

/**
 * Removes only turns that no live cursor can reach, by the rule that the ledger is pruned by anyway, and masks the
 * secrets in what stays.
 */
export const compact = Effect.fn("compact")(function* (
  apply: boolean,
): Effect.fn.Return<Compaction, SoleraError, Services> {
  const { home } = yield* Worktrees
  yield* home.refresh
  const { indexFolder, stateFolder } = yield* home.status
  const database = databaseOf(process.env)
  const shared = database === "postgres" ? ledgerBytes : Effect.succeed(0)
  const measure = Effect.map(shared, (bytes) => bytes + bytesOf(filesIn([indexFolder, stateFolder])))

  const limits = retention(yield* Clock.currentTimeMillis)
  const judged = (yield* sessions).flatMap(({ turns, newest }) =>
    turns.map((turn) => ({
      ...turn,
      isOld: Date.parse(turn.createdAt) < (turn.cursor === newest?.cursor ? limits.sessionsBefore : limits.turnsBefore),
    })),
  )
  const recent = artifactsOf(judged.filter(({ createdAt }) => Date.parse(createdAt) >= limits.turnsBefore))
  const unused = [...artifactsOf(judged)].filter((id) => !recent.has(id))
  const artifacts = (yield* (yield* Ledger).blobs(unused)).size

  const bytesBefore = yield* measure
  const indexRows = yield* (yield* IndexStore).compact(apply)
  if (apply) yield* (yield* Ledger).prune(limits)
  const masked = yield* scrub(apply)
  const turns = judged.filter(({ isOld }) => isOld).length
  return {
    applied: apply,
    database,
    turns,
    artifacts,
    indexRows,
    masked,
    bytesBefore,
    bytesAfter: apply ? yield* measure : null,
  }
})
