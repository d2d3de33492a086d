import { ts } from "ts-morph"

/** Without the parentheses, `await` and type assertions around it. */
export function bare(node: ts.Expression): ts.Expression {
  const wrapped =
    ts.isParenthesizedExpression(node) ||
    ts.isAsExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isAwaitExpression(node)
  return wrapped ? bare(node.expression) : node
}

export const isFunction = (node: ts.Node): node is ts.ArrowFunction | ts.FunctionExpression =>
  ts.isArrowFunction(node) || ts.isFunctionExpression(node)

/** A local variable with such a value is a declaration. */
export const isDeclaring = (node: ts.Node): boolean => isFunction(node) || ts.isClassExpression(node)

/** `a.b.c` as written, or undefined for any other shape of expression. */
export function dottedName(node: ts.Node): string | undefined {
  if (ts.isIdentifier(node)) return node.text
  if (node.kind === ts.SyntaxKind.ThisKeyword) return "this"
  if (!ts.isPropertyAccessExpression(node)) return undefined
  const owner = dottedName(node.expression)
  return owner && `${owner}.${node.name.text}`
}

export function boundNames(name: ts.BindingName): Array<string> {
  if (ts.isIdentifier(name)) return [name.text]
  return name.elements.flatMap((element) => (ts.isBindingElement(element) ? boundNames(element.name) : []))
}

export function propertyName(name: ts.PropertyName): string {
  return ts.isComputedPropertyName(name) ? `[${dottedName(name.expression) ?? ""}]` : name.text
}

/** The module that `require("…")` or `import("…")` loads. */
export function loadedModule(node: ts.Node): string | undefined {
  if (!ts.isCallExpression(node)) return undefined
  const { expression: callee, arguments: given } = node
  const loads = callee.kind === ts.SyntaxKind.ImportKeyword || (ts.isIdentifier(callee) && callee.text === "require")
  return loads && given[0] && ts.isStringLiteralLike(given[0]) ? given[0].text : undefined
}

export function assignmentOf(node: ts.Node): { readonly target: string; readonly value: ts.Expression } | undefined {
  if (!ts.isBinaryExpression(node) || node.operatorToken.kind !== ts.SyntaxKind.EqualsToken) return undefined
  const target = dottedName(node.left)
  const chained = assignmentOf(node.right)
  if (target === "exports" && chained) return chained
  return target === undefined ? undefined : { target, value: chained?.value ?? bare(node.right) }
}

export const hasModifier = (node: ts.Node, kind: ts.SyntaxKind): boolean =>
  ts.canHaveModifiers(node) && ts.getModifiers(node)?.some((modifier) => modifier.kind === kind) === true
