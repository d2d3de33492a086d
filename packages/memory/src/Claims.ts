import { Ledger, SoleraError } from "@solera/core"
import { History, type Item, judge as judgeItems, type Memories, oneLine, type Role } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { safeName } from "./Alias.ts"
import { holds } from "./anchors/Tracking.ts"
import { hashOf } from "./Hash.ts"
import { contextAt, type MemoryContext, type MemoryServices, whyElsewhere } from "./MemoryContext.ts"
import { withAllNotes } from "./notes/AllNotes.ts"
import { anchorOf, judge } from "./notes/CheckedNote.ts"
import { entries } from "./notes/NoteRecord.ts"
import type { ClaimsRequest, ProofsRequest } from "./Requests.ts"
import * as Results from "./runs/Results.ts"
import { outcomeOf, runs } from "./runs/Run.ts"

/** What shows a claim to be true, or once did. */
export interface ClaimProof {
  readonly id: string
  readonly claim: string
  /** The id of the artifact, note or run that recorded it. */
  readonly source: string
  readonly holds: boolean
  /** Where the code is now; for code that is gone, where it was. */
  readonly path?: string | undefined
  readonly lines?: Item.Lines | undefined
  readonly hashes: Readonly<Record<string, string | undefined>>
}

/** A narrow fact that can be checked. What a note says is none; that its code exists is one. */
export interface Claim {
  readonly id: string
  readonly type: "excerpt" | "declaration" | "dependency" | "rule" | "run"
  readonly text: string
  /** A `reported` run has no proof. */
  readonly status: "current" | "stale" | "elsewhere" | "reported"
  readonly proofs: ReadonlyArray<ClaimProof>
}

type Found<A> = Effect.fn.Return<ReadonlyArray<A>, SoleraError, Memories | MemoryServices>

const RECENT_SESSIONS = 50
const RECENT_ARTIFACTS = 50

const TYPES: Partial<Record<Role, Claim["type"]>> = {
  function: "declaration",
  class: "declaration",
  member: "declaration",
  type: "declaration",
  variable: "declaration",
  dependency: "dependency",
}

const exists = (target: string, hash: string): string => `${target} exists, with the text ${hash.slice(0, 8)}`

function claim(facts: Omit<Claim, "id" | "proofs">, hash: string, proof?: Omit<ClaimProof, "id" | "claim">): Claim {
  const id = `k${hashOf(`${facts.text}\0${hash}`).slice(0, 10)}`
  const proofs = proof ? [{ id: `p${hashOf(`${id}\0${proof.source}`).slice(0, 10)}`, claim: id, ...proof }] : []
  return { id, ...facts, proofs }
}

const ofArtifacts = Effect.fnUntraced(function* ({ snapshot, mask }: MemoryContext): Found<Claim> {
  const ledger = yield* Ledger
  const sessions = (yield* ledger.sessions).slice(0, RECENT_SESSIONS)
  const turns = (yield* Effect.forEach(sessions, ({ sessionId }) => History.turns(sessionId))).flat()
  const latestFirst = turns.sort((a, b) => b.createdAt.localeCompare(a.createdAt))
  const ids = [...new Set(latestFirst.flatMap(({ artifactId }) => artifactId ?? []))].slice(0, RECENT_ARTIFACTS)
  const blobs = yield* ledger.blobs(ids)
  const claims: Array<Claim> = []
  for (const source of ids) {
    const items = (History.readManifest(blobs.get(source))?.items ?? []).filter(
      ({ path, use }) => path && use !== "cut",
    )
    const verdicts = yield* judgeItems(
      snapshot,
      items.map((item, at) => ({ ...item, id: String(at), delivered: "no", at: 0, clock: 0 })),
    )
    for (const [at, item] of items.entries()) {
      const verdict = verdicts.get(String(at))
      const holds = verdict?.is !== "changed" && verdict?.is !== "gone"
      const { path, lines, symbol, name } = verdict === undefined || verdict.is === "gone" ? item : verdict.item
      const role = (yield* snapshot.index.outline(path))?.spans.find((span) => span.name === name)?.role
      const type = item.kind === "rule" ? "rule" : (role && TYPES[role]) || "excerpt"
      const text = exists(symbol === undefined ? `${path}:${lines.join("-")}` : `${path}#${mask(symbol)}`, item.hash)
      const proof = { source, holds, path, lines, hashes: { file: item.fileHash, excerpt: item.hash } }
      claims.push(claim({ type, text, status: holds ? "current" : "stale" }, item.hash, proof))
    }
  }
  return claims
})

