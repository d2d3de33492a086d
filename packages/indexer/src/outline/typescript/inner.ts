// The declarations inside others, which the walk in `uses.ts` comes across.
import { ts } from "ts-morph"
import type { Declaration, Inner } from "../Syntax.ts"
import { declarationOf, roleOf } from "./declarations.ts"
import { assignmentOf, bare, dottedName, isDeclaring, propertyName } from "./expressions.ts"
import type { Unit } from "./units.ts"

// Each member of `ts` is a getter, which is too slow to call for every node.
const Kind = ts.SyntaxKind
const { isCallExpression, isObjectLiteralExpression, isStringLiteralLike } = ts

/** Nodes of these kinds may declare something, or hold members. */
export const DECLARING: ReadonlySet<ts.SyntaxKind> = new Set([
  ...[Kind.ClassDeclaration, Kind.ClassExpression, Kind.InterfaceDeclaration, Kind.TypeAliasDeclaration],
  ...[Kind.EnumDeclaration, Kind.ModuleBlock, Kind.FunctionDeclaration, Kind.VariableStatement],
  ...[Kind.ObjectLiteralExpression, Kind.ReturnStatement, Kind.ExportAssignment, Kind.ExpressionStatement],
])

function signaturesIn(type: ts.TypeNode): ReadonlyArray<ts.TypeElement> {
  if (ts.isTypeLiteralNode(type)) return type.members
  return ts.isIntersectionTypeNode(type) || ts.isUnionTypeNode(type) ? type.types.flatMap(signaturesIn) : []
}

function signature(node: ts.TypeElement | ts.EnumMember): Declaration | undefined {
  if (node.name === undefined) return undefined
  const isMethod = ts.isMethodSignature(node) || (ts.isPropertySignature(node) && node.type?.kind === Kind.FunctionType)
  const abstract = ts.isEnumMember(node) ? undefined : isMethod ? "method" : "field"
  return { name: propertyName(node.name), role: "variable", isProperty: true, abstract }
}

/** The object that an expression is, even if it is frozen. */
function objectOf(value: ts.Expression | undefined): ts.ObjectLiteralExpression | undefined {
  const node = value && bare(value)
  if (node === undefined || isObjectLiteralExpression(node)) return node
  return isCallExpression(node) && dottedName(node.expression) === "Object.freeze"
    ? objectOf(node.arguments[0])
    : undefined
}

/** `isNamed` tells whether a name in scope is that of a declaration, and not of a parameter or a local variable. */
export function innerOf(unit: Unit, isNamed: (name: string) => boolean, inner: Array<Inner>) {
  const add = (node: ts.Node, declaration: Declaration | undefined): void => {
    if (declaration?.name)
      inner.push({ declaration, from: unit.offset + node.getStart(unit.file), to: unit.offset + node.end })
  }

  /** `path` leads to an object inside another. What `module.exports` has itself is an export, and no alias. */
  const aliases = (value: ts.Expression | undefined, path = "", isExports = false): void => {
    for (const property of objectOf(value)?.properties ?? []) {
      const given = ts.isPropertyAssignment(property) ? property.initializer : undefined
      const aliasOf = ts.isShorthandPropertyAssignment(property) ? property.name.text : given && dottedName(bare(given))
      const name = property.name ? propertyName(property.name) : ""
      if (!aliasOf || !isNamed(aliasOf.split(".")[0] ?? "")) aliases(given, `${path}${name}.`)
      else if (!isExports)
        add(property, { name: path + name, defines: [name], role: "variable", isProperty: true, aliasOf })
    }
  }

  /** `isTop` is for a statement of the file, which is a block already. */
  return (node: ts.Node, isTop: boolean): void => {
    if (isObjectLiteralExpression(node)) {
      for (const it of node.properties) {
        const isMethod = it.kind === Kind.PropertyAssignment ? roleOf(it.initializer) !== "variable" : "body" in it
        if (isMethod) add(it, declarationOf(it))
      }
    } else if (ts.isExpressionStatement(node)) {
      const [title, body] = !isTop && isCallExpression(node.expression) ? node.expression.arguments : []
      const declared = title && body && isStringLiteralLike(title) ? declarationOf(node) : undefined
      if (declared?.role === "test") add(node, declared)
      const { target = "", value } = (isTop && assignmentOf(node.expression)) || {}
      if (/^(?:module\.)?exports\b/.test(target)) aliases(value, "", target === "module.exports")
    } else if (ts.isVariableStatement(node)) {
      const { declarations } = node.declarationList
      if (isTop) for (const { initializer } of declarations) aliases(initializer)
      else if (declarations[0]?.initializer && isDeclaring(bare(declarations[0].initializer)))
        add(node, declarationOf(node))
    } else if (ts.isReturnStatement(node) || ts.isExportAssignment(node)) aliases(node.expression)
    else if (ts.isModuleBlock(node)) for (const it of node.statements) add(it, declarationOf(it))
    else {
      if (!isTop) add(node, declarationOf(node))
      if (ts.isClassLike(node)) for (const it of node.members) add(it, declarationOf(it))
      else if (ts.isTypeAliasDeclaration(node)) for (const it of signaturesIn(node.type)) add(it, signature(it))
      else if (ts.isInterfaceDeclaration(node) || ts.isEnumDeclaration(node))
        for (const it of node.members) add(it, signature(it))
    }
  }
}
