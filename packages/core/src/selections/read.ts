import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { Artifact, Candidate, Choice } from "../Artifact.ts"
import { keyOf } from "../Item.ts"
import type { ReadRequest } from "../Request.ts"
import type { RuleFiles } from "../RuleFiles.ts"
import * as Shelf from "../Shelf.ts"
import { SoleraError } from "../SoleraError.ts"
import * as Target from "../Target.ts"
import type { Setting } from "../Turn.ts"
import { judge } from "../Verdict.ts"
import * as Warning from "../Warning.ts"

/** The item behind a token, if it still reads as it did when it was last reported. */
const restored = Effect.fnUntraced(function* (
  { snapshot, session }: Setting,
  id: string,
): Effect.fn.Return<ReadonlyArray<Candidate>, SoleraError> {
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
  { restore = [], targets = [] }: ReadRequest,
  setting: Setting,
): Effect.fn.Return<Artifact, SoleraError, RuleFiles> {
  const shelf = yield* Shelf.make(setting.snapshot)
  const results = yield* Effect.forEach(
    [
      // The text form names an offer by its place.
      ...restore.map((id) => (Target.RANGE.test(id) ? Target.resolve(shelf, id, "restored") : restored(setting, id))),
      ...targets.map((target) => Target.resolve(shelf, target, "asked for")),
    ],
    (lookup) => Effect.result(lookup),
  )
  const failures = results.filter(Result.isFailure).map(({ failure }) => failure)
  if (failures[0] !== undefined && failures.length === results.length) return yield* failures[0]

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
    ...empty.map((target) => `${target} is empty.`),
    ...Warning.aboutFiles(setting.snapshot, "", [...choices.values()]),
  ]
  return { purpose: "read", choices: [...choices.values()], risks: [], warnings, weighed: [] }
})
