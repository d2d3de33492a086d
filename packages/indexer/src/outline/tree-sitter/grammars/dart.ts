import type { Import } from "@solera/core/internal"
import type { Node } from "web-tree-sitter"
import { callable, child, type Declared, field, type Grammar, IMPORTS, unquoted, whole } from "../Grammar.ts"

const isPublic = (name: Node | undefined): boolean => name?.text.startsWith("_") === false

function type(node: Node): Declared {
  const name = field(node, "name") ?? child(node, "identifier")
  const body = field(node, "body") ?? child(node, "class_body")
  return { name: name ?? "extension", role: "class", exported: isPublic(name), body }
}

function variables(node: Node): Declared {
  const names = node.namedChildren.flatMap((entry) => entry.firstNamedChild ?? [])
  return { name: names[0], role: "variable", exported: isPublic(names[0]), defines: names.map(({ text }) => text) }
}

/** The unnamed constructor defines no name, so that `Cart()` leads to the class. */
function signature(node: Node | undefined, hasBody: boolean): Declared | undefined {
  if (node === undefined) return undefined
  if (node.type === "operator_signature") return { name: "operator", ...callable(hasBody), defines: [] }
  const names = node.namedChildren.filter((it) => it.type === "identifier")
  const name = names.at(-1)
  if (!node.type.includes("constructor")) return { name, ...callable(hasBody), exported: isPublic(name) }
  return {
    name,
    role: hasBody ? "function" : "variable",
    exported: isPublic(name),
    defines: names.length > 1 ? undefined : [],
  }
}

const signatureIn = (node: Node): Node | undefined => node.namedChildren.find((it) => it.type.endsWith("_signature"))

function member(node: Node): Declared | undefined {
  const list = child(node, "initialized_identifier_list", "static_final_declaration_list")
  return list ? variables(list) : signature(signatureIn(node), false)
}

const atTop = (node: Node) => (node.parent?.type === "program" ? signature(node, true) : undefined)

function imported(node: Node): Array<Import> {
  const specifier = unquoted(node.descendantsOfType("uri")[0])
  const it = whole(specifier, node.type === "import_specification" ? child(node, "identifier")?.text : undefined)
  return [{ ...it, reexport: node.type === "library_export" || node.type === "part_directive" }]
}

export const grammar: Grammar = {
  wasm: "dart",
  attributes: ["annotation"],
  trailing: "function_body",
  strings: ["string_literal"],
  interpolation: "template_substitution",
  sharesNames: true,
  // A cascade, and a name in a string.
  respell: (text) => text.replace(/(?<!\.)\.\.(?=\w)/g, " .").replace(/\$(?=[A-Za-z_])/g, " "),
  inner: ["local_function_declaration"],
  declarations: {
    class_definition: type,
    mixin_declaration: type,
    extension_declaration: type,
    enum_declaration: type,
    enum_constant: (node) => ({ name: field(node, "name"), role: "variable" }),
    type_alias: (node) => ({ name: child(node, "type_identifier"), role: "type", exported: true }),
    function_signature: atTop,
    getter_signature: atTop,
    setter_signature: atTop,
    local_function_declaration: (node) => signature(field(node.firstNamedChild, "parameters"), true),
    method_signature: (node) => signature(signatureIn(node), true),
    declaration: member,
    initialized_identifier_list: variables,
    static_final_declaration_list: variables,
    library_name: IMPORTS,
    import_or_export: IMPORTS,
    part_directive: IMPORTS,
    part_of_directive: IMPORTS,
  },
  imports: {
    import_specification: imported,
    library_export: imported,
    part_directive: imported,
    part_of_directive: imported,
  },
}
