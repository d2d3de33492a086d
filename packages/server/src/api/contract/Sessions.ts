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
  reason: Schema.String,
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
  /** The block that the model got. */
  text: Schema.String,
}

const { task, tokenBudget } = CompileRequest.fields

export const group = HttpApiGroup.make("sessions").add(
  get("/sessions", {
    summary: "The sessions, latest first",
    input: { limit: Schema.optional(Field.whole(1, 10_000)) },
    output: { sessions: Schema.Array(Session), total: Schema.Int },
  }),
  get("/turns", {
    summary: "The turns of one session, oldest first",
    input: { sessionId: Schema.String },
    output: { turns: Schema.Array(Turn) },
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
)
