import { Ledger, Packs, SoleraError } from "@solera/core"
import {
  ClientProfile,
  clipped,
  History,
  oneLine,
  Proofs,
  RuleFiles,
  type Turns,
  Worktrees,
} from "@solera/core/internal"
import type { Notes } from "@solera/memory"
import { Claims, Conflicts, type MemoryServices } from "@solera/memory/internal"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { handle, optional, READS } from "../Fields.ts"
import { type Toolkit, type ToolReply, tool } from "../Tool.ts"
import { records } from "./records.ts"

/** About as much as a pack. */
const MOST_BYTES = 24_000
const RECENT_SESSIONS = 10

/** Keeps a listing within the client's limit, and names the command that shows it whole. */
const fitted = (text: string, command: string): Effect.Effect<ToolReply> =>
  ClientProfile.useSync(({ maxBytes = MOST_BYTES }) => ({
    text: clipped(text, Math.min(maxBytes, MOST_BYTES), `\`solera ${command}\` shows all.`),
  }))

const artifactAt = Effect.fnUntraced(function* (cursor: string | undefined) {
  if (!cursor) {
    return yield* new SoleraError({
      code: "usage",
      message: "No artifact is named.",
      hint: "Give a cursor or an artifactId.",
    })
  }
  return (yield* History.reply(cursor.trim())).pack.artifactId
})

export const metadataOf = ({
  artifactId,
  purpose,
  branch,
  commit,
  risks,
  request,
  items,
}: Proofs.CheckedArtifact): string =>
  [
    `artifact ${artifactId}: ${purpose} on ${branch ?? "no branch"} at ${commit ?? "no commit"}`,
    `asked: ${JSON.stringify(request).slice(0, 500)}`,
    `risks: ${risks.join(", ") || "none"}`,
    ...items.map((item) => {
      const { path, lines } = item.now ?? item
      const place = [path && `${path}:${lines.join("-")}`, item.symbol].filter(Boolean).join(" ") || item.name
      return `${place} (${item.kind}, ${item.use}: ${item.reason}) proof ${item.proof}`
    }),
  ]
    .map((line) => oneLine(line))
    .join("\n")

const getArtifact = tool({
  name: "get_artifact",
  description: "What a turn chose and why, with each proof checked against the files now.",
  input: Schema.Struct({
    artifactId: optional(Schema.String, "The artifact"),
    cursor: optional(Schema.String, "Or the turn that made it"),
    outputMode: optional(Schema.Literals(["metadata", "full"]), "full adds the text that still holds"),
  }),
  annotations: READS,
  run: Effect.fnUntraced(function* ({ artifactId, cursor, outputMode }) {
    const artifact = yield* Proofs.check(artifactId || (yield* artifactAt(cursor)))
    const text = outputMode === "full" ? Proofs.markdown(artifact) : metadataOf(artifact)
    return yield* fitted(text, `artifacts --artifact ${artifact.artifactId}`)
  }),
})

const getRules = tool({
  name: "get_rules",
  description: "The text of the repository's rule files, less what your cursor holds.",
  input: Schema.Struct(handle),
  annotations: READS,
  run: Effect.fnUntraced(function* (request) {
    const worktrees = yield* Worktrees
    const { files } = yield* (request.cwd ? yield* worktrees.at(request.cwd) : worktrees.home).workspace
    const depth = (path: string): number => path.split("/").length
    const targets = [...files.keys()].filter((yield* RuleFiles).isRuleFile).sort((a, b) => depth(a) - depth(b))
    if (targets.length === 0) return { text: "This repository has no rule files." }
    return yield* (yield* Packs).read({ ...request, targets: targets.slice(0, 200) })
  }),
})

const getStaleItems = tool({
  name: "get_stale_items",
  description: "The items that packs have invalidated, latest first.",
  input: Schema.Struct({ sessionId: optional(Schema.String, "Default: the latest sessions") }),
  annotations: READS,
  run: Effect.fnUntraced(function* ({ sessionId }) {
    if (sessionId) yield* History.requireSession(sessionId)
    const sessions = sessionId ? [{ sessionId }] : (yield* (yield* Ledger).sessions).slice(0, RECENT_SESSIONS)
    const found = yield* Effect.forEach(sessions, (one) => History.mentions(one.sessionId, ["INVALIDATE_PREVIOUS"]))
    const lines = found
      .flatMap((mentions) => mentions.toReversed())
      .map(({ id, path, symbol, reason, sessionId }) =>
        oneLine(`${[id, path, symbol].filter(Boolean).join(" ")}: ${reason} (session ${sessionId})`),
      )
    return yield* fitted(lines.join("\n") || "Nothing was invalidated.", "stale")
  }),
})

const getClaims = tool({
  name: "get_claims",
  description: "Facts that can be checked (this excerpt, declaration, dependency, rule or run exists), checked now.",
  input: Schema.Struct({ activeOnly: optional(Schema.Boolean, "Only those that hold here"), cwd: handle.cwd }),
  annotations: READS,
  run: ({ activeOnly: active, cwd }) =>
    Effect.flatMap(Claims.list({ active, cwd }), (claims) => fitted(Claims.asText(claims), "claims")),
})

const getProofs = tool({
  name: "get_proofs",
  description: "The hashes behind claims, and whether each still holds.",
  input: Schema.Struct({
    proofId: optional(Schema.String, "One proof"),
    sourceId: optional(Schema.String, "A path, or the id of an artifact, note or run"),
    cwd: handle.cwd,
  }),
  annotations: READS,
  run: ({ proofId: proof, sourceId: source, cwd }) =>
    Effect.flatMap(Claims.proofs({ proof, source, cwd }), (proofs) => fitted(Claims.proofsAsText(proofs), "proofs")),
})

const getConflicts = tool({
  name: "get_conflicts",
  description: "Rules or notes that seem to oppose each other. Only a person resolves them.",
  input: Schema.Struct({ cwd: handle.cwd }),
  annotations: READS,
  run: (request) => Effect.flatMap(Conflicts.list(request), (found) => fitted(Conflicts.asText(found), "conflicts")),
})

export type InspectServices = Packs | Turns.PackServices | Notes | MemoryServices

/** What lies behind a pack, and tools to record what an agent found. */
export const inspect: Toolkit<InspectServices> = {
  name: "inspect",
  tools: [getArtifact, getRules, getStaleItems, getClaims, getProofs, getConflicts, ...records],
}
