import type { Role } from "@solera/core/internal"
import type { Node } from "web-tree-sitter"
import { callable, child, type Declared, field, type Grammar, IMPORTS, whole } from "../Grammar.ts"

const member =
  (role: Role) =>
  (node: Node): Declared => ({
    name: field(node, "name"),
    role,
    exported: !/private\b(?!\()/.test(child(node, "modifiers")?.text ?? ""),
  })

/** Classes, structs, enums, actors and extensions. An extension defines no name of its own. */
function type(node: Node): Declared {
  const extended = field(node, "name")?.type === "user_type"
  return { ...member("class")(node), defines: extended ? [] : undefined, body: field(node, "body") }
}

export const grammar: Grammar = {
  wasm: "swift",
  strings: ["line_str_text", "multi_line_str_text", "raw_string_literal"],
  sharesNames: true,
  inner: ["function_declaration", "protocol_function_declaration", "protocol_property_declaration"],
  declarations: {
    protocol_function_declaration: (node) => ({ name: field(node, "name"), ...callable(false) }),
    protocol_property_declaration: (node) => ({
      name: field(node, "name")?.lastNamedChild,
      role: "variable",
      abstract: "field",
    }),
    class_declaration: type,
    protocol_declaration: member("type"),
    typealias_declaration: member("type"),
    function_declaration: (node) =>
      member(/^test[A-Z_]/.test(field(node, "name")?.text ?? "") ? "test" : "function")(node),
    init_declaration: (node) => ({ ...member("function")(node), name: "init" }),
    deinit_declaration: () => ({ name: "deinit", role: "function" }),
    subscript_declaration: () => ({ name: "subscript", role: "function" }),
    property_declaration: member("variable"),
    import_declaration: IMPORTS,
  },
  imports: {
    import_declaration: (node) => [whole(child(node, "identifier")?.firstNamedChild?.text ?? "")],
  },
}
