import type { Node } from "web-tree-sitter"
import { child, type Declared, type Grammar, unquoted, whole } from "../Grammar.ts"

const isTop = (node: Node | null | undefined): boolean => node?.parent?.parent?.type === "config_file"

/** A block is named as expressions name it: `var.zone`, `disk.data`, `data.image.base`, `module.network`. */
function block(node: Node): Declared | undefined {
  if (!isTop(node)) return undefined
  const [kind = "", ...labels] = node.namedChildren.flatMap((it) =>
    it.type === "identifier" || it.type === "string_lit" ? unquoted(it) : [],
  )
  if (kind === "locals") return { role: "statements", body: child(node, "body") }
  const path = [...(kind === "resource" ? [] : [kind === "variable" ? "var" : kind]), ...labels]
  const name = path.at(-1) ?? kind
  const role = kind === "variable" || kind === "output" ? "variable" : "class"
  return {
    name,
    owner: path.slice(0, -1).join("."),
    role,
    exported: true,
    defines: labels.length > 0 ? [name] : [],
  }
}

function attribute(node: Node): Declared | undefined {
  const [name, holder] = [node.firstNamedChild, node.parent?.parent]
  if (isTop(node)) return { name, role: "variable" }
  return isTop(holder) && holder?.firstNamedChild?.text === "locals"
    ? { name, owner: "local", role: "variable" }
    : undefined
}

export const grammar: Grammar = {
  wasm: "hcl",
  isSmall: true,
  strings: ["template_literal"],
  hasOnlyPaths: true,
  declarations: { block, attribute },
  imports: {
    attribute: (node) => {
      const path = node.firstNamedChild?.text === "source" ? /"(\.\.?\/[^"]*)"/.exec(node.text)?.[1] : undefined
      return path ? [whole(path, path)] : []
    },
  },
}
