import type { Import, Role } from "@solera/core/internal"
import type { Node } from "web-tree-sitter"
import { callable, child, type Declared, field, type Grammar, IMPORTS, lastOf, whole } from "../Grammar.ts"

const isPublic = (node: Node): boolean => node.firstNamedChild?.type === "visibility_modifier"

const item =
  (role: Role) =>
  (node: Node): Declared => ({ name: field(node, "name"), role, exported: isPublic(node) })

function isTest(node: Node): boolean {
  const above = node.previousNamedSibling
  return above?.type === "attribute_item" && (/^#\[(?:\w+::)*test\b/.test(above.text) || isTest(above))
}

/** A block with one function, as most trait implementations are, is known by that function. */
function implementation(node: Node): Declared {
  const type = field(node, "type")
  const owner = (type?.descendantsOfType(["type_identifier", "primitive_type"])[0] ?? type)?.text
  const body = field(node, "body")
  const [only, second] = body?.namedChildren.filter(({ type }) => type === "function_item") ?? []
  if (only === undefined || second !== undefined) return { name: owner, role: "class", defines: [], body }
  return { name: field(only, "name"), owner, role: "function", exported: isPublic(only) || !!field(node, "trait") }
}

/** The paths that a `use` tree spells out. */
function used(node: Node | undefined, prefix: string): Array<Import> {
  if (node === undefined || node.type.endsWith("comment")) return []
  if (node.type === "use_list") return node.namedChildren.flatMap((entry) => used(entry, prefix))
  const path = `${prefix}${(field(node, "list") || field(node, "alias") ? field(node, "path") : node)?.text ?? ""}`
  if (node.type === "scoped_use_list") return used(field(node, "list"), path === prefix ? path : `${path}::`)
  return [lastOf(path.replace(/^::|::self$/g, ""), "::", field(node, "alias")?.text)]
}

/** The file that `#[path = "…"]` names for a module. */
function pathOf(node: Node): string | undefined {
  const above = node.previousNamedSibling
  if (!above || !/^attribute_item$|comment$/.test(above.type)) return undefined
  return /^#\[(?:cfg_attr\(.*,)?\s*path\s*=\s*"([^"]+)"/s.exec(above.text)?.[1] ?? pathOf(above)
}

function isInInlineModule(node: Node): boolean {
  return node.parent !== null && (node.parent.type === "mod_item" || isInInlineModule(node.parent))
}

export const grammar: Grammar = {
  wasm: "rust",
  attributes: ["attribute_item"],
  strings: ["string_literal", "raw_string_literal"],
  inner: ["function_item", "enum_variant"],
  callbacks: [
    [
      /\b(?:default|(?:de)?serialize_with|skip_serializing_if) = "([\w:]+)"/g,
      ([, path = ""]) => path.replaceAll("::", "."),
    ],
  ],
  declarations: {
    function_item: (node) => item(isTest(node) ? "test" : "function")(node),
    function_signature_item: (node) => ({ name: field(node, "name"), ...callable(false) }),
    enum_variant: (node) => ({ name: field(node, "name"), role: "variable" }),
    struct_item: item("type"),
    enum_item: item("type"),
    union_item: item("type"),
    type_item: item("type"),
    const_item: item("variable"),
    static_item: item("variable"),
    macro_definition: item("function"),
    trait_item: (node) => ({ ...item("class")(node), body: field(node, "body") }),
    impl_item: implementation,
    mod_item: (node) => (field(node, "body") ? { ...item("type")(node), body: field(node, "body") } : IMPORTS()),
    use_declaration: IMPORTS,
    extern_crate_declaration: IMPORTS,
  },
  imports: {
    use_declaration: (node) =>
      used(field(node, "argument"), "").map((it) => ({
        ...it,
        specifier:
          it.specifier.startsWith("super") && isInInlineModule(node)
            ? it.specifier.replace("super", "self")
            : it.specifier,
        reexport: isPublic(node),
      })),
    mod_item: (node) => {
      if (child(node, "declaration_list")) return []
      const [name, path] = [field(node, "name")?.text, pathOf(node)]
      return [path === undefined ? lastOf(`self::${name}`, "::") : whole(`./${path}`, name)]
    },
    extern_crate_declaration: (node) => {
      const name = field(node, "name")?.text ?? ""
      return [whole(name, field(node, "alias")?.text ?? name)]
    },
  },
}