const ofNotes = Effect.fnUntraced(function* (context: MemoryContext): Found<Claim> {
  const active = (yield* withAllNotes(context, () => entries.recent())).filter(({ state }) => state === "active")
  const notes = yield* Effect.forEach(active, (entry) => judge(context, entry))
  return notes.flatMap(({ entry, anchors }) =>
    anchors
      .filter(({ proof }) => proof.excerptHash !== "")
      .map((anchor) => {
        const { target, path, symbol, lines, fileHash, excerptHash } = anchorOf(anchor, context.mask)
        const held = holds(anchor.finding)
        const status = whyElsewhere(entry, context) ? "elsewhere" : held ? "current" : "stale"
        const text = exists(target, excerptHash)
        const hashes = { file: fileHash, excerpt: excerptHash }
        const proof = { source: safeName(entry.id, context.mask), holds: held, path, lines, hashes }
        return claim({ type: symbol === undefined ? "excerpt" : "declaration", text, status }, excerptHash, proof)
      }),
  )
})

const ofRuns = Effect.fnUntraced(function* (context: MemoryContext): Found<Claim> {
  const valid = new Set((yield* Results.valid(context)).map(({ id }) => id))
  return (yield* runs.recent()).map((run) => {
    const text = outcomeOf(run, context.mask)
    if (run.evidence === "reported") return claim({ type: "run", text, status: "reported" }, run.id)
    const holds = valid.has(run.id)
    const status = Results.whyNotHere(run, context) ? "elsewhere" : holds ? "current" : "stale"
    const hashes = { tree: run.tree, stdout: run.stdoutHash, stderr: run.stderrHash }
    return claim({ type: "run", text, status }, run.id, { source: run.id, holds, hashes })
  })
})

/** The claims of every run, of every active note's anchors and of the latest artifacts, checked against the tree. */
export const list = Effect.fn("Claims.list")(function* (request: typeof ClaimsRequest.Type = {}): Found<Claim> {
  const context = yield* contextAt(request)
  const byId = new Map<string, Claim>()
  for (const one of [...(yield* ofRuns(context)), ...(yield* ofNotes(context)), ...(yield* ofArtifacts(context))]) {
    const same = byId.get(one.id)
    const proofs = [...(same?.proofs ?? []), ...one.proofs]
    byId.set(one.id, { ...(same?.status === "current" ? same : one), proofs })
  }
  return [...byId.values()].filter(({ status }) => !request.active || status === "current")
})

/** `source` is the id of an artifact, a note or a run, or a path. */
export const proofs = Effect.fn("Claims.proofs")(function* (
  request: typeof ProofsRequest.Type = {},
): Found<ClaimProof> {
  const { proof, source } = request
  const found = (yield* list(request))
    .flatMap((one) => one.proofs)
    .filter((one) => (proof ?? one.id) === one.id && (source === undefined || [one.source, one.path].includes(source)))
  if (proof === undefined || found.length > 0) return found
  const hint = "`solera proofs` lists those that there are."
  return yield* new SoleraError({ code: "stale", message: `There is no proof ${proof}.`, hint })
})

export const asText = (claims: ReadonlyArray<Claim>): string =>
  claims.map(({ id, status, type, text }) => oneLine(`${id} ${status} ${type}: ${text}`)).join("\n") ||
  "No claims. They come from packs, anchored notes and runs."

export const proofsAsText = (all: ReadonlyArray<ClaimProof>): string =>
  all
    .map(({ id, claim, source, holds, path, lines, hashes }) => {
      const what = path === undefined ? `tree ${hashes.tree}` : `${path}:${lines?.join("-")} ${hashes.excerpt}`
      return oneLine(`${id} ${holds ? "holds" : "broken"}: ${what}, for claim ${claim}, from ${source}`)
    })
    .join("\n") || "No proofs. They come from packs, anchored notes and observed runs."
