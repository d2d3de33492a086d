import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { isIndexLost } from "../contracts/IndexStore.ts"
import { agentStateOf } from "../diff/AgentState.ts"
import { holdingNothing } from "../diff/Diff.ts"
import { digest, random } from "../Identifier.ts"
import { type Artifact, manifestOf } from "../pack/Artifact.ts"
import * as Budget from "../pack/Budget.ts"
import { ClientProfile } from "../pack/ClientProfile.ts"
import { isEmpty } from "../pack/Pack.ts"
import { Tokenizer } from "../pack/Tokenizer.ts"
import type { SoleraError } from "../SoleraError.ts"
import type { Memories } from "../select/Memories.ts"
import { record } from "../session/Journal.ts"
import { Ledger } from "../session/Ledger.ts"
import { Machine } from "../session/Machine.ts"
import * as Session from "../session/Session.ts"
import { Masker } from "../worktree/Masker.ts"
import { type Snapshot, Worktrees } from "../worktree/Worktrees.ts"
import { deliver, type Reply, replyOf } from "./Delivery.ts"
import type { Handle } from "./Request.ts"
import { stableSnapshot } from "./StableSnapshot.ts"
import * as Warning from "./Warning.ts"
import { account } from "./Why.ts"

export interface TurnContext {
  readonly snapshot: Snapshot
  readonly budget: Budget.Budget
  readonly session: Session.Session
  readonly mask: (text: string) => string
}

/** The one step in which kinds of request differ. */
export interface Selection<R> {
  /** What was asked, apart from who asks. */
  readonly request: Readonly<Record<string, unknown>>
  readonly select: (context: TurnContext) => Effect.Effect<Artifact, SoleraError, R>
  /** The reader may have seen nothing of the session, and its turn must not become the session's newest. */
  readonly stranger?: boolean
}

/** One turn, from top to bottom. */
export const take = Effect.fn("Turn.take")(
  function* <R>(
    handle: Handle,
    selection: Selection<R>,
  ): Effect.fn.Return<Reply, SoleraError, R | Ledger | Machine | Memories | Masker | Tokenizer | Worktrees> {
    const [ledger, worktrees, { unrecorded }] = [yield* Ledger, yield* Worktrees, yield* Machine]
    const resumed = yield* Session.resume(handle)
    const session = selection.stranger ? Session.inDoubt(resumed) : resumed

    // Refresh.
    const remembered = session.worktree === undefined ? undefined : yield* worktrees.named(session.worktree)
    const worktree = handle.cwd ? yield* worktrees.at(handle.cwd) : (remembered ?? worktrees.home)
    const [fresh, count] = yield* Effect.all([worktree.workspace, (yield* Tokenizer).load], { concurrency: 2 })
    const [snapshot, at] = [stableSnapshot(fresh), yield* Clock.currentTimeMillis]
    const masking = yield* (yield* Masker).current
    const mask = (text: string): string => masking.mask(text).text
    const budget = Budget.make(handle.tokenBudget ?? snapshot.settings.tokenBudget, yield* ClientProfile, count)

    // Select and compile.
    const selected = yield* selection.select({ snapshot, budget, session, mask })
    const artifact = { ...selected, warnings: selected.warnings.map(mask) }
    const manifest = manifestOf(artifact, snapshot, selection.request, budget.limit, mask)
    const artifactId = yield* digest(JSON.stringify(manifest))
    // The same words, asked of other repositories, are no repeated request.
    const further = snapshot.parts?.map(({ prefix }) => prefix) ?? []
    const request = yield* digest(
      JSON.stringify([artifact.purpose, manifest.request, budget.limit, budget.isGiven, artifact.meant, ...further]),
    )

    // Diff and render.
    const turn = { session, request, artifact, artifactId, manifest, budget, at, cursor: yield* random }
    const agent = yield* agentStateOf(session, snapshot, artifact, { request, at, mask })
    const delivery = yield* deliver(turn, agent, session.parent === undefined ? session.losses : [])
    if (artifact.purpose === "prompt" && isEmpty(delivery.pack)) return replyOf(delivery)
    if (artifact.whyQuery) {
      const why = account(artifact.whyQuery, delivery, mask)
      return { ...replyOf(delivery), why, text: `${why.reason}\n` }
    }

    // Record. A turn that is not stored, or whose path was lost meanwhile, is answered in full.
    const recorded = yield* Effect.result(record(delivery))
    const troubles = [
      ...(Result.isFailure(recorded) ? [Warning.unrecorded(recorded.failure)] : []),
      ...(yield* ledger.losses).filter((loss) => !session.losses.includes(loss)),
    ]
    if (troubles.length > 0) {
      if (handle.sessionId || session.parent !== undefined) unrecorded.add(session.id)
      const agent = holdingNothing(
        turn.cursor,
        handle.cursor || handle.sessionId ? "this turn cannot be stored" : undefined,
      )
      return replyOf(yield* deliver({ ...turn, cursor: yield* random }, agent, troubles))
    }
    const confirm = Effect.map(ledger.confirm(turn.cursor), () => unrecorded.delete(session.id))
    const retract = handle.cursor
      ? Effect.void
      : Effect.provideContext(Session.expire(session.id), yield* Effect.context<Ledger | Machine>())
    return selection.stranger ? replyOf(delivery) : replyOf(delivery, Effect.ignore(confirm), Effect.ignore(retract))
  },
  Effect.retry({ times: 1, while: isIndexLost }),
)
