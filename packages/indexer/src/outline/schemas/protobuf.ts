import type { Import } from "@solera/core/internal"
import { blockAt } from "../data/entries.ts"
import type { Block, Declaration, Inner, Parser, Use } from "../Syntax.ts"

const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|\bimport\s+(?:public\s+|weak\s+)?["']([^"'\n]+)["']|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\b(message|enum|service|rpc)\s+(\w+)(?=\s*[{(])|(\w+)(?=\s*=\s*-?\d)|\b(?:[a-z]\w*\.)*([A-Z][\w.]*)|[{};]/g

/** Messages, enums and services are items, and what they hold are their members. */
export const protobuf: Parser = (source, cut) => {
  const [blocks, inner, uses, imports]: [Array<Block>, Array<Inner>, Array<Use>, Array<Import>] = [[], [], [], []]
  const open: Array<{ readonly declaration: Declaration; readonly from: number; readonly depth: number }> = []
  let depth = 0
  for (const { 0: token, 1: specifier, 2: kind, 3: name = "", 4: field, 5: type, index } of source.text.matchAll(
    TOKEN,
  )) {
    const line = source.lineAt(index)
    if (specifier) {
      imports.push({ specifier, names: [{ imported: "*", local: "*" }], reexport: false })
      blocks.push(blockAt(source, { line, name: "", role: "imports" }, line))
    } else if (kind) {
      const role = kind === "rpc" ? "function" : kind === "enum" ? "type" : "class"
      open.push({ declaration: { name, role, exported: true }, from: index, depth })
    } else if (field && open.length > 0 && open.at(-1)?.depth !== depth)
      inner.push({ declaration: { name: field, role: "variable" }, from: index, to: index + field.length })
    else if (type) uses.push({ name: type, line })
    else if (token === "{") depth++
    else if (token === "}" || token === ";") {
      if (token === "}") depth--
      const closed = open.at(-1)?.depth === depth ? open.pop() : undefined
      if (closed === undefined) continue
      const { declaration, from } = closed
      if (open.length > 0) inner.push({ declaration, from, to: index + 1 })
      else blocks.push({ ...blockAt(source, { ...declaration, line: source.lineAt(from) }, line), declaration })
    }
  }
  return cut({ blocks, inner, uses, imports })
}
