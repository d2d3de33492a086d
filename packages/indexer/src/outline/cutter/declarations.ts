import type { Role, Span } from "@solera/core/internal"
import type { Source } from "../Source.ts"
import type { Use } from "../Syntax.ts"
import { FLAGS, KINDS, type StoredSymbols } from "../symbols.ts"
import { type Definition, type Owner, symbolOf } from "./pieces.ts"

type Row = [...StoredSymbols["declarations"][number]]

export interface Cut {
  readonly source: Source
  readonly spans: ReadonlyArray<Span>
  /** For each line, the place of its span. */
  readonly spanAt: Int32Array
  /** The name of the item that a declaration opens. */
  readonly opened: ReadonlyMap<Owner, string>
  /** Gives a name that no item has. */
  readonly unique: (name: string) => string
}

/** Overloads, and a getter with its setter, are one declaration where they stand together. */
export const isOverload = (before: Owner, owner: Owner): boolean =>
  owner !== before &&
  owner.symbol === before.symbol &&
  owner.parent === before.parent &&
  owner.role === before.role &&
  (owner.role === "function" || owner.role === "member")

const HOLDS_LOCALS: ReadonlySet<Role | undefined> = new Set(["function", "member", "test", "variable"])
const NO_CODE = /^\s*(?:$|\/?\*|\/\/|[#@[])/

function flagsOf({ owner, declaration, shares = 0 }: Definition): number {
  const isLocal = !declaration.isProperty && HOLDS_LOCALS.has(owner.parent?.role)
  const visibility = isLocal ? FLAGS.local : owner.exported ? FLAGS.exported : 0
  return shares | visibility | (declaration.abstract ? FLAGS.abstract : 0)
}

function isNextTo(source: Source, last: number, first: number): boolean {
  let line = last + 1
  while (line < first && NO_CODE.test(source.line(line))) line++
  return line >= first && first >= last
}

function declared(definitions: ReadonlyArray<Definition>, { source, opened, unique }: Cut): Array<Row> {
  const rows: Array<Row> = []
  const latest = new Map<Owner | undefined, Row>()
  const add = (definition: Definition, owner: Owner, name: string): void => {
    const { lines, declaration } = definition
    const symbol = symbolOf(owner) ?? name
    const role = declaration.abstract === "method" ? "member" : owner.role
    const before = latest.get(owner.parent)
    const isCallable = role === "function" || role === "member"
    if (before && isCallable && before[2] === role && (before[6] ?? before[0]) === symbol)
      if (isNextTo(source, before[4], lines[0])) {
        before[4] = lines[1]
        before[5] &= flagsOf(definition) | ~(FLAGS.abstract | FLAGS.sharesAll)
        return
      }
    const row: Row = [opened.get(owner) ?? unique(symbol), name, role, ...lines, flagsOf(definition)]
    if (row[0] !== symbol || declaration.aliasOf) row.push(symbol)
    if (declaration.aliasOf) row.push(declaration.aliasOf)
    rows.push(row)
    latest.set(owner.parent, row)
  }
  for (const definition of definitions) {
    const { owner, names, others } = definition
    // Keys and dependencies are data, and define nothing that code can name.
    add(definition, owner, owner.role === "key" || owner.role === "dependency" ? "" : (names[0] ?? ""))
    // The methods of `export default { … }` come as its members.
    if (names[0] !== "default") for (const [at, other] of others.entries()) add(definition, other, names[at + 1] ?? "")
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
  for (const row of declarations) if (row[5] < FLAGS.sharesFirst) isDeclared.fill(1, row[3], row[4] + 1)

  const loose = new Set(cut.spans.filter(({ symbol }) => symbol === undefined))
  const byKind = {
    use: new Map<string, Array<number>>(),
    call: new Map<string, Array<number>>(),
    read: new Map<string, Array<number>>(),
  }
  const references: Array<StoredSymbols["references"][number]> = []
  for (const { name, line, kind = "use" } of uses) {
    const span = cut.spans[cut.spanAt[line] ?? -1]
    if (span === undefined || span.role === "imports") continue
    if (!isDeclared[line]) loose.add(span)
    const ofKind = byKind[kind]
    const lines = ofKind.get(name)
    if (lines === undefined) {
      const fresh = [line]
      ofKind.set(name, fresh)
      references.push([name, KINDS.indexOf(kind), fresh])
    } else if (lines.at(-1) !== line) lines.push(line)
  }
  for (const { name, symbol, role, lines } of loose) {
    const [id, own] = symbol === undefined ? [name, role] : [cut.unique("(statements)"), "statements" as const]
    declarations.push([id, "", own, ...lines, 0, null])
  }
  return { declarations: declarations.sort((a, b) => a[3] - b[3]), references }
}
