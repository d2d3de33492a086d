// Where the servers of a worktree listen. Clients start a server with less of the environment than its hooks get, so
// the place depends on neither TMPDIR nor XDG_RUNTIME_DIR.
import { lstatSync, readdirSync } from "node:fs"
import { isAbsolute, join, resolve } from "node:path"

/** Of a socket's path, on macOS and the BSDs. Node may cut a longer one short without a word. */
const MOST_PATH_BYTES = 103
const NAME = /^([0-9a-f]{8})-(\d{1,9})\.sock$/

/** Undefined where sockets are turned off, and on Windows, where Node cannot keep other users from a pipe. */
export function socketFolder(): string | undefined {
  if (process.getuid === undefined) return undefined
  const folder = process.env.SOLERA_SOCKETS || `/tmp/solera-${process.getuid()}`
  const isShort = Buffer.byteLength(socketPath(folder, "", 999_999_999)) <= MOST_PATH_BYTES
  return isAbsolute(folder) && isShort ? resolve(folder) : undefined
}

/** Whether this is a real folder that only this user can enter. Then whoever is at the other end is this user too. */
export function isPrivate(folder: string): boolean {
  const stats = lstatSync(folder, { throwIfNoEntry: false })
  return stats?.isDirectory() === true && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0
}

/** FNV-1a, since `node:crypto` is slow to load. A collision costs one refusal, as the server checks the root. */
export function keyOf(root: string): string {
  let hash = 0x811c9dc5
  for (const byte of Buffer.from(root)) hash = Math.imul(hash ^ byte, 0x01000193)
  return (hash >>> 0).toString(16).padStart(8, "0")
}

export const socketPath = (folder: string, root: string, pid: number): string =>
  join(folder, `${keyOf(root)}-${pid}.sock`)

export interface Address {
  readonly path: string
  readonly key: string
  readonly pid: number
}

/** Always in the same order, so that calls tend to reach the server whose caches they have filled. */
export const addressesIn = (folder: string): ReadonlyArray<Address> =>
  readdirSync(folder)
    .sort()
    .flatMap((name) => {
      const [, key, pid] = NAME.exec(name) ?? []
      return key === undefined ? [] : [{ path: join(folder, name), key, pid: Number(pid) }]
    })
