import type { SoleraError } from "@solera/core"
import { type Item, type Snapshot, type SourceFile, type Span, signaturesOf } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { type Edit, type FilePatch, type Located, locate } from "./patch.ts"

/** An item that a diff touches. */
export interface Touched {
  readonly item: Item.Item
  readonly span: Span
  readonly edits: ReadonlyArray<Edit>
  /** Of the names that the item declares, those whose declarations the edits lie in. */
  readonly names: ReadonlyArray<string>
  /** It is unchanged itself, and only adjoins what was removed. */
  readonly isNeighbour: boolean
}

export interface Reviewed {
  readonly patch: FilePatch
  readonly hunks: ReadonlyArray<Located>
  /** The most changed first, except that imports come last. */
  readonly touched: ReadonlyArray<Touched>
}

const indentOf = (text = ""): number => text.search(/\S/)

/** Whether the edits only take away whole declarations from before or after the item. */
const isBeside = ({ lines, text }: Item.Item, edits: ReadonlyArray<Edit>): boolean =>
  edits.length > 2 &&
  edits.every(({ sign, line }) => sign === "-" && (line === lines[0] || line >= lines[1] - 1)) &&
  indentOf(edits[0]?.text) <= indentOf(text.split("\n").find((line) => line.trim() !== ""))

function touchedIn({ items, outline }: SourceFile, all: ReadonlyArray<Edit>): ReadonlyArray<Touched> {
  const telling = all.filter(({ text }) => text.trim() !== "")
  const touched = items.flatMap((item, at) => {
    const span = outline.spans[at]
    const edits = (telling.length > 0 ? telling : all).filter(
      ({ line }) => item.lines[0] <= line && line <= item.lines[1],
    )
    if (span === undefined || edits.length === 0) return []
    const signatures = signaturesOf(span, item)
    const names = edits.flatMap(
      ({ line }) => (signatures.findLast((it) => it.line <= line) ?? signatures[0])?.name ?? [],
    )
    return [{ item, span, edits, names: [...new Set(names)], isNeighbour: isBeside(item, edits) }]
  })
  const weightOf = ({ span, edits, isNeighbour }: Touched): number =>
    span.role === "imports" || isNeighbour ? 0 : edits.length
  return touched.sort((a, b) => weightOf(b) - weightOf(a))
}

/** A patch, laid over its file as that is now. */
export const reviewed = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  patch: FilePatch,
): Effect.fn.Return<Reviewed, SoleraError> {
  const file = yield* snapshot.open(patch.path)
  if (file === undefined) return { patch, hunks: [], touched: [] }
  const lines = file.items.flatMap(({ text }) => text.split("\n")).map((line) => line.trim())
  const hunks = patch.hunks.map((hunk) => locate(hunk, lines))
  return {
    patch,
    hunks,
    touched: touchedIn(
      file,
      hunks.flatMap(({ edits }) => edits),
    ),
  }
})
