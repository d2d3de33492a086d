import { Handle } from "@solera/core/internal"
import * as Schema from "effect/Schema"
import type { Annotations } from "./Tool.ts"

/** A field that may be left out, with the words that the model reads about it. */
export const optional = <S extends Schema.Top>(schema: S, description: string): Schema.optionalKey<S["Rebuild"]> =>
  Schema.optionalKey(schema.annotate({ description }))

export const Texts = Schema.Array(Schema.String)

/** What the model reads about a handle. The default tools list only these two. */
export const HANDLE = { cursor: "Last one you see", cwd: "Your worktree" }

/** For a tool that lists all of it. */
export const handle = {
  cursor: Handle.fields.cursor.annotate({ description: HANDLE.cursor }),
  sessionId: Handle.fields.sessionId.annotate({ description: "Only if told to" }),
  tokenBudget: Handle.fields.tokenBudget.annotate({ description: "Else up to 6000" }),
  cwd: Handle.fields.cwd.annotate({ description: HANDLE.cwd }),
}

/** The ledger that these tools write is Solera's own bookkeeping, and no change to the user's world. */
export const READS: Annotations = { readOnlyHint: true, openWorldHint: false }
