// The files of a state folder. Whatever changes them here expects its caller to hold the folder's lock.
import {
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs"
import { basename, dirname, join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { type Damage, Loss } from "./Losses.ts"

const LOGS = ["-wal", "-shm"]
const HEADER_BYTES = 100
const RECENT_MILLISECONDS = 7 * 86_400_000
const ASIDE = /^state\.db\.damaged-(\d+)(\.json)?$/

const look = (path: string) => lstatSync(path, { bigint: true, throwIfNoEntry: false })
const remove = (path: string): void => rmSync(path, { force: true })

export const fileIn = (folder: string): string => join(folder, "state.db")
export const exists = (path: string): boolean => look(path) !== undefined

/** Tells one file from the next of the same name. */
export const inodeOf = (file: string): bigint | undefined => look(file)?.ino

/** Changes whenever the database or its log does. */
export const stampOf = (file: string): string =>
  [file, `${file}-wal`].map((path) => `${look(path)?.ino} ${look(path)?.size} ${look(path)?.mtimeNs}`).join()

/** SQLite would take such a file for a new database. Ours never has that size, since it is made under another name. */
export const isCutToNothing = (file: string): boolean => {
  const stats = look(file)
  return stats?.isFile() === true && stats.size < HEADER_BYTES
}

/** A plain folder may come with a `.solera` of its own, whose links lead elsewhere. */
export function refuseLinks(folder: string): void {
  const paths = [folder, join(folder, "state.lock"), ...["", ...LOGS].map((part) => fileIn(folder) + part)]
  if (paths.some((path) => look(path)?.isSymbolicLink())) throw new Error("it is a link")
}

/**
 * Keeps other processes from opening, writing or replacing the folder's database until it is closed, or throws
 * SQLITE_BUSY. The lock is SQLite's on an empty file, which the system releases when its holder dies. It never makes
 * the folder's parent, which may be a repository that was deleted.
 */
export function lock(folder: string): { readonly close: () => void } {
  refuseLinks(folder)
  if (!exists(folder)) mkdirSync(folder, { recursive: exists(dirname(folder)) })
  const path = join(folder, "state.lock")
  if (look(path)?.size) truncateSync(path)
  const database = new DatabaseSync(path, { timeout: 5 })
  try {
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE")
    return database
  } catch (error) {
    database.close()
    throw error
  }
}

/** Makes a file under another name first, so that it is whole or missing. */
function create(path: string, make: (draft: string) => void): void {
  const draft = `${path}.new`
  for (const part of ["", "-journal", ...LOGS]) remove(draft + part)
  try {
    make(draft)
    renameSync(draft, path)
  } finally {
    remove(draft)
  }
}

function namesIn(folder: string): ReadonlyArray<string> {
  return look(folder)?.isDirectory() ? readdirSync(folder).sort() : []
}

/** The damaged databases that were set aside here. */
export const asidesIn = (folder: string): ReadonlyArray<string> =>
  namesIn(folder)
    .filter((name) => ASIDE.test(name) && !name.endsWith(".json"))
    .map((name) => join(folder, name))
    .filter((path) => look(path)?.isFile())

/** Those that have not been carried over. Their report is written last, so a repair that is cut short is done again. */
export const pendingIn = (folder: string): ReadonlyArray<string> =>
  asidesIn(folder).filter((aside) => !exists(`${aside}.json`))

export const report = (aside: string, loss: Loss): void =>
  create(`${aside}.json`, (draft) => writeFileSync(draft, JSON.stringify(loss), { flush: true }))

const readLoss = Schema.decodeUnknownOption(Schema.fromJsonString(Loss))

/** What any process has set aside in the last week. */
export const recentDamage = (folder: string): ReadonlyArray<Damage> =>
  namesIn(folder).flatMap((name) => {
    const [, time, isReport] = ASIDE.exec(name) ?? []
    const path = join(folder, name)
    if (!isReport || Date.now() - Number(time) > RECENT_MILLISECONDS || !look(path)?.isFile()) return []
    const unknown = (): Loss => ({ records: [], maybeMore: true, sessions: true })
    return { ...Option.getOrElse(readLoss(readFileSync(path, "utf8")), unknown), file: path.replace(/\.json$/, "") }
  })

const asideIn = (folder: string): string => `${fileIn(folder)}.damaged-${Date.now()}`

/** A log without its database belongs to one that was being set aside. It must never meet a new one. */
export function clearLogs(folder: string): void {
  const [file, aside] = [fileIn(folder), pendingIn(folder).at(-1)]
  if (exists(file)) return
  if (aside !== undefined && exists(`${file}-wal`) && !exists(`${aside}-wal`)) renameSync(`${file}-wal`, `${aside}-wal`)
  for (const part of LOGS) remove(file + part)
}

export function setAside(folder: string): void {
  renameSync(fileIn(folder), asideIn(folder))
  clearLogs(folder)
}

/** Makes an empty database, unless there is one. */
export function ensure(folder: string): void {
  if (exists(fileIn(folder))) return
  clearLogs(folder)
  create(fileIn(folder), (draft) => {
    const database = new DatabaseSync(draft)
    try {
      database.exec("PRAGMA journal_mode = WAL")
    } finally {
      database.close()
    }
  })
}

export function removeDatabase(file: string): void {
  for (const part of ["", ...LOGS]) remove(file + part)
}

/** Moves what was set aside in one folder to another, which may be on another disk. */
export function moveAsides(from: string, to: string): void {
  for (const aside of asidesIn(from)) {
    for (const path of [`${aside}-wal`, `${aside}.json`, aside].filter((path) => look(path)?.isFile()))
      create(join(to, basename(path)), (draft) => copyFileSync(path, draft))
    removeDatabase(aside)
    remove(`${aside}.json`)
  }
}
