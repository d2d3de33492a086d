import type { Node } from "web-tree-sitter"
import { callable, child, type Declared, field, type Grammar, IMPORTS, lastOf, whole } from "../Grammar.ts"

const isVisible = (node: Node): boolean => child(node, "visibility_modifier")?.text !== "private"

const type = (node: Node): Declared => ({
  name: field(node, "name"),
  role: "class",
  exported: true,
  body: field(node, "body"),
})

function method(node: Node): Declared {
  const name = field(node, "name")
  const exported = isVisible(node)
  return /^test[A-Z_]/.test(name?.text ?? "")
    ? { name, role: "test", exported }
    : { name, ...callable(field(node, "body")), exported }
}

const value = (node: Node): Declared => ({
  name: child(node, "const_element", "property_element")?.descendantsOfType("name")[0],
  role: "variable",
  exported: isVisible(node),
})

function included(node: Node) {
  const path = node.descendantsOfType("string_content").at(-1)?.text
  return path ? [whole(`./${path.replace(/^\//, "")}`)] : []
}

export const grammar: Grammar = {
  wasm: "php",
  strings: ["string_content", "text"],
  inner: ["method_declaration", "function_definition"],
  callbacks: [
    [
      /(?:\[|\barray\()\s*(?:\$this|__CLASS__|(?:self|static)::class),\s*['"](\w+)['"]\s*[\])]/g,
      ([, name]) => `this.${name}`,
    ],
    [
      /(?:\[|\barray\()\s*(?:[\w\\]*?([A-Z]\w*)::class|['"][\w\\]*?([A-Z]\w*)['"]|\$(?!this\b)\w+),\s*['"](\w+)['"]\s*[\])]/g,
      ([, type, quoted = "", name]) => `${type ?? quoted}.${name}`,
    ],
    [/['"][\w\\]*?([A-Z]\w*)(?:@|::)(\w+)['"]/g, ([, type, name]) => `${type}.${name}`],
    [
      /\b(?:(?:add_(?:action|filter|shortcode)|u[ak]?sort|array_(?:filter|walk|reduce))\s*\([^,;]{1,200},|(?:call_user_func(?:_array)?|array_map|\w+_(?:handler|function|register))\s*\()\s*['"](\w+)['"]/g,
      ([, name = ""]) => name,
    ],
  ],
  declarations: {
    class_declaration: type,
    interface_declaration: type,
    trait_declaration: type,
    enum_declaration: type,
    function_definition: method,
    method_declaration: method,
    const_declaration: value,
    property_declaration: value,
    namespace_definition: (node) =>
      field(node, "body") ? { role: "statements", body: field(node, "body") } : IMPORTS(),
    php_tag: IMPORTS,
    declare_statement: IMPORTS,
    namespace_use_declaration: IMPORTS,
  },
  imports: {
    namespace_use_declaration: (node) => {
      const prefix = child(node, "namespace_name")?.text
      return node.descendantsOfType("namespace_use_clause").map((clause) => {
        const path = `${prefix ? `${prefix}\\` : ""}${clause.firstNamedChild?.text ?? ""}`
        return lastOf(path.replace(/^\\/, ""), "\\", field(clause, "alias")?.text)
      })
    },
    require_expression: included,
    require_once_expression: included,
    include_expression: included,
    include_once_expression: included,
  },
}
