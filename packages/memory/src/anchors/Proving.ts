import { SoleraError } from "@solera/core"
import { type Item, OpenFiles, type RuleFiles, type Snapshot, type SourceFile, Target } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { hashOf } from "../Hash.ts"
import { besideOf, declared, itemKey, shapeOf } from "./Declaration.ts"
import { type CodeRange, excerptOf, textHashOf } from "./Excerpt.ts"
import { tokenHashOf } from "./formatting/Tokens.ts"
import type { Proof } from "./Proof.ts"
import { filesWith, matchesIn } from "./Tracking.ts"

const MOST_ITEM_KEYS = 40
/** In characters. Unrelated declarations below it, such as two limits of one value, often differ in name alone. */
const SLIGHT = 120

const longest = (items: ReadonlyArray<Item.Item>): ReadonlyArray<Item.Item> =>
  items.toSorted((a, b) => b.text.length - a.text.length).slice(0, 2)

export interface Proved {
  readonly proof: Proof
  readonly text: string
}

export const prove = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  excerpt: CodeRange,
  wholeFile: boolean,
): Effect.fn.Return<Proved, SoleraError> {
  const { file, symbol, items, lines, text } = excerpt
  // An item ends with the blank lines after it, of which its next place may have more or fewer.
  const endings = (item: Item.Item) => ["", "\n", "\n\n"].map((blanks) => hashOf(item.text.trimEnd() + blanks))
  const proof: Proof = {
    path: file.path,
    symbol,
    names: wholeFile || symbol !== undefined ? undefined : items.map(({ name }) => name),
    lines,
    fileHash: file.hash,
    fileTextHash: textHashOf(file),
    excerptHash: hashOf(text),
    tokenHash: tokenHashOf(text, file.outline.language),
    size: text.length,
    shape: shapeOf(text, symbol),
    probes: [...new Set(longest(items).flatMap((item) => [item.hash, ...(wholeFile ? [] : endings(item))]))],
    neighbours: longest(file.items.filter((item) => !items.includes(item))).map(({ hash }) => hash),
    beside: symbol !== undefined && text.length < SLIGHT ? besideOf(excerpt) : undefined,
    twins: [],
    itemKeys: items.slice(0, MOST_ITEM_KEYS).map(itemKey),
  }
  const others = yield* filesWith(snapshot, [...proof.probes, ...proof.neighbours], file.path)
  const twins = [
    ...matchesIn(file, proof).flatMap((twin) => (twin.lines[0] === lines[0] ? [] : `#${twin.symbol ?? ""}`)),
    ...others.filter((other) => matchesIn(other, proof).length > 0).map(({ path }) => path),
  ]
  return { proof: { ...proof, twins }, text }
})

/** The items as a declaration under its qualified name, where they are exactly one. */
function asDeclaration(file: SourceFile, items: ReadonlyArray<Item.Item>, asked: string | undefined): CodeRange {
  const own = items[0]?.symbol
  const qualified = own !== undefined && (asked === undefined || own.endsWith(asked)) ? declared(file, own) : undefined
  const isSame = qualified?.items.length === items.length && qualified.items.at(-1)?.name === items.at(-1)?.name
  if (asked !== undefined) return (isSame ? qualified : declared(file, asked)) ?? excerptOf(file, items, asked)
  const isAlone = file.outline.spans.every(({ name, defines }) => name !== items[0]?.name || defines.length < 2)
  return isSame && isAlone ? qualified : excerptOf(file, items)
}

/** Proves `PATH`, `PATH#SYMBOL` or `PATH:FROM-TO`. */
export const anchor = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  target: string,
): Effect.fn.Return<Proved, SoleraError, RuleFiles> {
  const refusal = (error: SoleraError) =>
    new SoleraError({
      ...error,
      message: `Cannot anchor: ${error.message}`,
      hint: error.hint.replace(/^Read\b/, "Anchor"),
    })
  const found = yield* Effect.mapError(Target.resolve(yield* OpenFiles.make(snapshot), target, "anchored"), refusal)
  const file = yield* snapshot.open(found[0]?.item.path ?? (yield* snapshot.relative(target)))
  if (file === undefined)
    return yield* new SoleraError({ code: "stale", message: `${target} has just been removed.`, hint: "Try again." })
  const names = new Set(found.map(({ item }) => item.name))
  const items = file.items.filter(({ name }) => names.has(name))
  // A file's own name may hold `#` or `:`.
  for (const { index, 0: sign } of target.matchAll(/#(?=.)|:(?=\d+(?:-\d+)?$)/g)) {
    if ((yield* snapshot.relative(target.slice(0, index))) !== file.path) continue
    const asked = sign === "#" ? target.slice(index + 1) : undefined
    return yield* prove(snapshot, asDeclaration(file, items, asked), false)
  }
  return yield* prove(snapshot, excerptOf(file, items), true)
})
