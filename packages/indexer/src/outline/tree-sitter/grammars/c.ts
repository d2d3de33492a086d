import type { Node } from "web-tree-sitter"
import { blank, callable, child, type Declared, field, type Grammar, IMPORTS, unquoted, whole } from "../Grammar.ts"

const TEST = /^(?:TYPED_)?TEST(?:_[FP])?$/

/** The name at the heart of `*(A::name)(int)`, the scope before it, and whether it is a function's. */
function declarator(node: Node): { name: Node | undefined; owner: string | undefined; isFunction: boolean } {
  let name = field(node, "declarator")
  let owner: string | undefined
  let isFunction = false
  while (name?.type.endsWith("declarator") || name?.type === "qualified_identifier") {
    isFunction ||= name.type === "function_declarator"
    owner = field(name, "scope")?.text.replace(/<.*/s, "") ?? owner
    name = field(name, "declarator") ?? field(name, "name") ?? name.lastNamedChild ?? undefined
  }
  return { name: name?.type === "operator_cast" ? undefined : name, owner, isFunction }
}

const isVisible = (node: Node): boolean => child(node, "storage_class_specifier")?.text !== "static"

function definition(node: Node): Declared {
  const { name, owner } = declarator(node)
  if (TEST.test(name?.text ?? "")) {
    const words = field(field(node, "declarator"), "parameters")?.text.match(/\w+/g)
    return { name: words?.join(".") ?? name, role: "test", defines: [] }
  }
  return { name, owner, role: "function", exported: isVisible(node), defines: name?.text === owner ? [] : undefined }
}

function record(node: Node | undefined): Declared | undefined {
  const [name, body] = [field(node, "name"), field(node, "body")]
  if (!name || !body) return undefined
  return {
    name: field(name, "name") ?? name,
    role: node?.type === "class_specifier" ? "class" : "type",
    exported: true,
    body,
  }
}

/** A prototype defines no name, so that a call leads to the function's body. */
function declaration(node: Node): Declared | undefined {
  const { name, owner, isFunction } = declarator(node)
  if (name === undefined) return record(field(node, "type"))
  if (isFunction && /=\s*0\s*;$/.test(node.text)) return { name, ...callable(false), exported: true }
  return { name, owner, role: "variable", exported: isVisible(node), defines: isFunction ? [] : undefined }
}

const group = (node: Node): Declared => ({ role: "statements", body: field(node, "body") ?? node })
const macro = (node: Node): Declared => ({ name: field(node, "name"), role: "variable", exported: true })

const declarations: Grammar["declarations"] = {
  function_definition: definition,
  declaration,
  field_declaration: declaration,
  struct_specifier: record,
  class_specifier: record,
  union_specifier: record,
  enum_specifier: record,
  type_definition: (node) => ({ name: declarator(node).name, role: "type", exported: true }),
  alias_declaration: (node) => ({ name: field(node, "name"), role: "type", exported: true }),
  template_declaration: (node) => {
    const inner = node.lastNamedChild
    return inner ? declarations[inner.type]?.(inner) : undefined
  },
  namespace_definition: group,
  linkage_specification: (node) => (field(node, "body")?.type === "declaration_list" ? group(node) : undefined),
  preproc_ifdef: group,
  preproc_if: group,
  preproc_else: group,
  preproc_elif: group,
  preproc_def: macro,
  preproc_function_def: macro,
  preproc_include: IMPORTS,
}

/** Macros that derail the grammar: in `class API Name`, in `f() GUARDED_BY(x) {`, and alone on a line. */
const MACROS = new RegExp(
  [
    /(?<=\b(?:class|struct) )[A-Z][A-Z_\d]{2,}(?= (?!final)\w+\s*(?:final|[:{]))/,
    /(?<=(?:\w\([^()\n]{0,200}\)|\) const) )[A-Z]+_[A-Z_]+\([^()\n]*\)(?= ?[{;])/,
    /^[A-Z]+_[A-Z_\d]+$/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
)

/** What no expression has: a designator or braces for an argument, or a comma before the closing parenthesis. */
const ODD_ARGUMENT = /[(,]\s*(?:\.\w[\w.[\]]*\s*=|\{)|,\s*\)/y
const ODD_CALL =
  /,\s*\)|\b[A-Z][A-Z_\d]+ ?\((?:[^(){};]{0,400},)?\s*[.{]|\(\s*\.\w+\s*=|\w\([^(){};]{0,400},\s*\.\w+\s*=/
const PUNCTUATION = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[\s\S]*?\*\/|[(){},]/g

/** Such arguments are a macro's, and make the grammar swallow the functions that follow. */
function withoutOddArguments(text: string): string {
  if (!ODD_CALL.test(text)) return text
  const open: Array<{ readonly at: number; isOdd: boolean }> = []
  const odd: Array<readonly [number, number]> = []
  for (const { 0: token, index } of text.matchAll(PUNCTUATION)) {
    if (token === "(" || token === "{") open.push({ at: index, isOdd: false })
    const innermost = token === ")" || token === "}" ? open.pop() : open.at(-1)
    if (innermost === undefined || text[innermost.at] !== "(") continue
    ODD_ARGUMENT.lastIndex = index
    innermost.isOdd ||= ODD_ARGUMENT.test(text)
    if (token !== ")" || !innermost.isOdd) continue
    while ((odd.at(-1)?.[0] ?? 0) > innermost.at) odd.pop()
    odd.push([innermost.at + 1, index])
  }
  const parts = odd.map(
    ([from, to], at) =>
      text.slice(odd[at - 1]?.[1] ?? 0, from) + text.slice(from, to).replace(/[^\n\\]|\\(?!\n)/g, " "),
  )
  return parts.join("") + text.slice(odd.at(-1)?.[1] ?? 0)
}

export const grammar: Grammar = {
  wasm: "c",
  strings: ["string_literal", "raw_string_literal"],
  sharesNames: true,
  prepare: (text) => withoutOddArguments(text.replace(MACROS, blank)),
  declarations,
  imports: { preproc_include: (node) => [whole(unquoted(field(node, "path")))] },
}
