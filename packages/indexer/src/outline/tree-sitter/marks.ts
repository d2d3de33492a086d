import type { Node } from "web-tree-sitter"
import type { Source } from "../Source.ts"
import type { Use } from "../Syntax.ts"
import type { Grammar } from "./Grammar.ts"
import { KEYWORDS } from "./uses.ts"

const COMMENTS = ["comment", "line_comment", "block_comment", "multiline_comment", "documentation_comment"]

/** All that is wanted from any depth of a tree, in one walk: imports, comments, strings, commands and inner declarations. */
export function marksOf(grammar: Grammar, source: Source, root: Node) {
  const leading = [...COMMENTS, ...(grammar.attributes ?? [])]
  const skipped: Array<readonly [number, number]> = []
  const known = new Set<string>()
  /** Lines that hold only comments or attributes. Grammars differ in where they hang those, so lines decide. */
  const isLeading = new Uint8Array(source.lineCount + 2)
  const { labels = {}, parameters, command, interpolation } = grammar
  const innerTypes = new Set(grammar.inner)
  const binderTypes = new Set([...Object.keys(labels), ...(parameters ? [parameters] : [])])
  const [nested, binders]: [Array<Node>, Array<Node>] = [[], []]
  const named: Array<Use> = []
  const wanted = [...leading, ...grammar.strings, ...Object.keys(grammar.imports), ...innerTypes, ...binderTypes]

  const imports = root
    .descendantsOfType([...wanted, "type_identifier", ...(command ? [command] : [])])
    .flatMap((node) => {
      const { type, startIndex } = node
      if (innerTypes.has(type)) nested.push(node)
      if (binderTypes.has(type)) binders.push(node)
      if (innerTypes.has(type) || binderTypes.has(type)) return []
      const { endIndex } = node
      if (type === command) {
        const name = source.text.slice(startIndex, endIndex)
        if (!/^[A-Za-z_][\w:.-]*$/.test(name)) return []
        if (!KEYWORDS.has(name))
          named.push({ name: name.replaceAll(".", "-"), line: source.lineAt(startIndex), kind: "call" })
      }
      const imported = grammar.imports[type]?.(node).filter((it) => it.specifier !== "" || it.reexport)
      if (type === "type_identifier") known.add(source.text.slice(startIndex, endIndex))
      else if (imported === undefined || imported.some((it) => it.specifier !== "")) {
        const holes =
          interpolation && grammar.strings.includes(type)
            ? node.namedChildren.filter((it) => it.type === interpolation)
            : []
        const ends = [startIndex, ...holes.flatMap((it) => [it.startIndex, it.endIndex]), endIndex]
        for (let at = 0; at < ends.length; at += 2) skipped.push([ends[at] ?? 0, ends[at + 1] ?? 0])
      }
      if (leading.includes(type)) {
        const [first, last] = [source.lineAt(startIndex), source.lineAt(endIndex - 1)]
        const before = source.text.slice(source.offsetOf(first), startIndex)
        const after = source.text.slice(endIndex, source.offsetOf(last + 1))
        isLeading.fill(1, before.trim() === "" ? first : first + 1, after.trim() === "" ? last + 1 : last)
      }
      return imported ?? []
    })
  for (const { specifier, names } of imports)
    for (const { local } of specifier === "" ? [] : names) known.add(local.split(".")[0] ?? local)

  return { leading, skipped, known, isLeading, imports, nested, binders, named }
}
