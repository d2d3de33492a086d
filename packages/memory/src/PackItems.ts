import type { SoleraError } from "@solera/core"
import {
  type FailedRun,
  type Item,
  type MemoryQuery,
  type NoteNode,
  oneLine,
  type Remembered,
  type Snapshot,
} from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { safeName } from "./Alias.ts"
import { contradictions } from "./conflicts/Contradiction.ts"
import { openConflicts, unresolved } from "./conflicts/Resolutions.ts"
import { rulesAgree, statementsOfRules } from "./conflicts/RuleStatements.ts"
import { hashOf } from "./Hash.ts"
import { contextOf, type MemoryContext, type MemoryServices } from "./MemoryContext.ts"
import { withAllNotes } from "./notes/AllNotes.ts"
import { type CheckedNote, judge, noteOf } from "./notes/CheckedNote.ts"
import { isOffered, itemOf, nameOf, noteItem } from "./notes/Items.ts"
import { entries } from "./notes/NoteRecord.ts"
import { relevantTo } from "./notes/Relevance.ts"
import { shortened } from "./notes/Text.ts"
import { unfinished } from "./notes/Unfinished.ts"
import * as Results from "./runs/Results.ts"
import { asText, type Run, seriesOf } from "./runs/Run.ts"

type Gen<A> = Effect.fn.Return<A, SoleraError, MemoryServices>

const MOST_RUNS = 3
const MOST_FLAGGED = 3
const MOST_STALE = 3

// By its series, so that running a command again changes the item that the agent holds.
const runName = (run: Run): string => hashOf(seriesOf(run))
const runItem = (run: Run, { mask }: MemoryContext): Item.Item =>
  itemOf("run", `run ${runName(run)}`, asText(run, mask))

export const lastFailure = (
  memoryQuery: MemoryQuery,
): Effect.Effect<FailedRun | undefined, SoleraError, MemoryServices> =>
  Effect.flatMap(contextOf(memoryQuery.snapshot, memoryQuery), (context) =>
    Results.lastFailure(context, memoryQuery.sessionId),
  )

const notesFor = Effect.fnUntraced(function* (
  context: MemoryContext,
  { task, resumes }: MemoryQuery,
  code: ReadonlyArray<Item.Item>,
): Gen<Remembered> {
  const {
    notes,
    hasMoreTasks,
    warnings: ofMeaning,
  } = resumes
    ? { ...(yield* unfinished(context)), warnings: [] }
    : { ...(yield* relevantTo(context, task, code)), hasMoreTasks: false }
  const conflicts = yield* openConflicts(context, notes)
  const stale = notes.filter(({ status }) => status === "stale")
  const shown = resumes ? stale : stale.filter(isOffered).slice(0, MOST_STALE)
  const unshown = stale.filter((note) => !shown.includes(note))
  const disputed = notes.filter(({ entry }) => conflicts.has(entry.id))
  const sent = notes.filter((note) => !unshown.includes(note) && !disputed.includes(note))
  const ids = (those: ReadonlyArray<CheckedNote>) =>
    those.map(({ entry }) => safeName(entry.id, context.mask)).join(", ")
  const warnings = [
    disputed.length > 0 && `Notes in an open conflict are left out: ${ids(disputed)}. See \`solera conflicts\`.`,
    unshown.length > 0 && `Stale notes are left out, and recall has them by id: ${ids(unshown.slice(0, MOST_STALE))}.`,
    hasMoreTasks && 'More tasks are open; recall "task" to list them.',
    resumes === true && notes.length === 0 && "No open task and no decision is on record.",
    ...ofMeaning,
  ]
  return {
    // An offer shows the start of what a note says, or else that it is stale.
    items: yield* Effect.forEach(sent, (note) =>
      Effect.map(noteItem(context, note), (item) =>
        note.status === "stale" ? { item, line: 1 } : resumes ? { item, line: 2 } : { item },
      ),
    ),
    warnings: warnings.filter((warning) => warning !== false),
  }
})

