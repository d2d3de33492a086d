import { CompileRequest, Field } from "@solera/core/internal"
import * as HttpApiGroup from "effect/http-api/HttpApiGroup"
import * as Schema from "effect/Schema"
import { get, post } from "./Endpoint.ts"
import { Lines, optional, Strings, worktree } from "./Fields.ts"

const counts = {
  sent: Schema.Int,
  omitted: Schema.Int,
  invalidated: Schema.Int,
  tokens: Schema.Int,
  tokensSaved: Schema.Int,
}

const Session = Schema.Struct({
  sessionId: Schema.String,
  /** The start of the first thing that was asked. */
  title: Schema.String,
  turns: Schema.Int,
  updatedAt: Schema.String,
  ...counts,
})

const Turn = Schema.Struct({
  cursor: Schema.String,
  parent: Schema.NullOr(Schema.String),
  createdAt: Schema.String,
  purpose: Schema.Literals(["compile", "search", "read", "prompt", "compaction"]),
  title: Schema.String,
  worktree: Schema.String,
  ...counts,
})

/** What a hook saw the agent do to one file, with a tool of its own. */
const Observed = Schema.Struct({
  /** The cursor of the last turn before it, if there is one. */
  after: Schema.NullOr(Schema.String),
  createdAt: Schema.String,
  action: Schema.Literals(["read", "edit"]),
  path: Schema.String,
  lines: Schema.Array(Lines),
})

const Item = Schema.Struct({
  state: Schema.Literals(["NEW", "CHANGED", "PINNED", "OMIT_UNCHANGED", "RESTORE_AVAILABLE", "INVALIDATE_PREVIOUS"]),
  id: Schema.String,
  kind: optional(Schema.String),
  path: optional(Schema.String),
  lines: optional(Lines),
  symbol: optional(Schema.String),
  text: optional(Schema.String),
  patch: optional(Schema.String),
  moved: optional(Schema.Boolean),
  partial: optional(Schema.Boolean),
  excerpts: optional(Schema.Array(Schema.Struct({ line: Schema.Int, text: Schema.String }))),
  /** It was sent with text, but its file is now gone or ignored. */
  withheld: Schema.Boolean,
  /** For a changed item that was sent whole: from what was held to `text`, as one unified-diff hunk. */
  change: optional(Schema.String),
  reason: Schema.String,
  /** The request's words that its name, path or text has, and how they are written there. */
  matched: optional(Schema.Struct({ words: Strings, spellings: Strings })),
  score: optional(Schema.Finite),
  /** Each ranking signal's share of the score. */
  signals: optional(Schema.Record(Schema.String, Schema.Finite)),
})

const reply = {
  request: Schema.Record(Schema.String, Schema.Unknown),
  branch: Schema.NullOr(Schema.String),
  commit: Schema.NullOr(Schema.String),
  risks: Strings,
  warnings: Strings,
  tokens: Schema.Int,
  items: Schema.Array(Item),
  /** Maps and outlines. Only a trial has them, since they are not stored. */
  summaries: optional(Schema.Array(Schema.Struct({ title: Schema.String, lines: Strings }))),
  /** The block that the model got. */
  text: Schema.String,
}

const { task, tokenBudget } = CompileRequest.fields

export const group = HttpApiGroup.make("sessions").add(
  get("/sessions", {
    summary: "The sessions, latest first",
    input: {
      limit: Schema.optional(Field.whole(1, 10_000)),
      query: Field.optional(Schema.String, "Only those whose id or requests hold each of these words"),
    },
    output: { sessions: Schema.Array(Session), total: Schema.Int },
  }),
  get("/turns", {
    summary: "The turns of one session and what hooks saw between them, oldest first",
    input: { sessionId: Schema.String },
    output: { turns: Schema.Array(Turn), observed: Schema.Array(Observed) },
  }),
  get("/reply", {
    summary: "What the agent got on one turn, and why",
    input: { cursor: Schema.String },
    output: reply,
  }),
  post("/trial", {
    summary: "What an agent that holds nothing would get for a task. Nothing is stored",
    input: { task: Schema.required(task), tokenBudget, worktree },
    output: reply,
  }),
  post("/why", {
    summary: "Why a file is in a task's pack or is not. Without a task, whether any pack can have it",
    input: { path: Field.words(4096), task, tokenBudget, worktree },
    output: { path: Schema.String, sent: Schema.Boolean, reason: Schema.String },
  }),
)
