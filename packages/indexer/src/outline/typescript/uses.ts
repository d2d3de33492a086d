import type { Import } from "@solera/core/internal"
import { ts } from "ts-morph"
import type { Inner, Use } from "../Syntax.ts"
import { declarationOf } from "./declarations.ts"
import { bare, boundNames, isDeclaring, loadedModule } from "./expressions.ts"
import { importOfVariable } from "./imports.ts"
import { DECLARING, innerOf } from "./inner.ts"
import type { Unit } from "./units.ts"

// Each member of `ts` is a getter, which is too slow to call for every node.
const {
  forEachChild,
  isBindingElement,
  isCallExpression,
  isExportDeclaration,
  isFunctionLike,
  isIdentifier,
  isImportDeclaration,
  isImportTypeNode,
  isJsxClosingElement,
  isJsxOpeningLikeElement,
  isLiteralTypeNode,
  isNewExpression,
  isObjectBindingPattern,
  isParameter,
  isPropertyAccessExpression,
  isQualifiedName,
  isShorthandPropertyAssignment,
  isStringLiteral,
  isTypeParameterDeclaration,
  isVariableDeclaration,
} = ts
const { ClassDeclaration, FunctionDeclaration, InterfaceDeclaration, LastToken, ThisKeyword, TypeAliasDeclaration } =
  ts.SyntaxKind
const TYPES: ReadonlySet<ts.SyntaxKind> = new Set([ClassDeclaration, InterfaceDeclaration, TypeAliasDeclaration])

/**
 * Every call, every mention of a name in `known` (what the file imports or declares), the members that are read, the
 * declarations inside others, and the modules that expressions load. It visits each node, so it is the hot loop of a first index.
 */
export function usesOf(units: ReadonlyArray<Unit>, known: ReadonlySet<string>) {
  const inner: Array<Inner> = []
  const uses: Array<Use> = []
  const imports: Array<Import> = []
  /** Parameters and variables of the enclosing functions, which hide the file's own names. */
  const locals: Array<string> = []
  /** The functions that the current statement declares inside itself. */
  const localFunctions = new Set<string>()
  let functionDepth = 0
  let top: ts.Node | undefined
  let declare: ReturnType<typeof innerOf>
  let lineAt: Unit["lineAt"]

  const use = (name: string, node: ts.Node, kind: Use["kind"] = "use"): void => {
    uses.push({ name, line: lineAt(node.end - 1), kind })
  }
  const isKnown = (name: string): boolean => known.has(name) && !locals.includes(name)

  const isNamed = (name: string): boolean => (known.has(name) || localFunctions.has(name)) && !locals.includes(name)

  const member = (owner: ts.Node, name: ts.MemberName, called: boolean): void => {
    if (isIdentifier(owner) && isKnown(owner.text)) use(`${owner.text}.${name.text}`, name, called ? "call" : "use")
    else if (owner.kind === ThisKeyword) use(`this.${name.text}`, name, called ? "call" : "read")
    else {
      if (called || name.text !== "length") use(`.${name.text}`, name, called ? "call" : "read")
      visit(owner)
    }
  }

  const call = (node: ts.CallExpression | ts.NewExpression): void => {
    const callee = node.expression
    const specifier = loadedModule(node)
    if (specifier) imports.push({ specifier, names: [], reexport: false })
    else if (isPropertyAccessExpression(callee)) member(callee.expression, callee.name, true)
    else if (!isIdentifier(callee)) visit(callee)
    else if (!locals.includes(callee.text)) use(callee.text, callee, "call")
    node.typeArguments?.forEach(visit)
    node.arguments?.forEach(visit)
  }

  const destructure = ({ elements }: ts.ObjectBindingPattern, from: ts.Expression | undefined): void => {
    const owner = from && isIdentifier(from) && isKnown(from.text) ? from.text : ""
    for (const { name, propertyName: taken = name, dotDotDotToken } of elements)
      if (isIdentifier(taken) && !dotDotDotToken) use(`${owner}.${taken.text}`, taken, "read")
  }

  const variable = (node: ts.VariableDeclaration | ts.ParameterDeclaration): void => {
    const loaded = isVariableDeclaration(node) ? importOfVariable(node) : undefined
    if (loaded) imports.push(loaded)
    else {
      const isItem = node.initializer !== undefined && isDeclaring(bare(node.initializer))
      if (functionDepth > 0 && isItem && isIdentifier(node.name)) localFunctions.add(node.name.text)
      if (isObjectBindingPattern(node.name)) destructure(node.name, node.initializer)
      if (functionDepth > 0) locals.push(...boundNames(node.name).filter((name) => !isItem || known.has(name)))
      children(node)
    }
  }

  /** All but the name that the node declares. */
  const children = (node: ts.Node): void => {
    const declared = "name" in node ? node.name : undefined
    if (declared === undefined) forEachChild(node, visit)
    else forEachChild(node, (child) => (child === declared && isIdentifier(child) ? undefined : visit(child)))
  }

  const scope = (node: ts.Node): void => {
    const isStatement = node.kind === FunctionDeclaration || TYPES.has(node.kind)
    const own = isStatement && functionDepth > 0 ? declarationOf(node)?.name : undefined
    if (own !== undefined && known.has(own)) locals.push(own)
    else if (own !== undefined) localFunctions.add(own)
    const outer = locals.length
    functionDepth++
    children(node)
    functionDepth--
    locals.length = outer
  }

  const visit = (node: ts.Node): undefined => {
    if (isIdentifier(node)) {
      if (isNamed(node.text)) use(node.text, node, known.has(node.text) ? "use" : "read")
      return
    }
    if (node.kind <= LastToken) return
    if (DECLARING.has(node.kind)) declare(node, node === top)
    if (isCallExpression(node) || isNewExpression(node)) call(node)
    else if (isPropertyAccessExpression(node)) member(node.expression, node.name, false)
    else if (isQualifiedName(node)) member(node.left, node.right, false)
    else if (isVariableDeclaration(node) || isParameter(node)) variable(node)
    else if (isShorthandPropertyAssignment(node)) visit(node.name)
    else if (isBindingElement(node) || isJsxClosingElement(node)) {
      if ("initializer" in node && node.initializer) visit(node.initializer)
    } else if (isJsxOpeningLikeElement(node) && isIdentifier(node.tagName) && /^[a-z]/.test(node.tagName.text)) {
      visit(node.attributes)
    } else if (isTypeParameterDeclaration(node)) {
      children(node)
      locals.push(node.name.text)
    } else if (isFunctionLike(node) || TYPES.has(node.kind)) scope(node)
    else if (isImportTypeNode(node)) {
      const literal = isLiteralTypeNode(node.argument) ? node.argument.literal : undefined
      if (literal && isStringLiteral(literal)) imports.push({ specifier: literal.text, names: [], reexport: false })
    } else if (!isImportDeclaration(node) && !isExportDeclaration(node)) children(node)
  }

  for (const unit of units) {
    lineAt = unit.lineAt
    declare = innerOf(unit, isNamed, inner)
    for (top of unit.statements) {
      visit(top)
      locals.length = 0
      localFunctions.clear()
    }
  }
  return { uses, imports, inner }
}
