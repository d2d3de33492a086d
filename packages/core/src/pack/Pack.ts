import * as Schema from "effect/Schema"
import { Kind, Lines } from "../worktree/Item.ts"
import { Risk } from "./Risk.ts"
import { Summary } from "./Summary.ts"

export const Excerpt = Schema.Struct({ line: Schema.Int, text: Schema.String })
export type Excerpt = typeof Excerpt.Type

export const PackItem = Schema.Struct({
  state: Schema.Literals(["NEW", "CHANGED", "PINNED", "OMIT_UNCHANGED", "RESTORE_AVAILABLE", "INVALIDATE_PREVIOUS"]),
  /** Also the restore token. `*` stands for all that came before. */
  id: Schema.String,
  kind: Schema.optional(Kind),
  path: Schema.optional(Schema.String),
  lines: Schema.optional(Lines),
  symbol: Schema.optional(Schema.String),
  text: Schema.optional(Schema.String),
  patch: Schema.optional(Schema.String),
  reason: Schema.optional(Schema.String),
  /** A held item whose `path` or `lines` are new. */
  moved: Schema.optional(Schema.Boolean),
  /** Where an earlier pack placed this item, when that was elsewhere. */
  previous: Schema.optional(Schema.Struct({ path: Schema.String, lines: Lines })),
  /** `text` and `lines` are only a part of an item that is larger than the budget. */
  partial: Schema.optional(Schema.Boolean),
  /** Single lines of an offered item, which may be clipped. They are never taken as held. */
  excerpts: Schema.optional(Schema.Array(Excerpt)),
  /** Its `excerpts` are those of a compact exact search, which the text form lists file by file. */
  listed: Schema.optional(Schema.Boolean),
})
export type PackItem = typeof PackItem.Type

export const Pack = Schema.Struct({
  format: Schema.Literal("solera.pack/1"),
  sessionId: Schema.String,
  cursor: Schema.String,
  artifactId: Schema.String,
  branch: Schema.NullOr(Schema.String),
  commit: Schema.NullOr(Schema.String),
  /** Git's name for the linked worktree, when the pack is of one. */
  worktree: Schema.optional(Schema.String),
  risks: Schema.Array(Risk),
  /** The size of the text form. */
  tokens: Schema.Int,
  warnings: Schema.Array(Schema.String),
  items: Schema.Array(PackItem),
  summaries: Schema.optional(Schema.Array(Summary)),
})
export type Pack = typeof Pack.Type

export const isEmpty = ({ items, summaries }: Pack): boolean => items.length === 0 && summaries === undefined
