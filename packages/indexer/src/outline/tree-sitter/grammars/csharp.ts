import type { Role } from "@solera/core/internal"
import type { Node } from "web-tree-sitter"
import { blank, callable, child, type Declared, field, type Grammar, IMPORTS, lastOf, whole } from "../Grammar.ts"

const has = (node: Node, type: string, pattern: RegExp): boolean =>
  node.namedChildren.some((part) => part.type === type && pattern.test(part.text))

const member =
  (role: Role) =>
  (node: Node): Declared => ({
    name: field(node, "name"),
    role,
    exported: has(node, "modifier", /public|protected|internal/),
  })

const type = (node: Node): Declared => ({ ...member("class")(node), body: field(node, "body") })

function method(node: Node): Declared {
  if (has(node, "attribute_list", /\b(?:Fact|Theory|Test|TestCase|TestMethod)\b/)) return member("test")(node)
  return { ...member("function")(node), ...callable(child(node, "block", "arrow_expression_clause")) }
}

function fields(node: Node): Declared {
  const name = child(child(node, "variable_declaration"), "variable_declarator")?.firstNamedChild
  return { ...member("variable")(node), name }
}

/** Syntax that is newer than the grammar, and that would derail it: file namespaces, modifiers, primary constructors. */
const NEWER =
  /^namespace [\w.]+;|^global(?= using)|\b(?:required|file)(?= [\w<>?.[\]]+ \w)|(?<=\brecord )(?:struct|class)\b|(?<=\b(?:class|struct) \w{1,80}(?:<[\w, ]{1,80}>)?)\([^()]*\)/gm

/** A C# 14 extension block is given to the grammar as a namespace, which only groups its members too. */
const EXTENSION = /(?<=^[ \t]*)extension\s*(?:<[^()]{1,200}>\s*)?\([^{};]{1,400}(?=\{)/gm
const asNamespace = (head: string): string => {
  const lines = blank(head)
  return lines.includes(" ".repeat(11)) ? lines.replace(" ".repeat(11), "namespace x") : head
}
const RAW_STRING = /\$*("{3,})[\s\S]*?\1/g

export const grammar: Grammar = {
  wasm: "c_sharp",
  strings: ["string_literal", "verbatim_string_literal", "interpolated_string_text"],
  prepare: (text) =>
    text
      .replace(NEWER, blank)
      .replace(EXTENSION, asNamespace)
      .replace(RAW_STRING, (raw) => `@"${blank(raw.slice(2, -1))}"`),
  inner: ["local_function_statement", "enum_member_declaration"],
  declarations: {
    namespace_declaration: (node) => ({ role: "statements", body: field(node, "body") }),
    class_declaration: type,
    struct_declaration: type,
    interface_declaration: type,
    record_declaration: type,
    enum_declaration: member("type"),
    delegate_declaration: member("type"),
    method_declaration: method,
    local_function_statement: method,
    constructor_declaration: (node) => ({ ...member("function")(node), defines: [] }),
    enum_member_declaration: (node) => ({ ...member("variable")(node), exported: undefined }),
    property_declaration: member("variable"),
    field_declaration: fields,
    event_field_declaration: fields,
    using_directive: IMPORTS,
  },
  imports: {
    using_directive: (node) => {
      const path = node.lastNamedChild?.text ?? ""
      const alias = child(node, "name_equals")?.firstNamedChild?.text
      return [alias ? lastOf(path, ".", alias) : whole(path)]
    },
  },
}
