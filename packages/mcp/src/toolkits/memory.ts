import { SoleraError } from "@solera/core"
import { ClientProfile, checked, oneLine } from "@solera/core/internal"
import { type Author, Notes, type Written } from "@solera/memory"
import { NoteSchemas, NoteText } from "@solera/memory/internal"
import { propertiesOf, RecallRequest, RememberRequest, ShowRequest } from "@solera/memory/internal/requests"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { READS, Texts } from "../Fields.ts"
import { requestTool, type Tool, type Toolkit } from "../Tool.ts"

/** In characters: about what a pack may cost. */
const LONGEST_REPLY = 24_000

/** One tool both writes notes and changes them. */
const RememberInput = Schema.Struct({
  ...RememberRequest.fields,
  properties: Schema.optional(Texts),
  action: Schema.optional(Schema.String),
})

/** With these, a text is kept as the reason. */
const PUTS_AWAY: ReadonlySet<string | undefined> = new Set(["retire", "close", "supersede"])

const usage = (message: string, hint: string): SoleraError => new SoleraError({ code: "usage", message, hint })

/** Whatever a call says, it is an agent that makes it. */
export const agent: Effect.Effect<Author> = ClientProfile.useSync(({ name = "agent" }) => ({
  role: "agent",
  name,
  source: "mcp",
}))

const write = Effect.fnUntraced(function* (
  input: typeof RememberInput.Type,
): Effect.fn.Return<Written, SoleraError, Notes> {
  const notes = yield* Notes
  const author = yield* agent
  const { action, properties, ...request } = input
  if (action === undefined)
    return yield* notes.remember({ ...request, properties: yield* propertiesOf(properties) }, author)
  const { id, text, kind, scope, shared, environmentScope, featureFlags, ...rest } = request
  if (id === undefined) return yield* usage("An action needs a note.", "Give its id and expectedRevision.")
  if ((kind ?? scope ?? (shared || undefined) ?? properties ?? environmentScope ?? featureFlags) !== undefined)
    return yield* usage("An action changes no kind, scope or properties.", "Make two calls.")
  const [verb, ...operands] = action.trim().split(/\s+/)
  if (operands.length > 2) return yield* usage("An action takes at most a name and an id.", "Leave out the rest.")
  // Or the caller would take it that the note now has this text.
  if (text !== undefined && !PUTS_AWAY.has(verb) && text !== (yield* notes.show({ id, cwd: rest.cwd })).text)
    return yield* usage(
      "An action changes no text. Nothing was written.",
      "Leave out the action to correct the note, or the text to keep it.",
    )
  const reason = [rest.reason, PUTS_AWAY.has(verb) && text].filter(Boolean).join("\n") || undefined
  const fields = {
    id,
    action: yield* checked(NoteSchemas.Action, verb),
    target: operands.at(-1),
    name: operands.at(-2),
  }
  return yield* notes.change({ ...rest, ...fields, reason }, author)
})

export const remember: Tool<Notes> = requestTool({
  name: "remember",
  description: "Save a note for later sessions. It goes stale when its anchored code changes.",
  input: RememberInput,
  listed: {
    text: "The note",
    kind: "decision, task, insight, question",
    anchors: "PATH[#SYMBOL]",
    id: "To change",
    expectedRevision: "With id",
    action: "confirm, retire, revive, close, share, supersede ID, link NAME ID",
    cwd: "Worktree",
  },
  annotations: { destructiveHint: false, openWorldHint: false },
  run: (input) => Effect.map(write(input), (written) => ({ text: JSON.stringify(written) })),
})

export const recall: Tool<Notes> = requestTool({
  name: "recall",
  description: "Find saved notes.",
  input: Schema.Struct({ ...RecallRequest.fields, id: Schema.optional(ShowRequest.fields.id) }),
  listed: { query: "Words", id: "One note, with history", all: "Stale too", cwd: "Worktree" },
  annotations: READS,
  run: Effect.fnUntraced(function* ({ id, limit = 10, ...request }) {
    const notes = yield* Notes
    if (id) {
      const note = yield* notes.show({ id, cwd: request.cwd })
      return { text: NoteText.ofNote(note) + NoteText.ofHistory(yield* notes.history(id, request.cwd), note.text) }
    }
    const recalled = yield* notes.recall({ ...request, limit })
    const warnings = recalled.warnings.map((warning) => `warning: ${oneLine(warning)}\n`)
    return { text: warnings.join("") + NoteText.ofRecalled(recalled, "all: true", LONGEST_REPLY) }
  }),
})

export const memory: Toolkit<Notes> = { name: "memory", tools: [remember, recall] }
