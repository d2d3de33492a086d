import * as fs from "node:fs"
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path"
import { writeAtomically } from "@solera/text/internal/atomic-write"

export const isInside = (folder: string, path: string): boolean => {
  const below = relative(folder, path)
  return below !== "" && below.split(sep)[0] !== ".." && !isAbsolute(below)
}

/** Where a write would land. Settings are often links into a dotfiles repository, and must stay links. */
export const realPath = (path: string): string => {
  if (fs.existsSync(path) || dirname(path) === path) return fs.realpathSync(path)
  const dangling = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
  const parent = realPath(dirname(path))
  return dangling ? realPath(resolve(parent, fs.readlinkSync(path))) : join(parent, basename(path))
}

/** Undefined when there is no file. A BOM is kept. */
export const read = (path: string): string | undefined => {
  const stat = fs.statSync(path, { throwIfNoEntry: false })
  if (stat === undefined) return undefined
  if (!stat.isFile()) throw new Error("it is not a file")
  const bytes = fs.readFileSync(path)
  const text = bytes.toString()
  if (!bytes.equals(Buffer.from(text))) throw new Error("it is not UTF-8 text")
  return text
}

/** Fails unless the file, or else the nearest folder above it, may be written. */
export const checkWritable = (path: string): void =>
  fs.existsSync(path) ? fs.accessSync(path, fs.constants.W_OK) : checkWritable(dirname(path))

/** All or nothing, with the file's mode kept, since it may guard other servers' keys. */
export const write = (path: string, text: string): void => {
  const target = realPath(path)
  fs.mkdirSync(dirname(target), { recursive: true })
  writeAtomically(target, text)
}

/** Folders that are left empty go too, as far up as one of `bounds`. */
export const remove = (path: string, bounds: ReadonlyArray<string>): void => {
  fs.rmSync(path, { force: true })
  const isSpare = (folder: string): boolean =>
    !bounds.includes(folder) &&
    bounds.some((bound) => isInside(bound, folder)) &&
    fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === true &&
    fs.readdirSync(folder).length === 0
  for (let folder = dirname(path); isSpare(folder); folder = dirname(folder)) fs.rmdirSync(folder)
}
