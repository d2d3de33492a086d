import type { Node } from "web-tree-sitter"
import { pascalCase } from "../../../basics/terms.ts"
import { type Declared, field, type Grammar, IMPORTS, titleOf, unquoted, whole } from "../Grammar.ts"

const REQUIRE = /^(?:require|require_relative|autoload)$/
const SUITE = /^(?:describe|context|feature)$/
const EXAMPLE = /^(?:it|specify|scenario|test)$/

function scope(node: Node): Declared {
  const path = field(node, "name")
  const owner = field(path, "scope")?.text.replaceAll("::", ".")
  return { name: field(path, "name") ?? path, owner, role: "class", exported: true, body: field(node, "body") }
}

function method(node: Node): Declared {
  const name = field(node, "name")
  const own = name?.text.replace(/[?!=]$/, "") ?? ""
  return { name, role: own.startsWith("test_") ? "test" : "function", defines: [own], exported: true }
}

function call(node: Node): Declared | undefined {
  const called = field(node, "method")?.text ?? ""
  if (REQUIRE.test(called)) return IMPORTS()
  const [title, block] = [field(node, "arguments")?.firstNamedChild, field(node, "block")]
  if (!title || !block || !(SUITE.test(called) || EXAMPLE.test(called))) return undefined
  const body = SUITE.test(called) ? field(block, "body") : undefined
  return { name: titleOf(title) || called, role: "test", defines: [], body }
}

export const grammar: Grammar = {
  wasm: "ruby",
  strings: ["string_content", "heredoc_content", "simple_symbol", "hash_key_symbol"],
  bareCalls: true,
  inner: ["method", "singleton_method"],
  callbacks: [
    // As in `before_action :load, if: :admin?` and `method(:load)`.
    [
      /:(?<=(?:^[ \t]*(?!attr_|private|protected|public)[a-z_]+[ (](?::\w+[?!]?,\s*){0,20}|\b(?:if|unless|with|to): |:(?:if|unless|with) => |(?<!\.)\b(?:method|send)\():)(\w+)/gm,
      ([, name]) => `this.${name}`,
    ],
    [/(?:&|\.(?:method|(?:public_)?send|try)\():(\w+)/g, ([, name]) => `.${name}`],
    [
      /["'](?:\w+\/)*([a-z]\w*)#(\w+)["']/g,
      ([, controller = "", name]) => `${pascalCase(controller)}Controller.${name}`,
    ],
  ],
  declarations: {
    class: scope,
    module: scope,
    singleton_class: (node) => ({ role: "class", body: field(node, "body") }),
    method,
    singleton_method: method,
    assignment: (node) => {
      const name = field(node, "left")
      return name?.type === "constant" ? { name, role: "variable", exported: true } : undefined
    },
    call,
  },
  imports: {
    call: (node) => {
      const called = field(node, "method")?.text ?? ""
      const path = REQUIRE.test(called) ? field(node, "arguments")?.lastNamedChild : undefined
      return path?.type === "string" ? [whole((called === "require_relative" ? "./" : "") + unquoted(path))] : []
    },
  },
}
