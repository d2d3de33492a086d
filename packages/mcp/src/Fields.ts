import * as Schema from "effect/Schema"
import type { Annotations } from "./Tool.ts"

/** A field that may be left out, with the words that the model reads about it. */
export const optional = <S extends Schema.Top>(schema: S, description: string): Schema.optionalKey<S["Rebuild"]> =>
  Schema.optionalKey(schema.annotate({ description }))

export const Texts = Schema.Array(Schema.String)

/** What every tool that answers with a pack takes. */
export const handle = {
  cursor: optional(Schema.String, "Last one you see"),
  sessionId: optional(Schema.String, "Only if told to"),
  tokenBudget: optional(Schema.Int, "Default 6000"),
  cwd: optional(Schema.String, "Your worktree"),
}

/** The ledger that these tools write is Solera's own bookkeeping, and no change to the user's world. */
export const READS: Annotations = { readOnlyHint: true, openWorldHint: false }
