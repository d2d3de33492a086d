import type { Node } from "web-tree-sitter"
import { callable, child, type Declared, field, type Grammar, IMPORTS, lastOf } from "../Grammar.ts"

const modifiers = (node: Node): string => child(node, "modifiers")?.text ?? ""
const isVisible = (node: Node): boolean => !/\bprivate\b/.test(modifiers(node))

const type = (node: Node): Declared => ({
  name: field(node, "name"),
  role: "class",
  exported: isVisible(node),
  body: field(node, "body"),
})

function method(node: Node): Declared {
  const [name, written] = [field(node, "name"), modifiers(node)]
  const exported = !/\bprivate\b/.test(written)
  return /@\w*Test\b/.test(written)
    ? { name, role: "test", exported }
    : { name, ...callable(field(node, "body")), exported }
}

/** It defines no name, so that `new Cart()` leads to the class. */
const constructs = (node: Node): Declared => ({ ...method(node), defines: [] })

function fields(node: Node): Declared {
  const names = node.childrenForFieldName("declarator").flatMap((declarator) => field(declarator, "name") ?? [])
  return { name: names[0], role: "variable", exported: isVisible(node), defines: names.map(({ text }) => text) }
}

export const grammar: Grammar = {
  wasm: "java",
  isSmall: true,
  strings: ["string_literal"],
  inner: ["method_declaration", "class_declaration"],
  callbacks: [[/@MethodSource\("(\w+)"/g, ([, name]) => `this.${name}`]],
  declarations: {
    class_declaration: type,
    interface_declaration: type,
    enum_declaration: type,
    record_declaration: type,
    annotation_type_declaration: type,
    method_declaration: method,
    annotation_type_element_declaration: method,
    constructor_declaration: constructs,
    compact_constructor_declaration: constructs,
    enum_constant: (node) => ({ name: field(node, "name"), role: "variable", exported: true }),
    field_declaration: fields,
    constant_declaration: fields,
    package_declaration: IMPORTS,
    import_declaration: IMPORTS,
  },
  imports: {
    import_declaration: (node) => [lastOf(node.text.replace(/^import\s+(?:static\s)?|[\s;]/g, ""), ".")],
  },
}