export const relevant = Effect.fn("Memories.relevant")(function* (
  memoryQuery: MemoryQuery,
  code: ReadonlyArray<Item.Item>,
): Gen<Remembered> {
  const context = yield* contextOf(memoryQuery.snapshot, memoryQuery)
  const results = (yield* Results.valid(context)).filter((run) => !Results.whyNotHere(run, context))
  const observedFirst = results.toSorted((a, b) => a.evidence.localeCompare(b.evidence)).slice(0, MOST_RUNS)
  const runs = observedFirst.map((run) => ({ item: runItem(run, context) }))
  return yield* withAllNotes(context, (all) =>
    Effect.map(notesFor(context, memoryQuery, code), ({ items, warnings }) => ({
      items: memoryQuery.resumes ? [...items, ...runs] : [...runs, ...items],
      warnings: [...warnings, ...all.warnings],
    })),
  )
})

export const conflicting = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  paths: ReadonlyArray<string>,
): Gen<{ rules: ReadonlyArray<Item.ItemRef>; warnings: ReadonlyArray<string> }> {
  if (yield* rulesAgree(snapshot)) return { rules: [], warnings: [] }
  const statements = (yield* statementsOfRules(snapshot)).filter(({ rule }) => rule?.governs(paths))
  const open = (yield* unresolved(contradictions(snapshot, statements, statements))).slice(0, MOST_FLAGGED)
  return {
    rules: open.flatMap((contradiction) => contradiction.statements.flatMap(({ rule }) => rule?.item ?? [])),
    warnings: open.map(({ id, statements }) => {
      const sides = statements.map(({ rule, statement }) => `${rule?.item.path} "${shortened(statement.sentence, 80)}"`)
      return `Rules seem to conflict (${id}): ${sides.join(" and ")}`
    }),
  }
})

export const current = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  names: ReadonlyArray<string>,
): Gen<ReadonlyMap<string, Item.Item | string>> {
  const context = yield* contextOf(snapshot)
  const idsOf = (kind: string) =>
    names.flatMap((name) => (name.startsWith(`${kind} `) ? name.slice(kind.length + 1) : []))
  const now = new Map<string, Item.Item | string>()

  for (const id of idsOf("run")) now.set(`run ${id}`, "the tree has changed since it ran")
  for (const run of now.size > 0 ? yield* Results.valid(context) : [])
    now.set(`run ${runName(run)}`, runItem(run, context))

  const ids = [...idsOf("note"), ...idsOf("stale")]
  for (const name of names) if (!now.has(name)) now.set(name, "no longer stored")
  const checked = Effect.gen(function* () {
    const notes = yield* Effect.forEach(yield* entries.latest(ids), (entry) => judge(context, entry))
    return { notes, conflicts: yield* openConflicts(context, notes) }
  })
  if (ids.length === 0) return now
  const { notes, conflicts } = yield* withAllNotes(context, () => checked)
  for (const note of notes) {
    const { entry, status, reason = "no longer stale" } = note
    const objection = conflicts.has(entry.id) ? "in an open conflict" : status === "stale" ? `stale: ${reason}` : reason
    for (const isStale of [false, true]) now.set(nameOf(entry.id, isStale), shortened(objection, 160))
    const name = nameOf(entry.id, status === "stale")
    if (names.includes(name) && isOffered(note) && !conflicts.has(entry.id))
      now.set(name, yield* noteItem(context, note))
  }
  return now
})

export const nodes = Effect.fnUntraced(function* (snapshot: Snapshot): Gen<ReadonlyArray<NoteNode>> {
  const context = yield* contextOf(snapshot)
  const kept = (yield* withAllNotes(context, () => entries.recent())).filter(({ state }) => state !== "retired")
  const notes = yield* Effect.forEach(kept, (entry) => Effect.map(judge(context, entry), (one) => noteOf(one, context)))
  const ids = new Set(notes.map(({ id }) => id))
  return notes.map(({ id, kind, text, links, supersededBy, status, anchors }) => ({
    id,
    kind,
    status,
    title: oneLine(shortened(text.trim().replace(/\s+/g, " "), 80)),
    anchors: anchors
      .filter(({ proof }) => proof !== "gone")
      .map(({ path, symbol, lines }) => ({ path, symbol, lines })),
    links: [...links, ...(supersededBy ? [{ name: "superseded_by", to: supersededBy }] : [])].filter(({ to }) =>
      ids.has(to),
    ),
  }))
})
