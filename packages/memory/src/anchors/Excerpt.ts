import type { Item, SourceFile } from "@solera/core/internal"
import * as Schema from "effect/Schema"
import { collection } from "../Collection.ts"
import { hashOf } from "../Hash.ts"

/** Some lines of one file, as they are now. */
export interface CodeRange {
  readonly file: SourceFile
  readonly symbol?: string | undefined
  /** Those that the lines lie in. */
  readonly items: ReadonlyArray<Item.Item>
  readonly lines: Item.Lines
  /** Without blank lines at its end, which come and go with whatever follows it. */
  readonly text: string
}

/** Anchored texts by their hash, kept to show the change that made a note stale. */
export const excerpts = collection("excerpt", Schema.Struct({ version: Schema.Literal(1), text: Schema.String }))

const textOf = (items: ReadonlyArray<Item.Item>): string => items.map((item) => item.text).join("\n")

const lineCount = (text: string): number => text.trimEnd().split("\n").length

export function excerptOf(file: SourceFile, items: ReadonlyArray<Item.Item>, symbol?: string): CodeRange {
  const last = items.at(-1)
  const end = last === undefined ? 1 : last.lines[0] + lineCount(last.text) - 1
  return { file, symbol, items, text: textOf(items).trimEnd(), lines: [items[0]?.lines[0] ?? 1, end] }
}

export function excerptAt(file: SourceFile, [from, to]: Item.Lines, symbol?: string): CodeRange {
  const items = file.items.filter(({ lines }) => lines[0] <= to && from <= lines[1])
  const first = items[0]?.lines[0] ?? from
  const rows = textOf(items)
    .split("\n")
    .slice(from - first, to - first + 1)
  const text = rows.join("\n").trimEnd()
  return { file, symbol, items, text, lines: [from, from + lineCount(text) - 1] }
}

const textHashes = new WeakMap<SourceFile, string>()

/** Unlike `SourceFile.hash`, it is the same in every release. */
export function textHashOf(file: SourceFile): string {
  const hash = textHashes.get(file) ?? hashOf(textOf(file.items))
  textHashes.set(file, hash)
  return hash
}
