import type { Role } from "@solera/core/internal"
import type { Node } from "web-tree-sitter"
import { callable, type Declared, field, type Grammar, IMPORTS, unquoted, whole } from "../Grammar.ts"

const isPublic = (name: Node | undefined): boolean => /^\p{Lu}/u.test(name?.text ?? "")

function spec(role: Role, nodes: ReadonlyArray<Node>): Declared | undefined {
  const names = nodes.flatMap((it) => it.childrenForFieldName("name")).filter((it) => it.isNamed && it.text !== "_")
  const [name] = names
  return name && { name, role, exported: names.some(isPublic), defines: names.map(({ text }) => text) }
}

/** One declaration, or a group of them in parentheses. */
const specs =
  (role: Role) =>
  (node: Node): Declared | undefined => {
    const all = node.namedChildren.filter(({ type }) => type !== "comment")
    const declared = spec(role, all)
    return declared && all.length > 1 ? { ...declared, name: declared.defines?.[0], isGroup: true } : declared
  }

/** One of a group at the top of a file. */
const grouped = (role: Role) => (node: Node) =>
  node.parent?.parent?.type === "source_file" ? spec(role, [node]) : undefined

/** The name that a package most likely gives itself: `yaml` for `gopkg.in/yaml.v3` and for `x/go-yaml/v2`. */
const packageName = (path: string): string => path.replace(/[/.]v\d+$/, "").replace(/^.*\/(?:go-)?|[-.]go$/g, "")

export const grammar: Grammar = {
  wasm: "go",
  isSmall: true,
  strings: ["interpreted_string_literal", "raw_string_literal"],
  sharesNames: true,
  inner: ["type_spec", "type_alias", "const_spec", "var_spec", "method_spec", "field_declaration"],
  labels: {
    field_declaration: (node) => node.childrenForFieldName("name"),
    keyed_element: (node) => {
      const key = node.firstNamedChild
      const isField =
        key?.firstNamedChild?.type === "identifier" && field(node.parent?.parent, "type")?.type !== "map_type"
      return isField ? [key] : []
    },
  },
  declarations: {
    function_declaration: (node) => {
      const name = field(node, "name")
      const isTest =
        /^(?:Test|Benchmark|Fuzz)/.test(name?.text ?? "") && field(node, "parameters")?.text.includes("testing.")
      return { name, role: isTest ? "test" : "function", exported: isPublic(name) }
    },
    method_declaration: (node) => {
      const name = field(node, "name")
      const owner = field(node, "receiver")?.descendantsOfType("type_identifier")[0]?.text
      return { name, owner, role: "function", exported: isPublic(name) }
    },
    type_declaration: specs("type"),
    const_declaration: specs("variable"),
    var_declaration: specs("variable"),
    type_spec: (node) => spec("type", [node]),
    type_alias: grouped("type"),
    const_spec: grouped("variable"),
    var_spec: grouped("variable"),
    method_spec: (node) =>
      node.parent?.parent?.type === "type_spec"
        ? { name: field(node, "name"), ...callable(false), exported: isPublic(field(node, "name")) }
        : undefined,
    field_declaration: (node) =>
      node.parent?.parent?.parent?.type === "type_spec" ? spec("variable", [node]) : undefined,
    package_clause: IMPORTS,
    import_declaration: IMPORTS,
  },
  imports: {
    import_spec: (node) => {
      const path = unquoted(field(node, "path"))
      const alias = field(node, "name")?.text
      return [whole(path, alias === "." ? "*" : (alias ?? packageName(path)))]
    },
  },
}
