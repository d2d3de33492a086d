import * as Effect from "effect/Effect"
import { judge } from "../diff/Verdict.ts"
import { fenced, oneLine } from "../Printable.ts"
import type { Manifest } from "../pack/Artifact.ts"
import type { SoleraError } from "../SoleraError.ts"
import type { Memories } from "../select/Memories.ts"
import { Ledger } from "../session/Ledger.ts"
import type { Lines } from "../worktree/Item.ts"
import { remasking } from "../worktree/Masked.ts"
import type { Masker } from "../worktree/Masker.ts"
import { Worktrees } from "../worktree/Worktrees.ts"
import { readManifest, type TurnSummary, turns, unknown } from "./History.ts"

export interface ArtifactSummary extends Pick<TurnSummary, "createdAt"> {
  readonly artifactId: string
  readonly sessionId: string
  readonly purpose: Manifest["purpose"]
  readonly request: Manifest["request"]
  readonly items: number
}

export type CheckedItem = Manifest["items"][number] & {
  readonly proof: "holds" | "moved" | "changed" | "gone"
  /** Where it is now, and its text, while that is what the proof says. */
  readonly now?: { readonly path: string; readonly lines: Lines; readonly text: string }
}

/** A stored artifact, checked against the tree. */
export interface CheckedArtifact extends Omit<Manifest, "items"> {
  readonly artifactId: string
  /** The text of every item is still as it was. */
  readonly current: boolean
  readonly items: ReadonlyArray<CheckedItem>
}

/** The artifacts of these sessions, each once, latest first. */
export const list = Effect.fnUntraced(function* (
  sessionIds: ReadonlyArray<string>,
): Effect.fn.Return<ReadonlyArray<ArtifactSummary>, SoleraError, Ledger | Masker> {
  const latest = new Map<string, { sessionId: string; createdAt: string }>()
  for (const sessionId of sessionIds) {
    for (const { artifactId, createdAt } of yield* turns(sessionId)) {
      if (artifactId !== null && createdAt > (latest.get(artifactId)?.createdAt ?? ""))
        latest.set(artifactId, { sessionId, createdAt })
    }
  }
  const [blobs, remask] = [yield* (yield* Ledger).blobs([...latest.keys()]), yield* remasking]
  return [...latest]
    .flatMap(([artifactId, where]) => {
      const manifest = readManifest(remask(blobs.get(artifactId)))
      return manifest
        ? { artifactId, ...where, purpose: manifest.purpose, request: manifest.request, items: manifest.items.length }
        : []
    })
    .sort((a, b) => b.createdAt.localeCompare(a.createdAt))
})

/** Texts come from the tree and not from storage, so none is stale and none is of an ignored file. */
export const check = Effect.fnUntraced(function* (
  artifactId: string,
): Effect.fn.Return<CheckedArtifact, SoleraError, Ledger | Masker | Memories | Worktrees> {
  const manifest = readManifest((yield* remasking)((yield* (yield* Ledger).blobs([artifactId])).get(artifactId)))
  if (manifest === undefined) return yield* unknown(`artifact ${artifactId}`, "artifacts")
  const worktrees = yield* Worktrees
  const snapshot = yield* ((yield* worktrees.named(manifest.worktree)) ?? worktrees.home).workspace
  const verdicts = yield* judge(
    snapshot,
    manifest.items.map((item, at) => ({ ...item, id: String(at), fileHash: "", delivered: "no", at: 0, clock: 0 })),
  )
  const items = manifest.items.map((item, at): CheckedItem => {
    const verdict = verdicts.get(String(at))
    if (verdict?.is !== "same" && verdict?.is !== "moved") {
      // A heading is text too, and its file may be ignored by now.
      const names = item.path === "" || snapshot.files.has(item.path) ? {} : { name: "", symbol: undefined }
      return { ...item, ...names, proof: verdict?.is ?? "gone" }
    }
    const { path, lines, text } = verdict.item
    return { ...item, proof: verdict.is === "same" ? "holds" : "moved", now: { path, lines, text } }
  })
  return { ...manifest, artifactId, current: items.every(({ now }) => now !== undefined), items }
})

export const markdown = (artifact: CheckedArtifact): string => {
  const facts = [
    `Purpose: ${artifact.purpose}, within ${artifact.tokenBudget} tokens`,
    `Branch: ${artifact.branch ?? "none"}`,
    `Commit: ${artifact.commit ?? "none"}`,
    `Risks: ${artifact.risks.join(", ") || "none"}`,
    `Proofs: ${artifact.items.filter(({ now }) => now).length} of ${artifact.items.length} hold`,
    ...artifact.warnings.map((warning) => `Warning: ${warning}`),
  ]
  const sections = artifact.items.map((item) => {
    const { path, lines } = item.now ?? item
    const title = oneLine([path && `${path}:${lines.join("-")}`, item.symbol].filter(Boolean).join(" ") || item.name)
    const text = item.now && item.use !== "cut" ? `\n${fenced(item.now.text)}` : ""
    return `## ${title}\n\n${item.kind}, ${item.use}: ${item.reason}. Proof ${item.hash}: ${item.proof}.\n${text}`
  })
  const head = `# Artifact ${artifact.artifactId}\n\n${facts.map((fact) => `- ${oneLine(fact)}\n`).join("")}`
  return [head, fenced(JSON.stringify(artifact.request, null, 2), "json"), ...sections].join("\n")
}
