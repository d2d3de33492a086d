import type { Node } from "web-tree-sitter"
import { callable, child, type Declared, type Grammar, IMPORTS, lastOf, whole } from "../Grammar.ts"

const modifiers = (node: Node): string => child(node, "modifiers")?.text ?? ""
const isVisible = (node: Node): boolean => !/\bprivate\b/.test(modifiers(node))

const type = (node: Node): Declared => ({
  name: child(node, "type_identifier"),
  role: "class",
  exported: isVisible(node),
  body: child(node, "class_body", "enum_class_body"),
})

export const grammar: Grammar = {
  wasm: "kotlin",
  strings: ["string_content"],
  // The grammar takes a line break before a primary constructor for the end of the class.
  prepare: (text) => text.replace(/(\bclass \w[^\n{(]{0,200})\n(?= *(?:@?\w+\s){0,3}constructor\()/g, "$1 "),
  sharesNames: true,
  inner: ["function_declaration"],
  declarations: {
    class_declaration: type,
    object_declaration: type,
    companion_object: (node) => ({ role: "class", body: child(node, "class_body") }),
    function_declaration: (node) => ({
      name: child(node, "simple_identifier"),
      ...(/@\w*Test\b/.test(modifiers(node)) ? { role: "test" } : callable(child(node, "function_body"))),
      exported: isVisible(node),
    }),
    secondary_constructor: () => ({ name: "constructor", role: "function" }),
    property_declaration: (node) => ({
      name: child(node, "variable_declaration")?.firstNamedChild,
      role: "variable",
      exported: isVisible(node),
    }),
    type_alias: (node) => ({ ...type(node), role: "type" }),
    package_header: IMPORTS,
    import_list: IMPORTS,
  },
  imports: {
    import_header: (node) => {
      const path = child(node, "identifier")?.text ?? ""
      const alias = child(node, "import_alias")?.lastNamedChild?.text
      return [child(node, "wildcard_import") ? whole(path) : lastOf(path, ".", alias)]
    },
  },
}
