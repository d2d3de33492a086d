import { SoleraError } from "@solera/core"
import { ClientProfile, checked, oneLine } from "@solera/core/internal"
import { type Author, Notes, type Written } from "@solera/memory"
import { NoteSchemas, NoteText, propertiesOf } from "@solera/memory/internal"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { optional, READS, Texts } from "../Fields.ts"
import { type Tool, type Toolkit, tool } from "../Tool.ts"

/** In characters: about what a pack may cost. */
const LONGEST_REPLY = 24_000

const Text = Schema.String
const cwd = optional(Text, "Worktree")

const RememberInput = Schema.Struct({
  text: optional(Text, "The note"),
  kind: optional(Text, "decision, task, insight, question"),
  anchors: optional(Texts, "PATH[#SYMBOL]"),
  scope: optional(Text, "repo, branch"),
  properties: optional(Texts, "name=value"),
  id: optional(Text, "To change"),
  expectedRevision: optional(Schema.Int, "With id"),
  action: optional(Text, "confirm, retire, revive, close, supersede ID, link NAME ID"),
  operationId: optional(Text, "Retry key"),
  cwd,
})

const Scope = Schema.UndefinedOr(Schema.Literals(["repo", "branch"]))

/** With these, a text is kept as the reason. */
const PUTS_AWAY: ReadonlySet<string | undefined> = new Set(["retire", "close", "supersede"])

const usage = (message: string, hint: string): SoleraError => new SoleraError({ code: "usage", message, hint })

/** Some models fill in every field. An empty list of anchors must not cut a note loose from its code. */
const given = <A extends { readonly length: number }>(value: A | undefined): A | undefined =>
  value?.length ? value : undefined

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
  const [action, text, kind, scope, id] = [input.action, input.text, input.kind, input.scope, input.id].map(given)
  const properties = given(input.properties)
  const { expectedRevision, cwd } = input
  const guarded = { expectedRevision, cwd, anchors: given(input.anchors), operationId: given(input.operationId) }
  if (action === undefined) {
    const fields = { id, text, kind, scope: yield* checked(Scope, scope), properties: yield* propertiesOf(properties) }
    return yield* notes.remember({ ...fields, ...guarded }, author)
  }
  if (id === undefined) return yield* usage("An action needs a note.", "Give its id and expectedRevision.")
  if ((kind ?? scope ?? properties) !== undefined)
    return yield* usage("An action changes no kind, scope or properties.", "Make two calls.")
  const [verb, ...operands] = action.trim().split(/\s+/)
  if (operands.length > 2) return yield* usage("An action takes at most a name and an id.", "Leave out the rest.")
  // Or the caller would take it that the note now has this text.
  if (text !== undefined && !PUTS_AWAY.has(verb) && text !== (yield* notes.show({ id, cwd })).text)
    return yield* usage(
      "An action changes no text. Nothing was written.",
      "Leave out the action to correct the note, or the text to keep it.",
    )
  const fields = {
    id,
    action: yield* checked(NoteSchemas.Action, verb),
    target: operands.at(-1),
    name: operands.at(-2),
  }
  return yield* notes.change({ ...fields, reason: PUTS_AWAY.has(verb) ? text : undefined, ...guarded }, author)
})

export const remember: Tool<Notes> = tool({
  name: "remember",
  description: "Save a note for later sessions. It goes stale when its anchored code changes.",
  input: RememberInput,
  unlisted: ["scope", "properties", "operationId"],
  annotations: { destructiveHint: false, openWorldHint: false },
  run: (input) => Effect.map(write(input), (written) => ({ text: JSON.stringify(written) })),
})

export const recall: Tool<Notes> = tool({
  name: "recall",
  description: "Find saved notes.",
  input: Schema.Struct({
    query: optional(Text, "Words"),
    id: optional(Text, "One note, with history"),
    all: optional(Schema.Boolean, "Stale too"),
    limit: optional(Schema.Int, "Default 10"),
    cwd,
  }),
  unlisted: ["limit"],
  annotations: READS,
  run: Effect.fnUntraced(function* ({ id, limit = 10, ...request }) {
    const notes = yield* Notes
    if (id) {
      const note = yield* notes.show({ id, cwd: request.cwd })
      return { text: NoteText.ofNote(note) + NoteText.ofHistory(yield* notes.history(id), note.text) }
    }
    const recalled = yield* notes.recall({ ...request, limit })
    const warnings = recalled.warnings.map((warning) => `warning: ${oneLine(warning)}\n`)
    return { text: warnings.join("") + NoteText.ofRecalled(recalled, "all: true", LONGEST_REPLY) }
  }),
})

export const memory: Toolkit<Notes> = { name: "memory", tools: [remember, recall] }
