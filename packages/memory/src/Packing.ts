import type { SoleraError } from "@solera/core"
import { type FailedRun, type Item, type NoteNode, type Occasion, oneLine, type Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { safeName } from "./Alias.ts"
import { openConflicts, unresolved } from "./conflicts/Disputes.ts"
import { clashes } from "./conflicts/Party.ts"
import { ruleParties, rulesAgree } from "./conflicts/Rulebook.ts"
import { hashOf } from "./Hash.ts"
import { bearingOn } from "./notes/Bearing.ts"
import { entries } from "./notes/Entry.ts"
import { judge, noteOf, type Standing } from "./notes/Standing.ts"
import { label, shortened } from "./notes/Text.ts"
import * as Results from "./runs/Results.ts"
import { asText, type Run, seriesOf } from "./runs/Run.ts"
import { type MemoryNeeds, type Scene, sceneOf } from "./Scene.ts"

type Packing<A> = Effect.fn.Return<A, SoleraError, MemoryNeeds>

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

function noteItem(standing: Standing, scene: Scene): Item.Item {
  const note = noteOf(standing, scene)
  return itemOf("note", standing.entry.id, `${label(note)}\n${note.text}`, note.id)
}

// By its series, so that running a command again changes the item that the agent holds.
const runName = (run: Run): string => hashOf(seriesOf(run))
const runItem = (run: Run, { mask }: Scene): Item.Item => itemOf("run", runName(run), asText(run, mask))

export const lastFailure = (occasion: Occasion): Effect.Effect<FailedRun | undefined, SoleraError, MemoryNeeds> =>
  Effect.flatMap(sceneOf(occasion.snapshot, occasion), (scene) => Results.lastFailure(scene, occasion.sessionId))

export const bearing = Effect.fn("Memories.bearing")(function* (
  occasion: Occasion,
  code: ReadonlyArray<Item.Item>,
): Packing<{ items: ReadonlyArray<Item.Item>; warnings: ReadonlyArray<string> }> {
  const scene = yield* sceneOf(occasion.snapshot, occasion)
  const results = (yield* Results.standing(scene)).filter((run) => !Results.whyNotHere(run, scene))
  const observedFirst = results.toSorted((a, b) => a.evidence.localeCompare(b.evidence)).slice(0, MOST_RUNS)
  const notes = yield* bearingOn(scene, occasion.task, code)
  const conflicts = yield* openConflicts(scene, notes)
  const disputed = notes.flatMap(({ entry: { id } }) => (conflicts.has(id) ? safeName(id, scene.mask) : []))
  return {
    items: [
      ...observedFirst.map((run) => runItem(run, scene)),
      ...notes.filter(({ entry }) => !conflicts.has(entry.id)).map((note) => noteItem(note, scene)),
    ],
    warnings:
      disputed.length > 0
        ? [`Notes in an open conflict are left out: ${disputed.join(", ")}. See \`solera conflicts\`.`]
        : [],
  }
})

export const opposed = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  paths: ReadonlyArray<string>,
): Packing<{ rules: ReadonlyArray<Item.ItemRef>; warnings: ReadonlyArray<string> }> {
  if (yield* rulesAgree(snapshot)) return { rules: [], warnings: [] }
  const parties = (yield* ruleParties(snapshot)).filter(({ rule }) => rule?.governs(paths))
  const open = (yield* unresolved(clashes(snapshot, parties, parties))).slice(0, MOST_FLAGGED)
  return {
    rules: open.flatMap((clash) => clash.parties.flatMap(({ rule }) => rule?.item ?? [])),
    warnings: open.map(({ id, parties }) => {
      const sides = parties.map(({ rule, statement }) => `${rule?.item.path} "${shortened(statement.sentence, 80)}"`)
      return `Rules seem to conflict (${id}): ${sides.join(" and ")}`
    }),
  }
})

export const current = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  names: ReadonlyArray<string>,
): Packing<ReadonlyMap<string, Item.Item | string>> {
  const scene = yield* sceneOf(snapshot)
  const idsOf = (kind: string) =>
    names.flatMap((name) => (name.startsWith(`${kind} `) ? name.slice(kind.length + 1) : []))
  const now = new Map<string, Item.Item | string>()

  for (const id of idsOf("run")) now.set(`run ${id}`, "the tree has changed since it ran")
  for (const run of now.size > 0 ? yield* Results.standing(scene) : [])
    now.set(`run ${runName(run)}`, runItem(run, scene))

  for (const id of idsOf("note")) now.set(`note ${id}`, "no longer stored")
  const notes = yield* Effect.forEach(yield* entries.latest(idsOf("note")), (entry) => judge(scene, entry))
  const conflicts = yield* openConflicts(scene, notes)
  for (const note of notes) {
    const { entry, status, reason } = note
    const objection = conflicts.has(entry.id) ? "in an open conflict" : status === "stale" ? `stale: ${reason}` : reason
    now.set(`note ${entry.id}`, objection === undefined ? noteItem(note, scene) : shortened(objection, 160))
  }
  return now
})

export const nodes = Effect.fnUntraced(function* (snapshot: Snapshot): Packing<ReadonlyArray<NoteNode>> {
  const scene = yield* sceneOf(snapshot)
  const kept = (yield* entries.recent()).filter(({ state }) => state !== "retired")
  const notes = yield* Effect.forEach(kept, (entry) => Effect.map(judge(scene, entry), (one) => noteOf(one, scene)))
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
