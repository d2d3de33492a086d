import type { Node } from "web-tree-sitter"
import { child, type Declared, field, type Grammar, IMPORTS, whole } from "../Grammar.ts"

const sources = (command: Node): boolean => /^(?:source|\.)$/.test(field(command, "name")?.text ?? "")

const variable = (node: Node | undefined): Declared | undefined =>
  node && { name: field(node, "name"), role: "variable" }

export const grammar: Grammar = {
  wasm: "bash",
  strings: ["string_content", "raw_string", "heredoc_body"],
  bareCalls: true,
  command: "command_name",
  inner: ["function_definition"],
  callbacks: [[/\b(?:trap|complete\b[^\n]{0,80}? -F) +["']?([\w-]+)/g, ([, name = ""]) => name]],
  declarations: {
    function_definition: (node) => {
      const name = field(node, "name")
      return { name, role: "function", exported: true, defines: [name?.text.replaceAll(".", "-") ?? ""] }
    },
    compound_statement: (node) => (node.parent?.type === "program" ? { role: "statements", body: node } : undefined),
    variable_assignment: variable,
    declaration_command: (node) => variable(child(node, "variable_assignment")),
    command: (node) => (sources(node) ? IMPORTS() : undefined),
  },
  imports: {
    // What follows the last expansion, as in "$(dirname "$0")/lib.sh".
    command: (node) => {
      const path = sources(node) ? field(node, "argument")?.text : undefined
      return path ? [whole(path.replace(/^.*(?:\$\w+|[)}`])"?\//s, "").replace(/["']/g, ""))] : []
    },
  },
}
