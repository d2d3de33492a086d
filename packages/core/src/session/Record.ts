import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { Purpose } from "../pack/Artifact.ts"
import { Pack, PackItem } from "../pack/Pack.ts"
import { Lines } from "../worktree/Item.ts"
import { Belief } from "./Holdings.ts"

/** What a hook saw the agent do to one file, with a tool of its own. */
export const FileAccess = Schema.Struct({
  action: Schema.Literals(["read", "edit"]),
  path: Schema.String,
  /** The runs of lines that it read or wrote. */
  lines: Schema.Array(Lines),
})
export type FileAccess = typeof FileAccess.Type

/** How an edit changed what the users of a declaration rely on. */
export const DeclarationChange = Schema.Struct({
  path: Schema.String,
  symbol: Schema.String,
  name: Schema.String,
  is: Schema.Literals(["signature", "removed"]),
  /** The least and the most arguments that it took, where they could be counted. Null is any number. */
  arity: Schema.optional(Schema.Tuple([Schema.Int, Schema.NullOr(Schema.Int)])),
  /** What it was renamed to. */
  successor: Schema.optional(Schema.Struct({ symbol: Schema.String })),
})
export type DeclarationChange = typeof DeclarationChange.Type

/** Edits that are still to be commented on. */
export const PendingEdits = Schema.Struct({
  changes: Schema.Array(DeclarationChange),
  /** A short hash of each line that they wrote, with its path. */
  written: Schema.Array(Schema.String),
})
export type PendingEdits = typeof PendingEdits.Type

/** The body of a stored turn. This is a stored format: fields may be added as optional, and nothing else. */
export const TurnRecord = Schema.Struct({
  version: Schema.Literal(1),
  /** The cursor that it went on from; null when it started from nothing. */
  parent: Schema.NullOr(Schema.String),
  machine: Schema.String,
  worktree: Schema.String,
  /** It took account of every turn of the session up to this sequence number. */
  seen: Schema.Number,
  clock: Schema.Number,
  horizon: Schema.Number,
  set: Schema.Array(Belief),
  drop: Schema.Array(Schema.String),
  told: Schema.Array(Schema.String),
  tokens: Schema.Number,
  wipes: Schema.Boolean,
  /** The blob that lists all beliefs. Some turns have one, so that a long session needs no long replay. */
  checkpoint: Schema.optional(Schema.String),
  /** The latest turn on its path that needs no parent: its `seen`, its time, and the number of turns since. */
  base: Schema.Struct({ seen: Schema.Number, at: Schema.Number, depth: Schema.Number }),
  /** Makes it an observation, which delivers nothing. Then `tokens` is the size of what the agent's own tools gave it. */
  observed: Schema.optional(Schema.Array(FileAccess)),
  pending: Schema.optional(PendingEdits),
  /** Makes it a mark of a subagent: one was asked for, with the blob of its task, or one or all are accounted for. */
  subagent: Schema.optional(Schema.Union([Schema.Struct({ task: Schema.String }), Schema.Literals(["one", "all"])])),
  /** Missing for a compaction, which has no pack. */
  pack: Schema.optional(
    Schema.Struct({
      purpose: Purpose,
      /** A hash of what was asked. */
      request: Schema.String,
      /** Blob keys. */
      artifact: Schema.String,
      weighed: Schema.String,
      reply: Schema.String,
      sent: Schema.Number,
      omitted: Schema.Number,
      invalidated: Schema.Number,
      /** Nothing that was asked for is still to come. */
      complete: Schema.Boolean,
      /** What omissions and patches spared. */
      saved: Schema.Number,
    }),
  ),
})
export type TurnRecord = typeof TurnRecord.Type

/** Why an item is in a pack. */
export const Explanation = Schema.Struct({
  reason: Schema.String,
  score: Schema.optional(Schema.Number),
  /** Each ranking signal's share of the score. */
  signals: Schema.optional(Schema.Record(Schema.String, Schema.Number)),
})
export type Explanation = typeof Explanation.Type

/** A pack without what differs on every turn, and with blob keys for texts, so that equal replies are stored once. */
export const ReplyRecord = Schema.Struct({
  branch: Pack.fields.branch,
  commit: Pack.fields.commit,
  risks: Pack.fields.risks,
  warnings: Pack.fields.warnings,
  items: Schema.Array(Schema.Struct({ shown: PackItem, textKey: Schema.optional(Schema.String), why: Explanation })),
})
export type ReplyRecord = typeof ReplyRecord.Type

/** Reads stored JSON. What is damaged, missing or of a later release reads as undefined. */
export const reader = <S extends Schema.Decoder<unknown>>(
  schema: S,
): ((text: string | undefined) => S["Type"] | undefined) => {
  const decode = Schema.decodeUnknownOption(Schema.fromJsonString(schema))
  return (text) => Option.getOrUndefined(decode(text))
}

export const readTurn: (body: string) => TurnRecord | undefined = reader(TurnRecord)
