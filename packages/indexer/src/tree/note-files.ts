// Shared notes are kept apart from the files that are served: as plain text, a stale one would pass for true.
import { lstatSync } from "node:fs"
import { join, posix } from "node:path"
import type { NoteFile, Settings, Stamp } from "@solera/core/internal"
import { withLineFeeds } from "@solera/text/internal/decoding"
import { MOST_NOTE_BYTES } from "./limits.ts"
import { OWN_FOLDER } from "./place.ts"
import { readText } from "./reading.ts"
import { fits, look } from "./stamp.ts"

/** A process that starts has to parse them all. */
const MOST_NOTE_FILES = 5000

export const A_SHARED_NOTE = "a shared note, which recall gives with its status"

/** The setting as a path from the root. Undefined unless it is a folder inside the root that Solera may read. */
export function notesFolderOf(setting: string): string | undefined {
  const folder = posix.normalize(setting.trim().replaceAll("\\", "/")).replace(/\/$/, "")
  const isBarred = (name: string) => ["", ".", "..", ".git", OWN_FOLDER].includes(name.toLowerCase())
  return folder.split("/").some(isBarred) || /[\p{Cc}:*?"<>|]|^~/u.test(folder) ? undefined : folder
}

/** A name that starts with a dot is an editor's lock or swap file. */
export const isNotePath = ({ notesFolder }: Pick<Settings, "notesFolder">, path: string): boolean =>
  path[notesFolder.length] === "/" &&
  path.slice(0, notesFolder.length).toLowerCase() === notesFolder.toLowerCase() &&
  /\/(?!\.|readme\.)[^/]+\.(?:md|markdown)$/i.test(path)

/** Reads the files that have changed. While none has, the list is the same object, and so is each file in it. */
export function makeNoteReader(root: string): (paths: ReadonlyArray<string>) => ReadonlyArray<NoteFile> {
  let known = new Map<string, { readonly stamp: Stamp | null; readonly file: NoteFile }>()
  let last: ReadonlyArray<NoteFile> = []
  return (paths) => {
    const before = known
    known = new Map()
    for (const path of paths.slice(0, MOST_NOTE_FILES)) {
      const [earlier, stats] = [before.get(path), look(join(root, path), lstatSync)]
      if (earlier && stats && fits(earlier.stamp, stats)) {
        known.set(path, earlier)
        continue
      }
      const read = readText(join(root, path), MOST_NOTE_BYTES)
      if (!read || !stats) continue
      const file: NoteFile =
        "skipped" in read
          ? { path, reason: read.skipped }
          : { path, text: withLineFeeds(read.text), modifiedAt: Math.floor(stats.mtimeMs) }
      known.set(path, { stamp: read.stamp, file })
    }
    const files = Array.from(known.values(), ({ file }) => file)
    const past = paths[MOST_NOTE_FILES]
    if (past) files.push({ path: past, reason: `it and all after it are past the limit of ${MOST_NOTE_FILES} notes` })
    if (files.length !== last.length || files.some((file, at) => file !== last[at])) last = files
    return last
  }
}
