import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { judge } from "../diff/Verdict.ts"
import type { Artifact, Candidate, Choice } from "../pack/Artifact.ts"
import type { Summary } from "../pack/Summary.ts"
import { SoleraError } from "../SoleraError.ts"
import type { ReadRequest } from "../turn/Request.ts"
import type { TurnContext } from "../turn/Turn.ts"
import * as Warning from "../turn/Warning.ts"
import { type Expansion, isDependency } from "../worktree/Dependencies.ts"
import { keyOf } from "../worktree/Item.ts"
import type { Snapshot } from "../worktree/Worktrees.ts"
import type { Memories } from "./Memories.ts"
import * as OpenFiles from "./OpenFiles.ts"
import { Ranker } from "./Ranker.ts"
import type { RuleFiles } from "./RuleFiles.ts"
import * as Target from "./Target.ts"

/** For a folder's map, unless a budget is given. */
const MAP_CHARACTERS = 6000
/** Paths tokenize badly, so this errs on the short side. */
const CHARACTERS_PER_TOKEN = 2.5

const outlines = (choices: ReadonlyArray<Choice>): ReadonlyArray<Summary> =>
  Array.from(
    Map.groupBy(choices, ({ item }) => item.path),
    ([path, those]) => {
      const inOrder = those.toSorted((a, b) => a.item.lines[0] - b.item.lines[0])
      const lines = inOrder.flatMap(({ outline }) => outline?.() ?? [])
      const title = `Outline of ${path}:${inOrder[0]?.item.lines[0]}-${inOrder.at(-1)?.item.lines[1]}`
      return { title, lines: lines.length > 0 ? lines : ["No declarations or headings. Read it by lines."] }
    },
  )

/** A folder stands for its map, and a package's name or symbol for what that leads to. */
const expanded = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  target: string,
  characters: number,
): Effect.fn.Return<Expansion, SoleraError, Ranker> {
  if (snapshot.dependencies && isDependency(target) && !snapshot.files.has(target))
    return yield* snapshot.dependencies.expand(target.trim(), characters)
  const path = yield* Effect.orElseSucceed(snapshot.relative(target), () => undefined)
  return path !== undefined && Target.isFolder(snapshot, path)
    ? { targets: [], summaries: [yield* (yield* Ranker).map(snapshot, path, characters)], warnings: [] }
    : { targets: [target], summaries: [], warnings: [] }
})

/** The item behind a token, if it still reads as it did when it was last reported. */
const restored = Effect.fnUntraced(function* (
  { snapshot, session }: TurnContext,
  id: string,
): Effect.fn.Return<ReadonlyArray<Candidate>, SoleraError, Memories> {
  const belief = session.holdings.beliefs.get(id)
  if (belief === undefined) {
    return yield* new SoleraError({
      code: "stale",
      message: `${id} is not a live token of this session.`,
      hint: "Pass the cursor of the pack that had it, or read the item by its path.",
    })
  }
  const verdict = (yield* judge(snapshot, [{ ...belief, fileHash: "" }])).get(id)
  if (verdict?.is === "same" || verdict?.is === "moved") {
    return [{ item: verdict.item, fileHash: verdict.fileHash, reason: "restored", id }]
  }
  return yield* new SoleraError({
    code: "stale",
    message: `${id} (${belief.path || belief.kind}) has changed since it was last reported.`,
    hint:
      verdict?.is === "changed" && belief.path !== ""
        ? `Read ${verdict.item.path}:${verdict.item.lines.join("-")} for its present text.`
        : "Ask for the task's context again.",
  })
})

/** What was asked for by token or by place, in the order asked. One bad target does not fail the others. */
export const forRead = Effect.fn("select.read")(function* (
  { restore = [], targets: asked = [], outline }: ReadRequest,
  context: TurnContext,
): Effect.fn.Return<Artifact, SoleraError, Memories | Ranker | RuleFiles> {
  const { snapshot, budget } = context
  const openFiles = yield* OpenFiles.make(snapshot)
  const characters = Math.min(
    budget.isGiven ? Infinity : MAP_CHARACTERS,
    (budget.limit * CHARACTERS_PER_TOKEN) / asked.length,
  )
  const expansions = yield* Effect.forEach(new Set(asked), (target) =>
    Effect.result(expanded(snapshot, target, characters)),
  )
  const known = expansions.filter(Result.isSuccess).map(({ success }) => success)
  const [targets, maps] = [known.flatMap((one) => one.targets), known.flatMap((one) => one.summaries)]
  const results = yield* Effect.forEach(
    [
      // The text form names an offer by its place.
      ...restore.map((id) =>
        Target.RANGE.test(id) ? Target.resolve(openFiles, id, "restored") : restored(context, id),
      ),
      ...targets.map((target) => Target.resolve(openFiles, target, "asked for")),
    ],
    (lookup) => Effect.result(lookup),
  )
  const failures = [...expansions.filter(Result.isFailure), ...results.filter(Result.isFailure)].map((it) => it.failure)
  if (failures[0] !== undefined && maps.length === 0 && results.every(Result.isFailure)) return yield* failures[0]

  const choices = new Map<string, Choice>()
  for (const candidate of results.filter(Result.isSuccess).flatMap(({ success }) => success)) {
    if (!choices.has(keyOf(candidate.item))) choices.set(keyOf(candidate.item), { ...candidate, use: "chosen" })
  }
  const empty = targets.filter((_, at) => {
    const result = results[restore.length + at]
    return result !== undefined && Result.isSuccess(result) && result.success.length === 0
  })
  const warnings = [
    ...failures.map(({ message, hint }) => `${message} ${hint}`),
    ...known.flatMap((one) => one.warnings),
    ...empty.map((target) => `${target} is empty.`),
    ...Warning.aboutFiles(context.snapshot, "", [...choices.values()]),
  ]
  // What is restored by its token is always sent as text.
  const [outlined, whole] = [true, false].map((is) =>
    [...choices.values()].filter(({ id }) => (outline === true && id === undefined) === is),
  )
  const summaries = [...maps, ...outlines(outlined ?? [])]
  return { purpose: "read", choices: whole ?? [], summaries, risks: [], warnings, weighed: [] }
})
