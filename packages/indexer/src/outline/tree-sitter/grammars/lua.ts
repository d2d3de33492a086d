import type { Import } from "@solera/core/internal"
import type { Node } from "web-tree-sitter"
import { child, type Declared, field, type Grammar, IMPORTS, titleOf, unquoted, whole } from "../Grammar.ts"

const TEST = /^(?:describe|context|it|test)$/

/** `M.go` and `M:go` belong to `M`. */
function named(target: Node | undefined, role: Declared["role"], exported: boolean): Declared | undefined {
  if (target?.type === "identifier") return { name: target, role, exported }
  const name = field(target, "field") ?? field(target, "method")
  return name?.type === "identifier" ? { name, owner: field(target, "table")?.text, role, exported: true } : undefined
}

const required = (value: Node | undefined): string | undefined =>
  value?.type === "function_call" && field(value, "name")?.text === "require"
    ? unquoted(child(field(value, "arguments"), "string"))
    : undefined

function assignment(node: Node | undefined, exported: boolean): Declared | undefined {
  const [target, value] = [field(child(node, "variable_list"), "name"), field(child(node, "expression_list"), "value")]
  if (required(value)) return IMPORTS()
  if (value?.type === "function_definition") return named(target, "function", exported)
  return target?.type === "identifier" ? named(target, "variable", exported) : undefined
}

function call(node: Node): Declared | undefined {
  if (required(node)) return IMPORTS()
  const [called, given] = [field(node, "name")?.text ?? "", field(node, "arguments")]
  const [title, body] = TEST.test(called) ? [child(given, "string"), child(given, "function_definition")] : []
  const isSuite = called === "describe" || called === "context"
  return (
    title &&
    body && { name: titleOf(title), role: "test", defines: [], body: isSuite ? field(body, "body") : undefined }
  )
}

function imported(node: Node): Array<Import> {
  const specifier = required(node)
  if (!specifier) return []
  const picked = node.parent?.type === "dot_index_expression" ? node.parent : undefined
  const statement = (picked ?? node).parent?.parent
  const local = statement?.type === "assignment_statement" ? statement.firstNamedChild?.text : undefined
  if (local === undefined) return [{ specifier, names: [], reexport: false }]
  const name = field(picked, "field")?.text
  return [name ? { specifier, names: [{ imported: name, local }], reexport: false } : whole(specifier, local)]
}

/** What a file returns is its module: a table by name, or a table of names. */
function returned(node: Node): Array<Import> {
  const value = node.parent?.type === "chunk" ? node.firstNamedChild?.firstNamedChild : undefined
  const names =
    value?.type === "identifier"
      ? [{ imported: value.text, local: "default" }]
      : (value?.type === "table_constructor" ? value.namedChildren : []).flatMap((entry) => {
          const [key, given] = [field(entry, "name"), field(entry, "value")]
          return key && given?.type === "identifier" ? { imported: given.text, local: key.text } : []
        })
  return names.length > 0 ? [{ specifier: "", names, reexport: true }] : []
}

export const grammar: Grammar = {
  wasm: "lua",
  isSmall: true,
  strings: ["string_content"],
  sharesNames: true,
  respell: (text) => text.replace(/(?<=[\w)\]]):(?=\w)/g, "."),
  inner: ["function_declaration", "field"],
  declarations: {
    function_declaration: (node) => named(field(node, "name"), "function", node.firstChild?.type !== "local"),
    variable_declaration: (node) => assignment(child(node, "assignment_statement"), false),
    assignment_statement: (node) => (node.parent?.type === "chunk" ? assignment(node, true) : undefined),
    field: (node) =>
      field(node, "value")?.type === "function_definition" ? named(field(node, "name"), "function", true) : undefined,
    return_statement: (node) =>
      node.parent?.type === "chunk" && node.firstNamedChild?.firstNamedChild?.type === "table_constructor"
        ? { name: "default", role: "variable", exported: true }
        : undefined,
    function_call: call,
  },
  imports: { function_call: imported, return_statement: returned },
}
