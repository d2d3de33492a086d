import { pathToFileURL } from "node:url"
import { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import type { Damage } from "./Losses.ts"
import { type Connection, loadRepair, onDisk, open } from "./SqliteConnection.ts"
import { CHANGED, isBusy } from "./SqliteErrors.ts"
import type { SqlWork } from "./StateDb.ts"
import * as StateFile from "./StateFile.ts"

/** Reads the state where nothing can be written, as on a read-only mount or a full disk. */
export const makeReadOnly = Effect.fnUntraced(function* () {
  let copy: (Connection & { readonly stamp: string }) | undefined
  let damage: ReadonlyArray<Damage> = []
  const forget = Effect.suspend(() => {
    const close = copy?.close ?? Effect.void
    copy = undefined
    damage = []
    return close
  })
  yield* Effect.addFinalizer(() => forget)

  // SQLite cannot read a database in WAL mode without making its log, unless it is told that the file will not change.
  const inPlace = <A>(file: string, work: SqlWork<A>): Effect.Effect<A, unknown> => {
    const filename = StateFile.exists(`${file}-wal`) ? file : `${pathToFileURL(file)}?immutable=1`
    return Effect.acquireUseRelease(
      open({ filename, readonly: true }),
      ({ sql }) => work(sql),
      ({ close }) => close,
    )
  }

  /** What a repair or a move would leave, in memory. */
  const copyOf = Effect.fnUntraced(function* (files: ReadonlyArray<string>, stamp: string) {
    yield* forget
    const { salvage, carryOver } = yield* loadRepair
    const found = yield* onDisk(() => files.map((file) => ({ file, ...salvage(file) })))
    const connection = yield* open({ filename: ":memory:" }, (sql) =>
      Effect.forEach(found, (one) => carryOver(sql, one), { discard: true }),
    )
    damage = found.map(({ file, loss }) => ({ file, ...loss }))
    copy = { ...connection, stamp }
    return copy
  })

  const read = Effect.fnUntraced(function* <A>(folders: ReadonlyArray<string>, work: SqlWork<A>) {
    const survey = onDisk(() => {
      for (const folder of folders) StateFile.refuseLinks(folder)
      const files = folders.flatMap((folder) => [StateFile.fileIn(folder), ...StateFile.pendingIn(folder)])
      return { files: files.filter(StateFile.exists), stamp: files.map(StateFile.stampOf).join() }
    })
    const { files, stamp } = yield* survey
    const [only] = files.length === 1 && folders.length === 1 ? files : []
    const fromCopy = Effect.suspend(() => Effect.flatMap(copyOf(files, stamp), ({ sql }) => work(sql)))
    const result = yield* copy?.stamp === stamp
      ? work(copy.sql)
      : only !== undefined && folders.map(StateFile.fileIn).includes(only) && !StateFile.isCutToNothing(only)
        ? Effect.catchIf(
            inPlace(only, work),
            (error) => !(isBusy(error) || error instanceof SoleraError),
            () => fromCopy,
          )
        : fromCopy
    // Another process may be able to write, as outside a container.
    return (yield* survey).stamp === stamp ? result : yield* Effect.fail(CHANGED)
  })

  return { read, forget, damage: (): ReadonlyArray<Damage> => damage }
})
