import { hashOf } from "../Hash.ts"

/** Safe on every file system, and equal to no other such name where case or accents are folded. */
const PLAIN = /^[a-z0-9][a-z0-9._-]{0,79}$/
/** Devices of Windows, and files that agent clients load as instructions. */
const RESERVED = /^(?:con|prn|aux|nul|com\d|lpt\d|readme|agents?|claude|gemini|skill)(?:\.|$)/

/** The id of a note whose file gives none. */
export const idOfFile = (path: string): string =>
  path
    .slice(path.lastIndexOf("/") + 1, path.lastIndexOf("."))
    .normalize()
    .replace(/[^\p{L}\p{M}\p{N}._:-]+/gu, "-")
    .replace(/^[^\p{L}\p{N}]+/u, "")

/** Where a new note goes. `taken` are the paths of the other notes. */
export function pathFor(id: string, folder: string, taken: ReadonlyArray<string>): string {
  const own = `${folder}/${id}.md`
  if (PLAIN.test(id) && !RESERVED.test(id) && !taken.some((path) => path.toLowerCase() === own.toLowerCase()))
    return own
  const words = id.toLowerCase().match(/[a-z0-9]+/g) ?? ["note"]
  return `${folder}/${words.join("-").slice(0, 60)}-${hashOf(id).slice(0, 8)}.md`
}
