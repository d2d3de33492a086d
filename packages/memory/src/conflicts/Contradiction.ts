import type { Item, Rules, Snapshot } from "@solera/core/internal"
import { hashOf } from "../Hash.ts"
import type { CheckedNote } from "../notes/CheckedNote.ts"
import { statementsOf } from "../notes/NoteRecord.ts"
import { oppose, ownKeys, rivalKeys, type Statement } from "./Statement.ts"

/** One statement of a rule or of a current note. */
export type SourcedStatement =
  | { readonly statement: Statement; readonly rule: Rules.Rule; readonly note?: undefined }
  | { readonly statement: Statement; readonly note: CheckedNote; readonly rule?: undefined }

export interface Contradiction {
  /** It follows from the two sentences, so a resolution lasts until one of them is reworded. */
  readonly id: string
  readonly statements: readonly [SourcedStatement, SourcedStatement]
}

export const statementsOfNote = (note: CheckedNote): ReadonlyArray<SourcedStatement> =>
  note.status === "current" ? statementsOf(note.entry).map((statement) => ({ statement, note })) : []

const overlap = (a: Item.Lines, b: Item.Lines): boolean => a[0] <= b[1] && b[0] <= a[1]
const codeOf = ({ anchors }: CheckedNote) => anchors.flatMap(({ finding }) => finding.now ?? [])

function notesMeet(a: CheckedNote, b: CheckedNote): boolean {
  const [one, other] = [a.entry, b.entry]
  const differ = (x = "", y = ""): boolean => x !== "" && y !== "" && x !== y
  if (one.id === other.id || differ(one.environmentScope, other.environmentScope)) return false
  if (differ(one.featureFlags.join(), other.featureFlags.join())) return false
  if (a.anchors.length === 0 || b.anchors.length === 0) return true
  return codeOf(a).some((x) => codeOf(b).some((y) => x.file.path === y.file.path && overlap(x.lines, y.lines)))
}

/** Whether both speak of some of the same code, in the same circumstances. */
function meet(snapshot: Snapshot, a: SourcedStatement, b: SourcedStatement): boolean {
  if (a.note && b.note) return notesMeet(a.note, b.note)
  if (a.rule && b.rule)
    return ["", ...snapshot.files.keys()].some((path) => a.rule.governs([path]) && b.rule.governs([path]))
  const paths = [a.note, b.note].flatMap((note) => (note ? codeOf(note).map(({ file }) => file.path) : []))
  return (a.rule ?? b.rule)?.governs(paths.length > 0 ? paths : [""]) === true
}

/** Past this many, statements that share a phrase follow a template, and are not each other's rivals. */
const MOST_RIVALS = 100

/** Each of `statements` with those of `others` whose words oppose it, whatever the two are about. */
export function opposingPairs(
  statements: ReadonlyArray<SourcedStatement>,
  others: ReadonlyArray<SourcedStatement>,
): ReadonlyArray<Contradiction["statements"]> {
  const keyed = others.flatMap((sourced) => ownKeys(sourced.statement).map((key) => ({ key, sourced })))
  const byKey = Map.groupBy(keyed, ({ key }) => key)
  return statements.flatMap((sourced) => {
    const rivals = rarestFirst(rivalKeys(sourced.statement).map((key) => byKey.get(key) ?? []))
    return [...new Set(rivals.map((one) => one.sourced))]
      .filter(
        ({ statement }) => statement.sentence !== sourced.statement.sentence && oppose(sourced.statement, statement),
      )
      .map((rival) => [sourced, rival] as const)
  })
}

/** The opposing pairs that are about the same code, each pair once. */
export function contradictions(
  snapshot: Snapshot,
  statements: ReadonlyArray<SourcedStatement>,
  others: ReadonlyArray<SourcedStatement>,
): ReadonlyArray<Contradiction> {
  const nameOf = ({ note, statement }: SourcedStatement): string => `${note?.entry.id ?? ""}\n${statement.sentence}`
  const found = new Map<string, Contradiction>()
  for (const pair of opposingPairs(statements, others)) {
    const id = `c${hashOf(pair.map(nameOf).sort().join("\n")).slice(0, 8)}`
    if (!found.has(id) && meet(snapshot, ...pair)) found.set(id, { id, statements: pair })
  }
  return [...found.values()]
}

/** The members of the shortest lists, as far as those fit in `MOST_RIVALS`. */
export function rarestFirst<A>(lists: ReadonlyArray<ReadonlyArray<A>>): ReadonlyArray<A> {
  const members: Array<A> = []
  for (const list of lists.toSorted((a, b) => a.length - b.length))
    if (members.length + list.length <= MOST_RIVALS) members.push(...list)
  return members
}
