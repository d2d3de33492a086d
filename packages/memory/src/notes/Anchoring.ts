import { SoleraError } from "@solera/core"
import type { Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { isWholeFile, type Proof, targetOf } from "../anchors/Proof.ts"
import { anchor, type Proved, prove } from "../anchors/Proving.ts"
import { follow } from "../anchors/Tracking.ts"
import { contextAt, type MemoryServices } from "../MemoryContext.ts"
import type { ChangeRequest } from "../Requests.ts"
import { codeHashOf, judge } from "./CheckedNote.ts"
import type { NoteRecord } from "./NoteRecord.ts"

/** The anchors of a note's next revision. */
export interface Anchoring {
  readonly proofs: ReadonlyArray<Proof>
  /** Those that are proved anew. */
  readonly proved: ReadonlyArray<Proved>
  /** Why some keep their old proofs, though new ones were asked for. */
  readonly objection?: SoleraError
}

type Found = Effect.fn.Return<Anchoring, SoleraError, MemoryServices>

export const asBefore = ({ proofs }: NoteRecord): Anchoring => ({ proofs, proved: [] })

export const anchoredIn = Effect.fnUntraced(function* (snapshot: Snapshot, targets: ReadonlyArray<string>): Found {
  const all = yield* Effect.forEach(targets, (target) => anchor(snapshot, target))
  const proved = [...new Map(all.map((one) => [targetOf(one.proof), one])).values()]
  return { proofs: proved.map(({ proof }) => proof), proved }
})

export const anchored = Effect.fnUntraced(function* (targets: ReadonlyArray<string>, cwd: string | undefined): Found {
  if (targets.length === 0) return { proofs: [], proved: [] }
  return yield* anchoredIn((yield* contextAt({ cwd })).snapshot, targets)
})

/** Each anchor on its code as that reads now. */
export const renewed = Effect.fnUntraced(function* (before: NoteRecord, cwd: string | undefined): Found {
  if (before.proofs.length === 0) return asBefore(before)
  const { snapshot } = yield* contextAt({ cwd })
  if (before.branch !== null && before.branch !== snapshot.git.branch) {
    const [message, hint] = [
      `Note ${before.id} is of branch ${before.branch}.`,
      "Confirm it there, or change its scope.",
    ]
    return { ...asBefore(before), objection: new SoleraError({ code: "stale", message, hint }) }
  }
  const [proofs, proved, gone]: [Array<Proof>, Array<Proved>, Array<string>] = [[], [], []]
  for (const proof of before.proofs) {
    const { now } = yield* follow(snapshot, proof)
    const fresh = now && (yield* prove(snapshot, now, isWholeFile(proof)))
    proofs.push(fresh?.proof ?? proof)
    if (fresh) proved.push(fresh)
    else gone.push(targetOf(proof))
  }
  if (gone.length === 0) return { proofs, proved }
  const [message, hint] = [`${gone.join(", ")} cannot be found any more.`, "Confirm it with new anchors, or retire it."]
  return { proofs, proved, objection: new SoleraError({ code: "stale", message, hint }) }
})

/** Refuses a writer who has not seen the code as it is now. Call it after proving, so that no edit falls between. */
export const checkCodeSeen = Effect.fnUntraced(function* (
  before: NoteRecord | undefined,
  { expectedCodeHash, cwd }: Pick<ChangeRequest, "expectedCodeHash" | "cwd">,
): Effect.fn.Return<void, SoleraError, MemoryServices> {
  if (before === undefined || expectedCodeHash === undefined) return
  if (codeHashOf((yield* judge(yield* contextAt({ cwd }), before)).anchors) === expectedCodeHash) return
  const message = `The code of note ${before.id} has changed since you read the note.`
  return yield* new SoleraError({ code: "stale", message, hint: "Nothing was written. Read the note again." })
})

/** For those who have none of this repository's history of the note: where its code is now, unless that has changed. */
export const refreshed = Effect.fnUntraced(function* (before: NoteRecord, cwd: string | undefined): Found {
  const { status } = yield* judge(yield* contextAt({ cwd }), before)
  return status === "current" ? yield* renewed(before, cwd) : asBefore(before)
})
