import type { Node } from "web-tree-sitter"
import { child, type Declared, field, type Grammar, IMPORTS, whole } from "../Grammar.ts"

const isPublic = (name: string): boolean => !name.startsWith("_") || name.endsWith("__")

/** A test runner takes methods only from classes that are named as tests or that extend something of the kind. */
function isCollected(node: Node | null | undefined): boolean {
  if (node?.type !== "class_definition") return !node?.parent || isCollected(node.parent)
  return /Test|Case/.test(`${field(node, "name")?.text} ${field(node, "superclasses")?.text}`)
}

function definition(node: Node | undefined): Declared | undefined {
  const name = field(node, "name")
  if (name === undefined) return undefined
  const exported = isPublic(name.text)
  if (node?.type === "class_definition") return { name, role: "class", exported, body: field(node, "body") }
  return { name, role: name.text.startsWith("test_") && isCollected(node) ? "test" : "function", exported }
}

function assignment(statement: Node): Declared | undefined {
  const first = statement.firstNamedChild
  const target = first?.type === "assignment" ? field(first, "left") : undefined
  const names = (target?.type === "pattern_list" ? target.namedChildren : [target]).flatMap((node) =>
    node?.type === "identifier" ? [node] : [],
  )
  const [name] = names
  return name && { name, role: "variable", exported: isPublic(name.text), defines: names.map(({ text }) => text) }
}

/** Imports and definitions under `if TYPE_CHECKING:` or `try:` are still the module's own. */
function conditional(node: Node): Declared | undefined {
  if (node.parent?.type !== "module") return undefined
  const statements = child(node, "block")?.namedChildren ?? []
  if (statements.some(({ type }) => type.endsWith("_definition"))) return { role: "statements", body: node }
  return statements[0]?.type.startsWith("import") ? IMPORTS() : undefined
}

const names = (statement: Node) =>
  statement.childrenForFieldName("name").map((node) => {
    const imported = (field(node, "name") ?? node).text
    return { imported, local: field(node, "alias")?.text ?? imported }
  })

/** At each comment line the grammar reads past all that follow, so a run of them is given to it as one line. */
const COMMENT_LINES = /^[ \t]*#[^\n]*(?:\n\s*#[^\n]*)+/gm

export const grammar: Grammar = {
  wasm: "python",
  isSmall: true,
  prepare: (text) => text.replace(COMMENT_LINES, (run) => run.replaceAll("\n", " ")),
  strings: ["string_content"],
  labels: { keyword_argument: (node) => node.childrenForFieldName("name") },
  parameters: "parameters",
  inner: ["decorated_definition", "function_definition", "class_definition"],
  declarations: {
    function_definition: (node) => (node.parent?.type === "decorated_definition" ? undefined : definition(node)),
    class_definition: (node) => (node.parent?.type === "decorated_definition" ? undefined : definition(node)),
    decorated_definition: (node) => definition(field(node, "definition")),
    type_alias_statement: (node) => ({ name: node.descendantsOfType("identifier")[0], role: "type", exported: true }),
    expression_statement: assignment,
    if_statement: conditional,
    try_statement: conditional,
    else_clause: (node) => (node.parent?.parent?.type === "module" ? { role: "statements", body: node } : undefined),
    import_statement: IMPORTS,
    import_from_statement: IMPORTS,
    future_import_statement: IMPORTS,
  },
  imports: {
    import_statement: (node) => names(node).map(({ imported, local }) => whole(imported, local)),
    import_from_statement: (node) => {
      const specifier = field(node, "module_name")?.text ?? ""
      return [child(node, "wildcard_import") ? whole(specifier) : { specifier, names: names(node), reexport: false }]
    },
  },
}
