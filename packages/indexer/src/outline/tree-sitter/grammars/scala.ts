import type { Import } from "@solera/core/internal"
import type { Node } from "web-tree-sitter"
import { callable, child, type Declared, field, type Grammar, IMPORTS, lastOf, titleOf, whole } from "../Grammar.ts"

const isVisible = (node: Node): boolean => !/\bprivate\b/.test(child(node, "modifiers")?.text ?? "")

const type = (node: Node): Declared => ({
  name: field(node, "name"),
  role: "class",
  exported: isVisible(node),
  body: field(node, "body"),
})

const method = (node: Node): Declared => ({
  name: field(node, "name"),
  ...callable(field(node, "body")),
  exported: isVisible(node),
})

function value(node: Node): Declared | undefined {
  const name = field(node, "name") ?? field(node, "pattern")
  return name?.type === "identifier" ? { name, role: "variable", exported: isVisible(node) } : undefined
}

/** As in `test("adds") { … }`. */
function test(node: Node): Declared | undefined {
  const head = field(node, "function")
  const called = head?.type === "call_expression" ? field(head, "function")?.text : undefined
  const title = /^(?:test|it|describe|property)$/.test(called ?? "")
    ? child(field(head, "arguments"), "string")
    : undefined
  const body = called === "describe" ? field(node, "arguments") : undefined
  return title && { name: titleOf(title), role: "test", defines: [], body }
}

function imported(node: Node): Array<Import> {
  const path = node
    .childrenForFieldName("path")
    .flatMap((it) => (it.isNamed ? it.text : []))
    .join(".")
  const last = node.lastNamedChild
  const selectors =
    last?.type === "namespace_selectors" ? last.namedChildren : last?.type === "identifier" ? [] : [last]
  if (selectors.length === 0) return [lastOf(path, ".")]
  return selectors.map((it) =>
    it?.type === "namespace_wildcard"
      ? whole(path)
      : lastOf(`${path}.${(field(it, "name") ?? it)?.text}`, ".", field(it, "alias")?.text),
  )
}

export const grammar: Grammar = {
  wasm: "scala",
  strings: ["string"],
  sharesNames: true,
  inner: ["function_definition", "simple_enum_case", "full_enum_case"],
  declarations: {
    class_definition: type,
    object_definition: type,
    trait_definition: type,
    enum_definition: type,
    given_definition: (node) => ({ name: field(node, "name"), role: "variable", exported: true }),
    package_object: (node) => ({ role: "statements", body: field(node, "body") }),
    extension_definition: (node) => ({ role: "statements", body: node }),
    function_definition: method,
    function_declaration: method,
    val_definition: value,
    var_definition: value,
    val_declaration: value,
    simple_enum_case: value,
    full_enum_case: value,
    type_definition: (node) => ({ name: field(node, "name"), role: "type", exported: isVisible(node) }),
    call_expression: test,
    package_clause: (node) => (field(node, "body") ? { role: "statements", body: field(node, "body") } : IMPORTS()),
    import_declaration: IMPORTS,
  },
  imports: { import_declaration: imported },
}
