import { ts } from "ts-morph"
import type { Source } from "../Source.ts"
import type { Block, Parser, Syntax } from "../Syntax.ts"
import { declarationOf, namesDeclaredBy } from "./declarations.ts"
import { bare, isFunction } from "./expressions.ts"
import { importOfStatement } from "./imports.ts"
import { type Unit, unitsOf } from "./units.ts"
import { usesOf } from "./uses.ts"

/** A namespace or a test suite up to this many lines is one item. */
const SMALL_GROUP = 25

/** The statements of `(function () { … })()`, which old scripts wrap around a whole file. */
function wrappedStatements(node: ts.Node): ReadonlyArray<ts.Node> | undefined {
  const call = ts.isExpressionStatement(node) ? bare(node.expression) : undefined
  if (call === undefined || !ts.isCallExpression(call) || !isFunction(bare(call.expression))) return undefined
  // A UMD wrapper is handed the module as its last function.
  const body = [call.expression, ...call.arguments].map(bare).findLast(isFunction)?.body
  return body && ts.isBlock(body) ? body.statements : undefined
}

function childrenOf(node: ts.Node): Array<ts.Node> {
  const children: Array<ts.Node> = []
  ts.forEachChild(node, (child) => {
    if (child.end > child.pos && child.kind > ts.SyntaxKind.LastToken) children.push(child)
  })
  return children
}

function blockOf(unit: Unit, node: ts.Node): Block {
  const first = unit.lineAt(node.getStart(unit.file))
  const last = Math.max(first, unit.lineAt(node.end - 1))
  const comment = ts.forEachLeadingCommentRange(unit.file.text, node.pos, (start) => unit.lineAt(start))
  const declaration = declarationOf(node)
  const members = declaration?.members ?? wrappedStatements(node)
  const open = members !== undefined && (declaration?.role === "class" || last - first >= SMALL_GROUP)
  const children = (): Array<Block> => (open ? members : childrenOf(node)).map((child) => blockOf(unit, child))
  return { lead: comment ?? first, first, last, declaration, open, children }
}

export function syntaxOf(source: Source, kind: "TS" | "TSX" | "JS"): Syntax {
  const units = unitsOf(source, ts.ScriptKind[kind])
  const statements = units.flatMap((unit) => unit.statements)
  const stated = statements.flatMap((statement) => importOfStatement(statement) ?? [])
  const exported = new Set(stated.flatMap((it) => (it.specifier ? [] : it.names.map(({ imported }) => imported))))
  const blocks = units
    .flatMap((unit) => unit.statements.filter((it) => !ts.isEmptyStatement(it)).map((it) => blockOf(unit, it)))
    .map((block) =>
      block.declaration && exported.has(block.declaration.name)
        ? { ...block, declaration: { ...block.declaration, exported: true } }
        : block,
    )
  const known = new Set(stated.flatMap((it) => (it.reexport ? [] : it.names.map(({ local }) => local))))
  for (const name of statements.flatMap(namesDeclaredBy)) known.add(name)
  const { uses, imports, inner } = usesOf(units, known)
  return { blocks, inner, uses, imports: [...stated, ...imports] }
}

export const typescript: Parser = (source, cut) => cut(syntaxOf(source, "TS"))
export const tsx: Parser = (source, cut) => cut(syntaxOf(source, "TSX"))
export const javascript: Parser = (source, cut) => cut(syntaxOf(source, "JS"))
