import { Packs, type Reply, type Repository, type SoleraError } from "@solera/core"
import { ClientProfile, clipped, Proofs, TaskType } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { handle, optional, READS, Texts } from "../Fields.ts"
import { type Tool, type Toolkit, type ToolReply, tool } from "../Tool.ts"
import { status } from "./context.ts"
import { FlagValues, flagsOf, named } from "./grape-scope.ts"
import { type InspectServices, inspect, metadataOf } from "./inspect.ts"

/** The most that the lines of `withIds` can take: a session id has at most 200 characters. */
const IDS = { bytes: 1000, tokens: 100 }

/** Of a client's limit, this much is kept for the artifact that `outputMode: "full"` adds. */
const ARTIFACT_BYTES = 2000

const OutputMode = Schema.Literals(["agent_pack", "full"])

/** It comes on top of the budget, as in Grape, in the room that the client's limit leaves. */
const artifactOf = Effect.fnUntraced(function* (artifactId: string, room: number) {
  const listing = yield* Effect.match(Proofs.check(artifactId), {
    onSuccess: metadataOf,
    onFailure: () => "The artifact was not stored, so it cannot be listed.",
  })
  const rest = "Text that you hold is not sent again. grape_get_artifact with outputMode full has it."
  return clipped(`\n${rest}\n${listing}\n`, room, "grape_get_artifact has more.")
})

/** Grape's other tools take these two ids, which a pack's text leaves out. The pack makes room for them. */
const withIds = Effect.fnUntraced(function* <R>(
  turn: (tokenBudget: number | undefined) => Effect.Effect<Reply, SoleraError, R>,
  tokenBudget: number | undefined,
  mode?: typeof OutputMode.Type,
): Effect.fn.Return<ToolReply, SoleraError, R | InspectServices> {
  const reader = yield* ClientProfile
  const reserved = IDS.bytes + (mode === "full" ? ARTIFACT_BYTES : 0)
  const smaller = { ...reader, maxBytes: reader.maxBytes && reader.maxBytes - reserved }
  const budget = tokenBudget !== undefined && tokenBudget > IDS.tokens ? tokenBudget - IDS.tokens : tokenBudget
  const { pack, text, confirm } = yield* turn(budget).pipe(
    // A refusal names the budget that the pack needs, so that budget must do, though the ids then come on top.
    Effect.catchIf(
      ({ code }) => code === "unsafe" && budget !== tokenBudget,
      () => turn(tokenBudget),
    ),
    Effect.provideService(ClientProfile, smaller),
  )
  const offers = pack.items.some(({ state }) => state === "RESTORE_AVAILABLE")
  const how = offers ? "To restore one, pass its PATH:FROM-TO to grape_get_omitted_item as restoreToken.\n" : ""
  const exact = mode === "agent_pack" ? "Items are exact text, never previews.\n" : ""
  const reply = `sessionId: ${pack.sessionId}\nartifactId: ${pack.artifactId}\n${text}${how}${exact}`
  const room = (reader.maxBytes ?? Infinity) - Buffer.byteLength(reply)
  return { text: mode === "full" ? reply + (yield* artifactOf(pack.artifactId, room)) : reply, confirm }
})

const getContext = tool({
  name: "grape_get_context",
  description: "The exact code, tests and rules for a task. In a session, only what is new, changed or no longer true.",
  input: Schema.Struct({
    query: Schema.String.annotate({ description: "The task, with any error text" }),
    ...handle,
    sessionId: optional(Schema.String, "A session that you alone use"),
    agentSessionId: optional(Schema.String, "Or your own id for this conversation"),
    agentName: optional(Schema.String, "Keeps apart agents with one agentSessionId"),
    taskType: optional(TaskType, "Kind of work"),
    files: optional(Texts, "Paths involved"),
    symbols: optional(Texts, "Names involved"),
    tests: optional(Texts, "Test paths or titles"),
    environmentScope: optional(Schema.String, "local, test, ci, staging, production or unknown"),
    featureFlags: optional(FlagValues, "Values by name"),
    resetSession: optional(Schema.Boolean, "Send everything again"),
    outputMode: optional(OutputMode, "full adds the artifact: what was chosen, and why"),
  }),
  annotations: READS,
  run: ({ query, sessionId, agentSessionId, agentName, featureFlags, environmentScope, outputMode, ...rest }) =>
    withIds(
      (tokenBudget) =>
        Packs.use((packs) =>
          packs.compile({
            ...rest,
            task: query,
            tokenBudget,
            sessionId: sessionId || (agentSessionId && [agentName, agentSessionId].filter(Boolean).join(":")),
            environmentScope: named(environmentScope),
            featureFlags: featureFlags && flagsOf(featureFlags),
          }),
        ),
      rest.tokenBudget,
      outputMode,
    ),
})

const getOmittedItem = tool({
  name: "grape_get_omitted_item",
  description: "The text of an item that a pack left out.",
  input: Schema.Struct({
    restoreToken: Schema.String.annotate({ description: "The item's PATH:FROM-TO, or its id" }),
    ...handle,
    sessionId: optional(Schema.String, "The session that offered it"),
  }),
  annotations: READS,
  run: ({ restoreToken, ...rest }) =>
    withIds(
      (tokenBudget) => Packs.use((packs) => packs.read({ ...rest, tokenBudget, restore: [restoreToken] })),
      rest.tokenBudget,
    ),
})

/** Its schema is made only when it is listed, so it is not copied. */
const renamed = <R>(original: Tool<R>, name: string): Tool<R> => ({
  name,
  description: original.description,
  get inputSchema() {
    return original.inputSchema
  },
  annotations: original.annotations,
  call: original.call,
})

/** Grape's fourteen tools, with their arguments, for agents whose instructions name them. */
export const grape: Toolkit<InspectServices | Repository> = {
  name: "grape",
  tools: [
    getContext,
    getOmittedItem,
    renamed(status, "grape_get_status"),
    ...inspect.tools.map((one) => renamed(one, `grape_${one.name}`)),
  ],
}
