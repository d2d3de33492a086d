import type { Role } from "@solera/core/internal"
import type { Source } from "../Source.ts"
import type { Block } from "../Syntax.ts"

/** A key, a table or a dependency, known by the line where it begins. */
export interface Entry {
  readonly line: number
  readonly name: string
  readonly role: Role
}

const isComment = (text: string): boolean => /^\s*(?:#|\/\/|--\s)/.test(text)

export function blockAt(source: Source, { line, name, role }: Entry, last: number): Block {
  let lead = line
  while (lead > 1 && isComment(source.line(lead - 1))) lead--
  return { lead, first: line, last, declaration: { name, role } }
}

/** Each entry reaches to the next one, less the comments above that. */
export function blocksOf(source: Source, entries: ReadonlyArray<Entry>, end = source.lineCount): Array<Block> {
  return entries.map((entry, at) => {
    let last = Math.max(entry.line, (entries[at + 1]?.line ?? end + 1) - 1)
    while (last > entry.line && (isComment(source.line(last)) || source.isBlank(last))) last--
    return blockAt(source, entry, last)
  })
}
