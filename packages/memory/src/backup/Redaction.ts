import type { StoredRecord } from "@solera/core"
import { LOST_REVISION } from "@solera/core/internal"
import * as Schema from "effect/Schema"
import { type Mask, safeName } from "../Alias.ts"
import { entries, KINDS, NoteBody } from "../notes/NoteRecord.ts"

/** Fields that Solera or git filled in. A short secret may be in one by chance, and a mask there would break it. */
const NOT_TEXT =
  /^(?:action|as|evidence|role|state|scope|shared|path|cwd|worktree|branch|commit|tree|shape|probes|neighbours|itemKeys|request|\w+Hash|\w+At)$/
const NOTE_ID = /^(?:id|to|supersededBy)$/
const OWN_KINDS = new Set([...KINDS, "run", "test"])

/** It goes by field names and not by a schema, so that it also covers what a later release wrote. */
function masked(value: unknown, field: string, mask: Mask): unknown {
  if (NOT_TEXT.test(field)) return value
  if (typeof value === "string")
    return NOTE_ID.test(field) ? safeName(value, mask) : field === "kind" && OWN_KINDS.has(value) ? value : mask(value)
  if (typeof value !== "object" || value === null) return value
  if (Array.isArray(value)) return value.map((one) => masked(one, field, mask))
  return Object.fromEntries(
    Object.entries(value).map(([name, one]) =>
      field === "properties" ? [safeName(name, mask), masked(one, "", mask)] : [name, masked(one, name, mask)],
    ),
  )
}

const asNote = Schema.decodeUnknownSync(NoteBody)

export const withoutSecrets = (note: NoteBody, mask: Mask): NoteBody => asNote(masked(note, "", mask))

/** A record without the secrets that have become known since it was stored. */
export const redacted = (record: StoredRecord, mask: Mask): StoredRecord => ({
  ...record,
  id: record.collection === entries.name ? safeName(record.id, mask) : record.id,
  body: JSON.stringify(masked(JSON.parse(record.body), "", mask)),
})

const GAP = /\[masked:[^\]]*\]|masked-[0-9a-f]{8}/

function isRedactionOf(body: string, whole: string): boolean {
  const [first = "", ...rest] = body.split(GAP)
  if (rest.length === 0 || !whole.startsWith(first) || !whole.endsWith(rest.at(-1) ?? "")) return false
  let at = first.length
  return rest.every((piece) => {
    const found = whole.indexOf(piece, at)
    at = found + piece.length
    return found >= 0
  })
}

/** Whether two records are one revision, whichever secrets were known when each was written out. */
export const isSameRevision = (a: StoredRecord, b: StoredRecord): boolean =>
  a.body === b.body ||
  [a.body, b.body].includes(LOST_REVISION) ||
  (a.createdAt === b.createdAt && (isRedactionOf(a.body, b.body) || isRedactionOf(b.body, a.body)))
