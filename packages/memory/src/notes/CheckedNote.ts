import type { NoteStore, SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import { type Mask, safeName } from "../Alias.ts"
import { excerpts } from "../anchors/Excerpt.ts"
import { tokenHashOf } from "../anchors/formatting/Tokens.ts"
import { type Proof, targetOf } from "../anchors/Proof.ts"
import { type AnchorState, follow, holds } from "../anchors/Tracking.ts"
import { hashOf } from "../Hash.ts"
import { type MemoryContext, whyElsewhere } from "../MemoryContext.ts"
import type { Anchor, Author, Note, Revision, Status } from "../Note.ts"
import type { NoteRecord } from "./NoteRecord.ts"

/** A note, judged against one tree. Nothing of this is stored, so a note is current again when its code returns. */
export interface CheckedNote {
  readonly entry: NoteRecord
  readonly status: Status
  readonly reason?: string | undefined
  readonly anchors: ReadonlyArray<{ readonly proof: Proof; readonly finding: AnchorState }>
}

const safeTarget = (proof: Proof, mask: Mask): string =>
  targetOf({ ...proof, symbol: proof.symbol && mask(proof.symbol) })

type Judging<A> = Effect.fn.Return<A, SoleraError, NoteStore>

/**
 * Code has not changed if all that differs is the mask over a secret that became known later, or the formatting of code
 * that was anchored before anchors had a hash for that.
 */
const findingOf = Effect.fnUntraced(function* ({ snapshot, mask }: MemoryContext, proof: Proof): Judging<AnchorState> {
  const finding = yield* follow(snapshot, proof)
  if (finding.is !== "changed" || (proof.tokenHash && !finding.now.text.includes("[masked:"))) return finding
  const [old] = yield* excerpts.latest([proof.excerptHash])
  const { language } = finding.now.file.outline
  if (old === undefined || tokenHashOf(mask(old.text), language) !== tokenHashOf(finding.now.text, language))
    return finding
  return { is: finding.now.file.path === proof.path ? "holds" : "moved", now: finding.now }
})

export const judge = Effect.fnUntraced(function* (context: MemoryContext, entry: NoteRecord): Judging<CheckedNote> {
  const { mask } = context
  const anchors: Array<CheckedNote["anchors"][number]> = []
  for (const proof of entry.proofs) anchors.push({ proof, finding: yield* findingOf(context, proof) })
  if (entry.copyOf) return { entry, anchors, status: "retired", reason: `${entry.copyOf.path} is gone or left out` }
  if (entry.state !== "active") {
    const reason = entry.supersededBy ? `superseded by ${safeName(entry.supersededBy, mask)}` : entry.state
    return { entry, anchors, status: entry.state, reason }
  }
  const elsewhere = whyElsewhere(entry, context)
  if (elsewhere !== undefined) return { entry, anchors, status: "elsewhere", reason: elsewhere }
  const broken = anchors
    .filter(({ finding }) => !holds(finding))
    .map(({ proof, finding }) => `${safeTarget(proof, mask)} ${finding.is === "gone" ? "is gone" : "changed"}`)
  return broken.length > 0
    ? { entry, anchors, status: "stale", reason: broken.join("; ") }
    : { entry, anchors, status: "current" }
})

export function anchorOf({ proof, finding: { is, now } }: CheckedNote["anchors"][number], mask: Mask): Anchor {
  const { path, symbol, lines } = now === undefined ? proof : { ...now, path: now.file.path }
  const was = path === proof.path && symbol === proof.symbol ? undefined : safeTarget(proof, mask)
  const { fileHash, excerptHash } = proof
  const target = safeTarget({ ...proof, path, symbol, lines }, mask)
  return { target, path, symbol: symbol && mask(symbol), lines, proof: is, was, fileHash, excerptHash }
}

export const codeHashOf = (anchors: CheckedNote["anchors"]): string =>
  hashOf(JSON.stringify(anchors.map(({ finding }) => finding.now?.text)))

const authorOf = ({ role, name, source }: Author, mask: Mask): Author => ({
  role,
  name: mask(name),
  source: mask(source),
})

const maskedProperties = (properties: Note["properties"], mask: Mask): Note["properties"] =>
  Object.fromEntries(Object.entries(properties).map(([name, value]) => [safeName(name, mask), mask(value)]))

const saidIn = (entry: NoteRecord, mask: Mask) => ({
  text: mask(entry.text),
  kind: mask(entry.kind),
  author: authorOf(entry.author, mask),
  accepted: entry.accepted,
  branch: entry.branch,
  environmentScope: entry.environmentScope && mask(entry.environmentScope),
  featureFlags: entry.featureFlags.map(mask),
  properties: maskedProperties(entry.properties, mask),
  links: entry.links.map(({ name, to, properties }): Note["links"][number] => ({
    name: safeName(name, mask),
    to: safeName(to, mask),
    ...(properties && { properties: maskedProperties(properties, mask) }),
  })),
  supersededBy: entry.supersededBy && safeName(entry.supersededBy, mask),
})

export const scopeOf = ({ scope, branch }: NoteRecord): Note["scope"] => scope ?? (branch === null ? "repo" : "branch")

export const noteOf = (
  { entry, status, reason, anchors }: CheckedNote,
  { mask }: MemoryContext,
  conflicts: ReadonlyArray<string> = [],
): Note => ({
  id: safeName(entry.id, mask),
  revision: entry.revision,
  status,
  reason,
  ...saidIn(entry, mask),
  scope: scopeOf(entry),
  shared: entry.shared,
  anchors: anchors.map((anchor) => anchorOf(anchor, mask)),
  codeHash: codeHashOf(anchors),
  conflicts,
  createdAt: new Date(entry.createdAt).toISOString(),
  updatedAt: new Date(entry.at).toISOString(),
})

export const revisionOf = (entry: NoteRecord, mask: Mask): Revision => ({
  revision: entry.revision,
  action: entry.action,
  by: authorOf(entry.by, mask),
  reason: entry.reason && mask(entry.reason),
  at: new Date(entry.at).toISOString(),
  ...saidIn(entry, mask),
  anchors: entry.proofs.map((proof) => safeTarget(proof, mask)),
})
