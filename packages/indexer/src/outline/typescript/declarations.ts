import type { Role } from "@solera/core/internal"
import { ts } from "ts-morph"
import type { Declaration } from "../Syntax.ts"
import {
  assignmentOf,
  bare,
  boundNames,
  dottedName,
  hasModifier,
  isFunction,
  loadedModule,
  propertyName,
} from "./expressions.ts"

export interface Declared extends Declaration {
  /** Of a class, a namespace or a test suite. */
  readonly members?: ReadonlyArray<ts.Node> | undefined
}

const IMPORTS: Declared = { name: "", role: "imports" }
const TEST = /^(?:[fx]?(?:describe|it|test)|suite|context|specify|bench|Deno\.test|t\.test)(?:\.|$)/
const MOST_TITLE_LENGTH = 60

export function roleOf(value: ts.Expression | undefined): Role {
  const node = value && bare(value)
  if (node === undefined) return "variable"
  if (ts.isClassExpression(node)) return "class"
  const wrapsFunction = ts.isCallExpression(node) && node.arguments.some((it) => isFunction(it) && ts.isBlock(it.body))
  return isFunction(node) || wrapsFunction ? "function" : "variable"
}

/** A class with nothing but fields and a constructor reads best whole. */
function membersOf(node: ts.Node | undefined): ReadonlyArray<ts.Node> | undefined {
  if (node === undefined || !ts.isClassLike(node)) return undefined
  const isMethod = (member: ts.ClassElement): boolean =>
    ts.isMethodDeclaration(member) ||
    ts.isAccessor(member) ||
    (ts.isPropertyDeclaration(member) && roleOf(member.initializer) === "function")
  return node.members.some(isMethod) ? node.members : undefined
}

const valued = (name: string, value: ts.Expression | undefined): Declared => ({
  name,
  role: roleOf(value),
  members: membersOf(value && bare(value)),
})

function isLoaded(value: ts.Expression | undefined): boolean {
  const node = value && bare(value)
  if (node === undefined) return false
  return loadedModule(ts.isPropertyAccessExpression(node) ? node.expression : node) !== undefined
}

function variables({ declarations }: ts.VariableDeclarationList): Declared | undefined {
  if (declarations.every(({ initializer }) => isLoaded(initializer))) return IMPORTS
  const defines = declarations.flatMap(({ name }) => boundNames(name))
  return defines[0] === undefined ? undefined : { ...valued(defines[0], declarations[0]?.initializer), defines }
}

/** The value of `export default` or `module.exports`. */
function mainExport(fallback: string, value: ts.Expression): Declared {
  const name = ((ts.isFunctionExpression(value) || ts.isClassExpression(value)) && value.name?.text) || fallback
  const properties = ts.isObjectLiteralExpression(value) ? value.properties : []
  const methods = properties.flatMap((property) => {
    const declared = declarationOf(property)
    return declared?.role === "function" ? [declared.name] : []
  })
  return { ...valued(name, value), exported: true, defines: [name === fallback ? "default" : name, ...methods] }
}

const isListOfNames = (value: ts.Expression): boolean =>
  ts.isIdentifier(value) ||
  isLoaded(value) ||
  (ts.isObjectLiteralExpression(value) && value.properties.every(ts.isShorthandPropertyAssignment))

function assigned(target: string, value: ts.Expression): Declared | undefined {
  if (target === "module.exports") return isListOfNames(value) ? IMPORTS : mainExport(target, value)
  const name = target.replace(/^(?:(?:module\.)?exports|this)\./, "").replace(".prototype", "")
  const own = name.slice(name.lastIndexOf(".") + 1)
  if (/^(?:module\.)?exports\./.test(target)) {
    return ts.isIdentifier(value) ? IMPORTS : { ...valued(name, value), exported: true, defines: [own] }
  }
  const declared = valued(name, value)
  if (declared.role === "variable" && !target.endsWith(".prototype")) return undefined
  return {
    ...declared,
    role: own !== name && declared.role === "function" ? "member" : declared.role,
    defines: [own],
    isProperty: name !== target || own !== name,
  }
}

