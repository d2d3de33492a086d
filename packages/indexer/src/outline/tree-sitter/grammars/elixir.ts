import type { Import } from "@solera/core/internal"
import type { Node } from "web-tree-sitter"
import { callable, child, type Declared, field, type Grammar, IMPORTS, titleOf, whole } from "../Grammar.ts"

const MODULE = /^def(?:module|protocol|impl)$/
const FUNCTION = /^def(?:p|macrop?|guardp?|delegate|n)?$/
const DIRECTIVE = /^(?:alias|import|require|use)$/

const firstOf = (call: Node): Node | undefined => child(call, "arguments")?.firstNamedChild ?? undefined
const option = (call: Node, key: string): string | undefined =>
  new RegExp(String.raw`\b${key}:\s*([\w.]+)`).exec(child(child(call, "arguments"), "keywords")?.text ?? "")?.[1]

/** The name in `f(a) when a > 1`, or in `f(t) :: t`. */
function nameIn(head: Node | undefined): Node | undefined {
  if (head?.type === "binary_operator") return nameIn(field(head, "left"))
  return head?.type === "call" ? field(head, "target") : head
}

function definition(call: Node, hasBody: boolean, exported: boolean): Declared {
  const name = nameIn(firstOf(call))
  return { name, ...callable(hasBody), exported, defines: [name?.text.replace(/[?!]$/, "") ?? ""] }
}

/** Everything is a call, so its target tells what it declares. */
function call(node: Node): Declared | undefined {
  const called = field(node, "target")?.text ?? ""
  const body = child(node, "do_block")
  if (DIRECTIVE.test(called)) return IMPORTS()
  if (FUNCTION.test(called))
    return definition(
      node,
      called !== "def" || !!body || !!child(child(node, "arguments"), "keywords"),
      !called.endsWith("p"),
    )
  const first = firstOf(node)
  if (MODULE.test(called) && first) {
    const path = [first.text, ...(called === "defimpl" ? [option(node, "for") ?? "Impl"] : [])].join(".").split(".")
    const name = path.length === 1 ? first : path.at(-1)
    return { name, owner: path.slice(0, -1).join("."), role: "class", exported: true, body }
  }
  if (!/^(?:describe|test|property)$/.test(called) || first?.type !== "string") return undefined
  return { name: titleOf(first), role: "test", defines: [], body: called === "describe" ? body : undefined }
}

/** `@callback f(t) :: t` is a method of a behaviour. */
function attribute(node: Node): Declared | undefined {
  const operand = field(node, "operand")
  return operand && field(operand, "target")?.text === "callback" ? definition(operand, false, true) : undefined
}

function directive(node: Node): Array<Import> {
  const called = field(node, "target")?.text ?? ""
  const first = DIRECTIVE.test(called) ? firstOf(node) : undefined
  if (first === undefined) return []
  const several = field(first, "right")
  const paths =
    several?.type === "tuple"
      ? several.namedChildren.map(({ text }) => `${field(first, "left")?.text}.${text}`)
      : [first.text]
  return paths.map((path) =>
    whole(
      path,
      called === "import" || called === "use"
        ? "*"
        : (option(node, "as") ?? (called === "alias" ? path.split(".").at(-1) : path)),
    ),
  )
}

export const grammar: Grammar = {
  wasm: "elixir",
  strings: ["quoted_content"],
  sharesNames: true,
  // Documentation and specs become comments, so that they stay with the function below them.
  prepare: (text) =>
    text.replace(/(?<=^[ \t]*)@(?:doc (?:~S)?"""[\s\S]*?"""|(?:doc|impl) .*|spec .*(?:(?<=[,(|]|::)\n.*)*)/gm, (it) =>
      it.replace(/(?<=^[ \t]*)\S/gm, "#"),
    ),
  callbacks: [
    [/^[ \t]*(?:plug|setup|setup_all|on_mount)[ (]:(\w+)/gm, ([, name]) => `this.${name}`],
    [
      /\b([A-Z][\w.]*|__MODULE__), :(\w+)/g,
      ([, module, name]) => `${module === "__MODULE__" ? "this" : module}.${name}`,
    ],
  ],
  declarations: { call, unary_operator: attribute },
  imports: { call: directive },
}
