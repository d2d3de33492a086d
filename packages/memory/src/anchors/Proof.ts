import { Item } from "@solera/core/internal"
import * as Schema from "effect/Schema"

const Texts = Schema.Array(Schema.String)

/** A stored anchor. It rests on text alone, so it holds on a fresh index and on another machine. */
export const Proof = Schema.Struct({
  path: Schema.String,
  symbol: Schema.optional(Schema.String),
  /** The names of its items, when it is neither a declaration nor a whole file. */
  names: Schema.optional(Texts),
  lines: Item.Lines,
  fileHash: Schema.String,
  fileTextHash: Schema.optional(Schema.String),
  /** Empty for an anchor that was written by hand into a shared note. */
  excerptHash: Schema.String,
  /** Of the excerpt without its formatting. Release 0.1.0 stored none. */
  tokenHash: Schema.optional(Schema.String),
  /** Characters in the excerpt. */
  size: Schema.Int,
  shape: Schema.String,
  /** Item hashes that lead to it in another file: its own, and those of its neighbours. */
  probes: Texts,
  neighbours: Texts,
  /** The names before and after a declaration that is too slight to be known by its text alone. */
  beside: Schema.optional(Texts),
  /** Where equal code stood already, which is no place that it has moved to: a path, or `#SYMBOL` in its own file. */
  twins: Texts,
  itemKeys: Texts,
})
export type Proof = typeof Proof.Type

export const isWholeFile = (proof: Proof): boolean => proof.symbol === undefined && proof.names === undefined

/** As a user writes it. */
export const targetOf = (proof: Pick<Proof, "path" | "symbol" | "names" | "lines">): string =>
  proof.symbol !== undefined
    ? `${proof.path}#${proof.symbol}`
    : proof.names === undefined
      ? proof.path
      : `${proof.path}:${proof.lines.join("-")}`
