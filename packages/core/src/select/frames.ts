import * as Effect from "effect/Effect"
import { type Artifact, compile, distinct, roomIn } from "../pack/Artifact.ts"
import type { SoleraError } from "../SoleraError.ts"
import type { TurnContext } from "../turn/Turn.ts"
import * as Warning from "../turn/Warning.ts"
import type { FailedRun } from "./Memories.ts"
import * as OpenFiles from "./OpenFiles.ts"
import type { RuleFiles } from "./RuleFiles.ts"

const MOST_ITEMS = 4

/** The code at the places where a command failed, the most telling first. With no place, the pack has only what went stale. */
export const forFrames = Effect.fnUntraced(function* (
  places: FailedRun["places"],
  { snapshot, budget }: TurnContext,
): Effect.fn.Return<Artifact, SoleraError, RuleFiles> {
  const openFiles = yield* OpenFiles.make(snapshot)
  const frames = distinct(yield* openFiles.candidates(places, "the command failed here")).slice(0, MOST_ITEMS)
  const head = { risks: [], warnings: frames.length > 0 ? Warning.aboutFiles(snapshot, "", frames) : [] }
  const { choices } = compile(frames, budget, roomIn(budget, snapshot, head))
  return { purpose: "prompt", choices, ...head, weighed: [] }
})
