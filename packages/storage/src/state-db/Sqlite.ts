import { mkdirSync } from "node:fs"
import { dirname } from "node:path"
import { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schedule from "effect/Schedule"
import * as Semaphore from "effect/Semaphore"
import type { SqlClient } from "effect/sql/SqlClient"
import { hasLostRecords } from "./Losses.ts"
import { makeReadOnly } from "./ReadOnly.ts"
import { type Connection, loadRepair, onDisk, open } from "./SqliteConnection.ts"
import { BROKEN, CHANGED, failure, isBusy, isDamage } from "./SqliteErrors.ts"
import { type SqlWork, StateDb } from "./StateDb.ts"
import * as StateFile from "./StateFile.ts"

const WHILE_BUSY = { while: isBusy, schedule: Schedule.spaced("15 millis").pipe(Schedule.jittered), times: 1000 }

export interface StateLocation {
  /** Its parent must exist. */
  readonly folder: string
  /** Folders whose state is to be moved there. */
  readonly earlier: ReadonlyArray<string>
}

type Attempt<A> = (sql: SqlClient) => Effect.Effect<A, unknown>

const lock = (folder: string) =>
  Effect.acquireRelease(
    onDisk(() => StateFile.lock(folder)),
    (held) => Effect.sync(() => held.close()),
  )

/** Takes in the state of an earlier folder, and removes it there only once it is stored here. */
const moveIn = Effect.fnUntraced(function* (sql: SqlClient, from: string, to: string) {
  yield* lock(from)
  const file = StateFile.fileIn(from)
  const { salvage, carryOver } = yield* loadRepair
  const found = yield* onDisk(() => (StateFile.exists(file) ? salvage(file) : undefined))
  if (found === undefined) yield* onDisk(() => StateFile.clearLogs(from))
  else if (hasLostRecords(found.loss) || found.loss.sessions) yield* onDisk(() => StateFile.setAside(from))
  else {
    yield* sql.withTransaction(carryOver(sql, found))
    // Windows cannot remove a file that an idle server has open. That server's next call does.
    yield* onDisk(() => StateFile.removeDatabase(file)).pipe(
      Effect.catchIf(
        () => process.platform === "win32",
        () => Effect.void,
      ),
    )
  }
  yield* onDisk(() => StateFile.moveAsides(from, to))
}, Effect.scoped)

const carryOverPending = Effect.fnUntraced(function* (sql: SqlClient, folder: string) {
  for (const aside of yield* onDisk(() => StateFile.pendingIn(folder))) {
    const { salvage, carryOver } = yield* loadRepair
    const found = yield* onDisk(() => salvage(aside))
    yield* sql.withTransaction(carryOver(sql, found))
    yield* onDisk(() => StateFile.report(aside, found.loss))
  }
})

const make = Effect.fnUntraced(function* (locate: Effect.Effect<StateLocation, SoleraError>) {
  const oneAtATime = yield* Semaphore.make(1)
  const readOnly = yield* makeReadOnly()
  let connection: (Connection & { readonly file: string; readonly inode: bigint | undefined }) | undefined
  let lastFolder = ""

  const close = Effect.suspend(() => {
    const closing = connection?.close ?? Effect.void
    connection = undefined
    return closing
  })
  yield* Effect.addFinalizer(() => close)

  // The file may have been purged, set aside or moved by another process since it was opened.
  const stillOpen = ({ folder, earlier }: StateLocation) =>
    onDisk(() => {
      const file = StateFile.fileIn(folder)
      const isSame = connection?.file === file && connection.inode === StateFile.inodeOf(file)
      return isSame && earlier.length === 0 && !StateFile.isCutToNothing(file) ? connection?.sql : undefined
    })

  const setAside = Effect.fnUntraced(function* (folder: string) {
    // Windows cannot rename an open file. Elsewhere, closing first would let SQLite write to it.
    if (process.platform === "win32") yield* close
    yield* onDisk(() => StateFile.setAside(folder))
    yield* close
  })

  const connect = Effect.fnUntraced(function* (location: StateLocation) {
    const present = yield* stillOpen(location)
    if (present !== undefined) return present
    const { folder, earlier } = location
    const file = StateFile.fileIn(folder)
    yield* (yield* onDisk(() => StateFile.isCutToNothing(file))) ? setAside(folder) : close
    yield* onDisk(() => StateFile.ensure(folder))
    const opened = yield* open({ filename: file }, (sql) =>
      Effect.andThen(
        Effect.forEach(earlier, (from) => moveIn(sql, from, folder)),
        carryOverPending(sql, folder),
      ),
    )
    connection = { ...opened, file, inode: StateFile.inodeOf(file) }
    yield* readOnly.forget
    return opened.sql
  })

  /** No other process opens, writes, repairs or moves the database meanwhile, so no write goes to a file that is left. */
  const locked = Effect.fnUntraced(function* <A>({ folder }: StateLocation, work: Attempt<A>) {
    yield* lock(folder)
    const location = yield* locate
    if (location.folder !== folder) return yield* Effect.fail(CHANGED)
    const attempt = Effect.flatMap(connect(location), work)
    return yield* Effect.catchIf(attempt, isDamage, () => Effect.andThen(setAside(folder), attempt))
  }, Effect.scoped)

  const reading = Effect.fnUntraced(function* <A>(location: StateLocation, work: SqlWork<A>) {
    const sql = yield* stillOpen(location)
    const afresh = locked(location, work)
    return yield* (sql === undefined ? afresh : Effect.catchIf(work(sql), isDamage, () => afresh)).pipe(
      Effect.catchIf(
        (error) => !(isBusy(error) || error instanceof SoleraError),
        () => Effect.andThen(close, readOnly.read([location.folder, ...location.earlier], work)),
      ),
    )
  })

  const run = <A>(attempt: (location: StateLocation) => Effect.Effect<A, unknown>): Effect.Effect<A, SoleraError> =>
    locate.pipe(
      Effect.flatMap((location) => {
        lastFolder = location.folder
        return attempt(location)
      }),
      oneAtATime.withPermit,
      Effect.retry(WHILE_BUSY),
      Effect.mapError((error) => failure(StateFile.fileIn(lastFolder), error)),
      Effect.withTracerEnabled(false),
    )

  // A reader may keep the checkpoint from emptying the log, which then still holds what was deleted.
  const emptyLog: Attempt<void> = (sql) =>
    Effect.flatMap(sql`PRAGMA wal_checkpoint(TRUNCATE)`.values, (rows) =>
      rows[0]?.[0] === 0 ? Effect.void : Effect.fail(CHANGED),
    )

  const check: Attempt<void> = Effect.fnUntraced(function* (sql) {
    const [[verdict] = []] = yield* sql`PRAGMA integrity_check(1)`.values
    const cut = yield* sql`SELECT 1 FROM solera_records WHERE NOT json_valid(body)
      UNION ALL SELECT 1 FROM solera_blobs WHERE NOT json_valid(content)`
    if (verdict !== "ok" || cut.length > 0) yield* Effect.fail(BROKEN)
  })

  return StateDb.of({
    repository: "",
    read: (work) => run((location) => reading(location, work)),
    write: (_lock, work) => run((location) => locked(location, (sql) => sql.withTransaction(work(sql)))),
    damage: Effect.flatMap(locate, ({ folder }) =>
      onDisk(() => [...StateFile.recentDamage(folder), ...readOnly.damage()]),
    ).pipe(Effect.orElseSucceed(() => [])),
    files: {
      verify: run((location) => locked(location, check)),
      shrink: Effect.andThen(
        run((location) => locked(location, (sql) => sql`VACUUM`)),
        run((location) => locked(location, emptyLog)),
      ),
      asides: run(({ folder }) => onDisk(() => StateFile.asidesIn(folder))),
      removeAsides: run((location) =>
        locked(location, () => onDisk(() => StateFile.asidesIn(location.folder).forEach(StateFile.removeDatabase))),
      ),
    },
  })
})

/**
 * `state.db`, wherever `locate` says that it is at the time of each call. It is opened when first used, so that a turn
 * can still answer if that fails.
 */
export const layerStateLocated = (locate: Effect.Effect<StateLocation, SoleraError>): Layer.Layer<StateDb> =>
  Layer.effect(StateDb, make(locate))

/** `state.db` in a folder, which is made if need be. */
export const layerStateSqlite = (folder: string): Layer.Layer<StateDb> =>
  layerStateLocated(
    Effect.as(Effect.ignore(onDisk(() => mkdirSync(dirname(folder), { recursive: true }))), { folder, earlier: [] }),
  )
