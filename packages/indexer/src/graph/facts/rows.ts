// The graph as rows for a database: each file's nodes, and the edges that leave them.
import type { Declaration, Symbols } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { memo } from "../../basics/memo.ts"
import { fileOf } from "../../basics/paths.ts"
import { isTest } from "../../basics/purpose.ts"
import { kindOf, kindOfLanguage } from "../../outline/index.ts"
import type { Found } from "../Codebase.ts"
import type { CodeGraph } from "../graph.ts"
import type { Mention } from "../mentions.ts"
import { idOf, type Vertex } from "../service/nodes.ts"
import type { Heritage } from "./heritage.ts"
import { usesIn } from "./uses.ts"

export interface NodeRef {
  readonly label: "File" | "Symbol" | "Section"
  readonly id: string
}

export interface NodeRow extends NodeRef {
  readonly properties: Readonly<Record<string, string | number | boolean>>
}

export interface EdgeRow {
  readonly type: "CONTAINS" | "IMPORTS" | "CALLS" | "USES" | "IMPLEMENTS" | "TESTS" | "MENTIONS"
  readonly from: NodeRef
  readonly to: NodeRef
  readonly guessed: boolean
}

const LABELS: Partial<Record<Declaration["role"], NodeRef["label"]>> = {
  function: "Symbol",
  class: "Symbol",
  member: "Symbol",
  type: "Symbol",
  variable: "Symbol",
  test: "Symbol",
  section: "Section",
}

export const isDocument = (path: string): boolean => kindOf(path) === "document"

const labelOf = (declaration: Declaration | undefined) =>
  declaration?.symbol === undefined ? undefined : LABELS[declaration.role]

/** What is neither a symbol nor a section, such as a statement at the top level, counts as its file. */
export function refOf(vertex: Vertex): NodeRef {
  const label = labelOf(vertex.declaration)
  return label ? { label, id: idOf(vertex) } : { label: "File", id: vertex.path }
}

export const nodesIn = Effect.fnUntraced(function* ({ codebase }: CodeGraph, path: string) {
  const { declarations, lineCount } = yield* codebase.symbols(path)
  const language = yield* codebase.languages.of(path)
  const test = kindOfLanguage(language) === "code" && isTest(path)
  const inner = declarations.filter(labelOf).map((declaration): NodeRow => {
    const { symbol = "", name, role, lines, exported, isLocal } = declaration
    return {
      ...refOf({ path, declaration }),
      properties: {
        // A test or a section has only a title.
        name: name || (role === "section" ? symbol : (symbol.split(" > ").at(-1) ?? "")),
        qualified_name: symbol,
        kind: role,
        path,
        line: lines[0],
        end_line: lines[1],
        exported,
        local: isLocal && role !== "test",
        test: test || role === "test",
      },
    }
  })
  const file: NodeRow = {
    ...refOf({ path }),
    properties: { name: fileOf(path), path, language, lines: lineCount, test },
  }
  return [file, ...inner]
})

/** A member lies in the last declaration of its owner's name before it, or else in any, as a method does in Go. */
function containment(path: string, { declarations }: Symbols): Array<readonly [Vertex, Vertex]> {
  const nodes = declarations.filter(labelOf)
  const owners = new Map(nodes.toReversed().map((it) => [it.symbol, it]))
  return nodes.map((declaration) => {
    const { symbol = "", role, owner } = declaration
    const around = role === "test" && symbol.includes(" > ") ? symbol.slice(0, symbol.lastIndexOf(" > ")) : owner
    const outer = role === "section" ? undefined : owners.get(around)
    owners.set(symbol, declaration)
    return [
      { path, declaration: outer === declaration ? undefined : outer },
      { path, declaration },
    ]
  })
}

const isSymbol = ({ declaration }: Vertex): boolean => labelOf(declaration) === "Symbol"

/** Two nodes have one edge of a type, and a sure one outweighs a guess. */
function makeEdges() {
  const refs = new Map<Declaration | string, NodeRef>()
  const ref = (vertex: Vertex): NodeRef =>
    memo(refs, (labelOf(vertex.declaration) && vertex.declaration) ?? vertex.path, () => refOf(vertex))
  const leaving = new Map<NodeRef, Map<NodeRef, Array<EdgeRow>>>()
  return {
    add(type: EdgeRow["type"], source: Vertex, target: Vertex, guessed: boolean): void {
      const [from, to] = [ref(source), ref(target)]
      const between = memo(
        memo(leaving, from, () => new Map()),
        to,
        () => [],
      )
      const at = between.findIndex((it) => it.type === type)
      if (at < 0 || !guessed) between[at < 0 ? between.length : at] = { type, from, to, guessed }
    },
    all: (): Array<EdgeRow> => [...leaving.values()].flatMap((it) => [...it.values()].flat()),
  }
}

export function heritageEdges(path: string, { edges }: Heritage): Array<EdgeRow> {
  const { add, all } = makeEdges()
  for (const [declaration, to] of edges)
    if (isSymbol({ path, declaration }) && isSymbol(to)) add("IMPLEMENTS", { path, declaration }, to, false)
  return all()
}

export const edgesFrom = Effect.fnUntraced(function* (
  graph: CodeGraph,
  path: string,
  mentions: Found<ReadonlyArray<Mention>>,
) {
  const { add, all } = makeEdges()
  for (const [outer, inner] of containment(path, yield* graph.codebase.symbols(path)))
    add("CONTAINS", outer, inner, false)
  for (const { from, to, guessed } of isDocument(path) ? yield* mentions : []) add("MENTIONS", from, to, guessed)
  if ((yield* graph.codebase.languages.familyOf(path)) === undefined) return all()

  for (const file of yield* graph.imports(path)) add("IMPORTS", { path }, file, file.guessed)
  for (const file of isTest(path) ? yield* graph.subjects(path) : []) add("TESTS", { path }, file, file.guessed)
  const isTested = new Map<string, boolean>()
  for (const { from, to, isCall } of yield* usesIn(graph, path)) {
    if (!isSymbol(to)) continue
    add(isCall ? "CALLS" : "USES", from, to, to.guessed)
    if (isCall && from.declaration.role === "test" && isSymbol(from) && memo(isTested, to.path, () => !isTest(to.path)))
      add("TESTS", from, to, to.guessed)
  }
  return all()
})
