import type { Span } from "@solera/core/internal"
import type { Use } from "../Syntax.ts"
import type { StoredSymbols } from "../symbols.ts"
import { type Definition, type Owner, symbolOf } from "./pieces.ts"

type Row = [...StoredSymbols["declarations"][number]]

export interface Cut {
  readonly spans: ReadonlyArray<Span>
  /** For each line, the place of its span. */
  readonly spanAt: Int32Array
  /** The name of the item that a declaration opens. */
  readonly opened: ReadonlyMap<Owner, string>
  /** Gives a name that no item has. */
  readonly unique: (name: string) => string
}

/** Overloads, and a getter with its setter, are one declaration. */
export const isOverload = (before: Owner, owner: Owner): boolean =>
  owner !== before &&
  owner.symbol === before.symbol &&
  owner.parent === before.parent &&
  owner.role === before.role &&
  (owner.role === "function" || owner.role === "member")

function declared(definitions: ReadonlyArray<Definition>, { opened, unique }: Cut): Array<Row> {
  const rows: Array<Row> = []
  let before: { readonly owner: Owner; readonly row: Row } | undefined
  const add = (owner: Owner, name: string, [first, last]: Definition["lines"], id?: string): Row => {
    const symbol = symbolOf(owner) ?? name
    const row: Row = [id ?? unique(symbol), name, owner.role, first, last, owner.exported ? 1 : 0]
    if (row[0] !== symbol) row.push(symbol)
    rows.push(row)
    return row
  }
  for (const { owner, names, lines, others } of definitions) {
    if (before && isOverload(before.owner, owner)) before.row[4] = lines[1]
    else {
      // Keys and dependencies are data, and define nothing that code can name.
      const name = owner.role === "key" || owner.role === "dependency" ? "" : (names[0] ?? "")
      before = { owner, row: add(owner, name, lines, opened.get(owner)) }
      for (const [at, other] of others.entries()) add(other, names[at + 1] ?? "", lines)
    }
  }
  return rows
}

/** The declarations and references of a text. Lines outside every declaration are known by their item. */
export function symbolsOf(
  definitions: ReadonlyArray<Definition>,
  uses: ReadonlyArray<Use>,
  cut: Cut,
): Pick<StoredSymbols, "declarations" | "references"> {
  const declarations = declared(definitions, cut)
  const isDeclared = new Uint8Array(cut.spanAt.length)
  for (const row of declarations) isDeclared.fill(1, row[3], row[4] + 1)

  const loose = new Set(cut.spans.filter(({ symbol }) => symbol === undefined))
  const [calls, others] = [new Map<string, Array<number>>(), new Map<string, Array<number>>()]
  const references: Array<StoredSymbols["references"][number]> = []
  for (const { name, line, isCall } of uses) {
    const span = cut.spans[cut.spanAt[line] ?? -1]
    if (span === undefined || span.role === "imports") continue
    if (!isDeclared[line]) loose.add(span)
    const ofKind = isCall ? calls : others
    const lines = ofKind.get(name)
    if (lines === undefined) {
      const fresh = [line]
      ofKind.set(name, fresh)
      references.push([name, isCall ? 1 : 0, fresh])
    } else if (lines.at(-1) !== line) lines.push(line)
  }
  for (const { name, symbol, role, lines } of loose) {
    const [id, own] = symbol === undefined ? [name, role] : [cut.unique("(statements)"), "statements" as const]
    declarations.push([id, "", own, ...lines, 0, null])
  }
  return { declarations: declarations.sort((a, b) => a[3] - b[3]), references }
}
