import * as Schema from "effect/Schema"

export const Kind = Schema.Literals(["source", "rule", "manifest", "note", "run"])
export type Kind = typeof Kind.Type

/** First and last line, 1-based and inclusive. */
export const Lines = Schema.Tuple([Schema.Int, Schema.Int])
export type Lines = typeof Lines.Type

/** What an item is known by. Line numbers are no part of it. */
export interface ItemRef {
  /** Relative to the root, with `/`. Empty for a note or a run, which lie in no file. */
  readonly path: string
  /** Unique within the path: a qualified name, with an ordinal when it is missing or repeated. */
  readonly name: string
}

/** An exact run of masked lines. */
export interface Item extends ItemRef {
  readonly kind: Kind
  readonly lines: Lines
  /** The name that a person would call it by, such as `Cart.total`. */
  readonly symbol?: string | undefined
  readonly text: string
  /** Of `text` alone, so that it survives a move. */
  readonly hash: string
}

/** An item as it is stored: where it stood and what it was, without its text. */
export const versionOf = (
  { kind, path, name, symbol, lines, hash }: Item,
  fileHash: string,
): Omit<Item, "text"> & { readonly fileHash: string } => ({ kind, path, name, symbol, lines, hash, fileHash })

export const keyOf = (item: ItemRef): string => `${item.path}\0${item.name}`

/** False for notes and runs. */
export const isInFile = (item: ItemRef): boolean => item.path !== ""
