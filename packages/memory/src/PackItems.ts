import type { SoleraError } from "@solera/core"
import {
  type FailedRun,
  type Item,
  type MemoryQuery,
  type NoteNode,
  oneLine,
  type Snapshot,
} from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { safeName } from "./Alias.ts"
import { contradictions } from "./conflicts/Contradiction.ts"
import { openConflicts, unresolved } from "./conflicts/Resolutions.ts"
import { rulesAgree, statementsOfRules } from "./conflicts/RuleStatements.ts"
import { hashOf } from "./Hash.ts"
import { contextOf, type MemoryContext, type MemoryServices } from "./MemoryContext.ts"
import { type CheckedNote, judge, noteOf } from "./notes/CheckedNote.ts"
import { entries } from "./notes/NoteRecord.ts"
import { relevantTo } from "./notes/Relevance.ts"
import { label, shortened } from "./notes/Text.ts"
import * as Results from "./runs/Results.ts"
import { asText, type Run, seriesOf } from "./runs/Run.ts"

type Gen<A> = Effect.fn.Return<A, SoleraError, MemoryServices>

const MOST_RUNS = 3
const MOST_FLAGGED = 3

const itemOf = (kind: "note" | "run", id: string, text: string, symbol?: string): Item.Item => ({
  kind,
  path: "",
  name: `${kind} ${id}`,
  symbol,
  lines: [1, text.split("\n").length],
  text,
  hash: hashOf(text),
})

function noteItem(checkedNote: CheckedNote, context: MemoryContext): Item.Item {
  const note = noteOf(checkedNote, context)
  return itemOf("note", checkedNote.entry.id, `${label(note)}\n${note.text}`, note.id)
}

// By its series, so that running a command again changes the item that the agent holds.
const runName = (run: Run): string => hashOf(seriesOf(run))
const runItem = (run: Run, { mask }: MemoryContext): Item.Item => itemOf("run", runName(run), asText(run, mask))

export const lastFailure = (
  memoryQuery: MemoryQuery,
): Effect.Effect<FailedRun | undefined, SoleraError, MemoryServices> =>
  Effect.flatMap(contextOf(memoryQuery.snapshot, memoryQuery), (context) =>
    Results.lastFailure(context, memoryQuery.sessionId),
  )

export const relevant = Effect.fn("Memories.relevant")(function* (
  memoryQuery: MemoryQuery,
  code: ReadonlyArray<Item.Item>,
): Gen<{ items: ReadonlyArray<Item.Item>; warnings: ReadonlyArray<string> }> {
  const context = yield* contextOf(memoryQuery.snapshot, memoryQuery)
  const results = (yield* Results.valid(context)).filter((run) => !Results.whyNotHere(run, context))
  const observedFirst = results.toSorted((a, b) => a.evidence.localeCompare(b.evidence)).slice(0, MOST_RUNS)
  const notes = yield* relevantTo(context, memoryQuery.task, code)
  const conflicts = yield* openConflicts(context, notes)
  const disputed = notes.flatMap(({ entry: { id } }) => (conflicts.has(id) ? safeName(id, context.mask) : []))
  return {
    items: [
      ...observedFirst.map((run) => runItem(run, context)),
      ...notes.filter(({ entry }) => !conflicts.has(entry.id)).map((note) => noteItem(note, context)),
    ],
    warnings:
      disputed.length > 0
        ? [`Notes in an open conflict are left out: ${disputed.join(", ")}. See \`solera conflicts\`.`]
        : [],
  }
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

  for (const id of idsOf("note")) now.set(`note ${id}`, "no longer stored")
  const notes = yield* Effect.forEach(yield* entries.latest(idsOf("note")), (entry) => judge(context, entry))
  const conflicts = yield* openConflicts(context, notes)
  for (const note of notes) {
    const { entry, status, reason } = note
    const objection = conflicts.has(entry.id) ? "in an open conflict" : status === "stale" ? `stale: ${reason}` : reason
    now.set(`note ${entry.id}`, objection === undefined ? noteItem(note, context) : shortened(objection, 160))
  }
  return now
})

export const nodes = Effect.fnUntraced(function* (snapshot: Snapshot): Gen<ReadonlyArray<NoteNode>> {
  const context = yield* contextOf(snapshot)
  const kept = (yield* entries.recent()).filter(({ state }) => state !== "retired")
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
