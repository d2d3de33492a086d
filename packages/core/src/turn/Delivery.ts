import * as Effect from "effect/Effect"
import { type AgentState, diff } from "../diff/Diff.ts"
import type { PackEntry } from "../diff/PackDraft.ts"
import type { Artifact, Choice, Manifest } from "../pack/Artifact.ts"
import { type Budget, sum } from "../pack/Budget.ts"
import type { Pack, PackItem } from "../pack/Pack.ts"
import { blocks, render } from "../pack/Render.ts"
import { SoleraError } from "../SoleraError.ts"
import type { Explanation } from "../session/Record.ts"
import type { Session } from "../session/Session.ts"
import * as Warning from "./Warning.ts"

export interface Reply {
  readonly pack: Pack
  /** The pack as one block for a model to read. */
  readonly text: string
  /** One for each item of the pack. */
  readonly explanations: ReadonlyArray<Explanation>
  /** For a request with `why`. Then `text` is its reason, and the pack is what would have been sent. */
  readonly why?: { readonly path: string; readonly sent: boolean; readonly reason: string } | undefined
  /** Run it once the reply is written. Until then, a caller with only a session id is not taken to have seen it. */
  readonly confirm: Effect.Effect<void>
  /** Run it if a confirmed reply was thrown away after all, as when a cancellation crossed it. */
  readonly retract: Effect.Effect<void>
}

/** A turn whose artifact is made. */
interface Turn {
  readonly session: Session
  readonly cursor: string
  /** A hash of what was asked. */
  readonly request: string
  readonly artifact: Artifact
  readonly artifactId: string
  readonly manifest: Manifest
  readonly budget: Budget
  readonly at: number
}

/** A pack on its way to the agent, with all that led to it. */
export interface Delivery extends Turn {
  readonly verdicts: AgentState["verdicts"]
  readonly pack: Pack
  /** One for each item of the pack. */
  readonly entries: ReadonlyArray<PackEntry>
  readonly complete: boolean
}

const tooSmall = ({ artifact, budget }: Turn, cost: number): SoleraError => {
  const pins = artifact.choices.filter(({ use }) => use === "pinned").length
  // Ids and cursors are random, and a larger budget lets in more of the warnings.
  const needed = Math.ceil((cost + sum(budget.cost, artifact.warnings) + 80 + 6 * pins) / 50) * 50
  return new SoleraError({
    code: "unsafe",
    message: `A budget of ${budget.limit} tokens cannot hold ${pins > 0 ? "the pinned rules" : "a reply"}: it needs ${needed}.`,
    hint: `Ask again with a token budget of ${needed} or more${pins > 0 ? ", or shorten the pinned rules" : ""}.`,
  })
}

/** Makes the pack for an agent in this state. `troubles` go before the artifact's own warnings. */
export const deliver = (
  turn: Turn,
  agent: AgentState,
  troubles: ReadonlyArray<string>,
): Effect.Effect<Delivery, SoleraError> => {
  const { session, cursor, artifact, artifactId, manifest, budget } = turn
  const { branch, commit, risks } = manifest
  const warnings = Warning.within(budget, [...troubles, ...artifact.warnings])
  const heading = {
    cursor,
    branch,
    commit,
    ...(manifest.worktree !== "" && { worktree: manifest.worktree }),
    risks,
    warnings,
  }
  const { draft, whole } = diff(artifact, agent, heading, budget)
  if (!whole) return Effect.fail(tooSmall(turn, draft.cost))
  const entries = draft.ordered
  const items = entries.map(({ shown }) => shown)
  const tokens = sum(budget.tokens, blocks(draft.heading, items))
  const pack: Pack = { format: "solera.pack/1", sessionId: session.id, artifactId, ...draft.heading, tokens, items }
  return Effect.succeed({ ...turn, verdicts: agent.verdicts, pack, entries, complete: draft.missing.length === 0 })
}

const OUTCOMES: Record<PackItem["state"], string> = {
  NEW: "not held",
  CHANGED: "held, and changed since",
  PINNED: "sent on every turn",
  OMIT_UNCHANGED: "held and still true",
  RESTORE_AVAILABLE: "left out for the budget",
  INVALIDATE_PREVIOUS: "no longer true",
}

/** Why an item is offered, and not sent. */
export function whyOffered({ item, use, weak, excerpts }: Choice, repeated = false): string {
  if (excerpts) return "a pointer"
  if (weak) return "not likely enough to be worth its tokens"
  if (repeated) return "the request repeats the last one, and it has not changed since"
  const hasShare = use === "cut" && item.kind !== "source" && item.kind !== "manifest"
  return hasShare ? "past the share of the budget that rules and notes get" : OUTCOMES.RESTORE_AVAILABLE
}

export const explain = ({ shown, choice, repeated }: PackEntry): Explanation => {
  const outcome = choice && shown.state === "RESTORE_AVAILABLE" ? whyOffered(choice, repeated) : OUTCOMES[shown.state]
  return {
    reason: [shown.reason ?? choice?.reason, outcome].filter(Boolean).join("; "),
    ...(choice?.score !== undefined && { score: choice.score, signals: choice.signals }),
  }
}

export const replyOf = (
  { pack, entries }: Delivery,
  confirm: Effect.Effect<void> = Effect.void,
  retract: Effect.Effect<void> = Effect.void,
): Reply => ({
  pack,
  text: render(pack),
  explanations: entries.map(explain),
  confirm,
  retract,
})