/** A test, or any other call that registers a function under a title, such as a route. */
function titled(call: ts.CallExpression): Declared | undefined {
  const [title] = call.arguments
  if (title === undefined || !(ts.isStringLiteralLike(title) || ts.isTemplateExpression(title))) return undefined
  let callee: ts.Expression = call.expression
  while (ts.isCallExpression(callee) || ts.isTaggedTemplateExpression(callee)) {
    callee = ts.isCallExpression(callee) ? callee.expression : callee.tag
  }
  const name = dottedName(callee)
  if (name === undefined) return undefined
  const words = ts.isTemplateExpression(title)
    ? [title.head, ...title.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join("…")
    : title.text
  const text = words.replace(/\s+/g, " ").trim().slice(0, MOST_TITLE_LENGTH)
  const body = call.arguments.findLast(isFunction)?.body
  if (!TEST.test(name)) return body && { name: `${name}(${text})`, role: "function", defines: [] }
  const isSuite = /describe|suite|context/.test(name) && body !== undefined && ts.isBlock(body)
  return { name: text || name, role: "test", defines: [], members: isSuite ? body.statements : undefined }
}

function expressed(expression: ts.Expression): Declared | undefined {
  if (ts.isStringLiteral(expression) || isLoaded(expression)) return IMPORTS
  const assignment = assignmentOf(expression)
  if (assignment) return assigned(assignment.target, assignment.value)
  const call = bare(expression)
  return ts.isCallExpression(call) ? titled(call) : undefined
}

function declaredBy(node: ts.Node): Declared | undefined {
  if (ts.isVariableStatement(node)) return variables(node.declarationList)
  if (ts.isExpressionStatement(node)) return expressed(node.expression)
  if (ts.isImportDeclaration(node) || ts.isImportEqualsDeclaration(node) || ts.isExportDeclaration(node)) return IMPORTS
  if (ts.isFunctionDeclaration(node)) return { name: node.name?.text ?? "default", role: "function" }
  if (ts.isClassDeclaration(node))
    return { name: node.name?.text ?? "default", role: "class", members: membersOf(node) }
  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node)) {
    return { name: node.name.text, role: "type" }
  }
  if (ts.isModuleDeclaration(node)) {
    const members = node.body && ts.isModuleBlock(node.body) ? node.body.statements : undefined
    return { name: node.name.text, role: "type", members }
  }
  if (ts.isExportAssignment(node)) {
    return ts.isIdentifier(node.expression) ? IMPORTS : mainExport("default", bare(node.expression))
  }
  if (ts.isConstructorDeclaration(node)) return { name: "constructor", role: "function", isProperty: true }
  if (ts.isMethodDeclaration(node) || ts.isAccessor(node)) {
    return {
      name: propertyName(node.name),
      role: "function",
      isProperty: true,
      abstract: node.body ? undefined : "method",
    }
  }
  if (ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node)) {
    return { ...valued(propertyName(node.name), node.initializer), isProperty: true }
  }
  return undefined
}

export function declarationOf(node: ts.Node): Declared | undefined {
  const declared = declaredBy(node)
  if (declared === undefined) return undefined
  if (hasModifier(node, ts.SyntaxKind.ExportKeyword)) return { ...declared, exported: true }
  const hidden = declared.name.startsWith("#") || hasModifier(node, ts.SyntaxKind.PrivateKeyword)
  return hidden ? { ...declared, exported: false } : declared
}

export function namesDeclaredBy(node: ts.Statement): Array<string> {
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(({ name }) => boundNames(name))
  const name = ts.isExpressionStatement(node) ? undefined : declaredBy(node)?.name
  return name ? [name] : []
}
