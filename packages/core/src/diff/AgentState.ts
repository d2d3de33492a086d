import * as Effect from "effect/Effect"
import type { Artifact } from "../pack/Artifact.ts"
import { ClientProfile } from "../pack/ClientProfile.ts"
import type { SoleraError } from "../SoleraError.ts"
import type { Memories } from "../select/Memories.ts"
import { type Belief, surelyHeld } from "../session/Holdings.ts"
import { Ledger } from "../session/Ledger.ts"
import { Machine } from "../session/Machine.ts"
import type { TurnRecord } from "../session/Record.ts"
import type { Session } from "../session/Session.ts"
import { type Item, isInFile, keyOf } from "../worktree/Item.ts"
import type { Snapshot } from "../worktree/Worktrees.ts"
import type { AgentState } from "./Diff.ts"
import { judge } from "./Verdict.ts"

/** Enough of a hash to tell whether an item was there on the turn before. */
export const short = (hash: string): string => hash.slice(0, 8)

/** Makes the ids of a turn unlike those of any other session, or of any earlier turn. */
export const saltOf = (session: Session): string => [session.id, session.seen, ...session.losses].join("\0")

/** Gathers all that the diff needs to know of the agent, so that the diff itself does no I/O. */
export const agentStateOf = Effect.fnUntraced(function* (
  session: Session,
  snapshot: Snapshot,
  artifact: Artifact,
  { request, at, mask }: { readonly request: string; readonly at: number; readonly mask: (text: string) => string },
): Effect.fn.Return<AgentState, SoleraError, Ledger | Machine | Memories> {
  const { holdings, parent } = session
  const sent = [...holdings.beliefs.values()].filter(({ delivered }) => delivered !== "no")
  const verdicts = yield* judge(snapshot, sent)
  const [isSure, client] = [surelyHeld(holdings, snapshot.settings, at), yield* ClientProfile]
  // What came with escapes is sent again where it can be sent exactly.
  const isHeld = (belief: Belief): boolean => isSure(belief) && (!belief.escaped || client.escapes === true)

  const patches = client.patches && artifact.risks.length === 0
  const toPatch = patches ? sent.filter((belief) => verdicts.get(belief.id)?.is === "changed" && isHeld(belief)) : []
  // Another checkout's files are not the ones that the last turn weighed.
  const isHere = parent?.record.worktree === snapshot.worktree && parent.record.machine === (yield* Machine).name
  const before =
    isHere && artifact.purpose !== "read" && parent.record.pack?.request === request ? parent.record.pack : undefined
  const keys = [...toPatch.map(({ hash }) => hash), ...(before ? [before.weighed] : [])]
  // Without a blob, more text is sent, and none is false.
  const blobs = yield* (yield* Ledger).blobs(keys).pipe(Effect.orElseSucceed(() => new Map<string, string>()))

  // A patch repeats old lines, which may hold a value that has since become known as a secret.
  const texts = new Map<string, string>()
  for (const { hash } of toPatch) {
    const text = blobs.get(hash)
    if (text !== undefined && mask(text) === text) texts.set(hash, text)
  }

  let isNews = (_: Item): boolean => true
  const weighed = before && blobs.get(before.weighed)
  if (weighed !== undefined && parent !== undefined) {
    const known = new Set(weighed.split(" "))
    const news = new Set<string>()
    for (const { item } of artifact.choices.filter(({ item }) => !known.has(short(item.hash)))) {
      const recent = isInFile(item) ? yield* snapshot.index.findText(item.hash, parent.createdAt) : [item]
      if (recent.some(({ path }) => path === item.path)) news.add(keyOf(item))
    }
    isNews = (item) => news.has(keyOf(item))
  }

  const wasOmitted = ({ pack }: TurnRecord): boolean => pack?.request === request && pack.omitted > 0 && pack.complete
  const insists =
    artifact.purpose === "read" && [...session.parallelTurns, ...(parent ? [parent.record] : [])].some(wasOmitted)
  return {
    beliefs: holdings.beliefs,
    mask,
    verdicts,
    isHeld,
    texts,
    isNews,
    insists,
    salt: saltOf(session),
    reset: session.reset,
  }
})
