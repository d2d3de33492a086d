import { basename } from "node:path"
import * as Schema from "effect/Schema"

/** What could not be read of a damaged file. It is stored beside that file: fields may be added as optional. */
export const Loss = Schema.Struct({
  records: Schema.Array(Schema.Struct({ collection: Schema.String, id: Schema.String, revision: Schema.Int })),
  /** The damage also hides which records there were. */
  maybeMore: Schema.Boolean,
  sessions: Schema.Boolean,
})
export type Loss = typeof Loss.Type

export interface Damage extends Loss {
  /** The damaged file, where it lies now. */
  readonly file: string
}

const MOST_NAMED = 20

export const hasLostRecords = ({ records, maybeMore }: Loss): boolean => records.length > 0 || maybeMore

/** Names the lost revisions of notes, and counts the rest. */
export function describeRecords({ records, maybeMore }: Loss): string {
  const { note = [], ...others } = Object.groupBy(records, ({ collection }) => collection)
  const notes = Array.from(
    Map.groupBy(note, ({ id }) => id),
    ([id, lost]) => `note ${id} (revision ${lost.map(({ revision }) => revision).join(", ")})`,
  )
  const all = [
    ...notes.slice(0, MOST_NAMED),
    ...(notes.length > MOST_NAMED ? [`${notes.length - MOST_NAMED} more notes`] : []),
    ...Object.entries(others).map(([name, lost = []]) => `${lost.length} ${name}${lost.length === 1 ? "" : "s"}`),
  ]
  if (all.length === 0) return maybeMore ? "Some notes may be lost." : "No note is lost."
  return `Lost: ${all.join(", ")}${maybeMore ? ", and perhaps more" : ""}.`
}

export const describe = (damage: Damage): string =>
  [
    basename(damage.file) === "state.db"
      ? `${damage.file} is damaged, and cannot be repaired while it cannot be written.`
      : `state.db was damaged, and is set aside as ${damage.file}. What could be read was carried over.`,
    describeRecords(damage),
    ...(damage.sessions ? ["Sessions start anew."] : []),
    ...(hasLostRecords(damage) ? ["`solera restore FILE` brings notes back from a backup."] : []),
  ].join(" ")
