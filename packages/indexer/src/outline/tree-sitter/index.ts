import type { Node } from "web-tree-sitter"
import { MOST_NESTING } from "../cutter/sizes.ts"
import type { Source } from "../Source.ts"
import type { Block, Declaration, Inner, Parser, Syntax } from "../Syntax.ts"
import type { Declared, Grammar } from "./Grammar.ts"
import { marksOf } from "./marks.ts"
import { loadParser } from "./runtime.ts"
import { usesOf } from "./uses.ts"

/** Nodes that begin where their first statement does, and so would hide it. */
const LISTS: ReadonlySet<string> = new Set(["block", "body", "body_statement", "statements", "enum_body_declarations"])
/** A name that opens an entry of a list, where a type in upper case or with a qualifier may stand too. */
const PARAMETER = /(?<=[(,]\s{0,80}\*{0,2})[a-z_]\w*(?![\w.\]])/g

/** What stands right inside one of these is reached through a receiver. */
const MEMBER_LIST = /^(?:class_body|template_body|(?:field_)?declaration_list|table_constructor)$/

function declarationOf({ name, owner, body: _, ...rest }: Declared, parent: string): Declaration | undefined {
  const own = typeof name === "string" ? name : name?.text.replaceAll("`", "")
  if (own === undefined) return undefined
  if (!owner) return { ...rest, name: own, isProperty: MEMBER_LIST.test(parent) }
  const role = rest.role === "function" ? "member" : rest.role
  return { ...rest, name: `${owner}.${own}`, role, defines: rest.defines ?? [own], isProperty: true }
}

function syntaxOf(grammar: Grammar, source: Source, root: Node): Syntax {
  const { leading, skipped, known, isLeading, imports, nested, binders, named } = marksOf(grammar, source, root)
  const { labels = {}, parameters } = grammar

  /** For each line, where the comments above it begin, or 0. */
  const leads = new Int32Array(source.lineCount + 2)
  for (let line = 1; line < source.lineCount; line++) {
    const lead = leads[line] ?? 0
    leads[line + 1] = isLeading[line] ? lead || line : lead > 0 && source.isBlank(line) ? lead : 0
  }

  const inner: Array<Inner> = []
  /** Of the members of each body, in case it is too small to be entered. */
  const places = new Map<Block, Inner>()
  /** The offsets of the names that blocks declare. */
  const seen = new Set<number>()

  const blocksIn = (parent: Node, nesting: number): Array<Block> => {
    const blocks: Array<Block> = []
    const within = parent.type
    for (const node of parent.namedChildren) {
      const { type } = node
      const before = type === grammar.trailing ? blocks.pop() : undefined
      if (LISTS.has(type) && !grammar.declarations[type])
        for (const block of blocksIn(node, nesting)) blocks.push(block)
      else if (before)
        blocks.push({
          ...blockOf(node, within, nesting),
          lead: before.lead,
          first: before.first,
          declaration: before.declaration,
        })
      else if (!leading.includes(type)) blocks.push(blockOf(node, within, nesting))
    }
    return blocks
  }

  const linesOf = (node: Node): readonly [number, number] => {
    const first = source.lineAt(node.startIndex)
    let last = Math.max(first, source.lineAt(node.endIndex - 1))
    while (last > first && (isLeading[last] || source.isBlank(last))) last--
    return [first, last]
  }
  const placeOf = (node: Node, declaration: Declaration, last: number): Inner => ({
    declaration,
    from: node.startIndex,
    to: Math.min(node.endIndex, source.offsetOf(last + 1) - 1),
  })

  /** False for a name that was claimed before. */
  const claim = ({ name }: Declared): boolean => {
    if (!name || typeof name === "string") return true
    if (seen.has(name.startIndex)) return false
    seen.add(name.startIndex)
    skipped.push([name.startIndex, name.endIndex])
    return true
  }

  const blockOf = (node: Node, within: string, nesting: number): Block => {
    const [first, last] = linesOf(node)
    const lead = leads[first] || first
    const declared = grammar.declarations[node.type]?.(node)
    const declaration = declared && declarationOf(declared, within)
    if (declared) claim(declared)
    if (declaration && (nesting === 0 || declaration.role === "class" || grammar.bareCalls)) {
      for (const name of declared.owner ? [] : (declaration.defines ?? [declaration.name])) known.add(name)
    }
    const body = node.isError ? node : declared?.body
    const members =
      body && nesting < MOST_NESTING ? blocksIn(body, declaration || node.isError ? nesting + 1 : nesting) : undefined
    const open =
      members !== undefined &&
      (!declaration ||
        members.some((it) => it.open || it.declaration?.role === "function" || it.declaration?.role === "test"))
    const block = { lead, first, last, declaration, open, children: () => members ?? blocksIn(node, nesting + 1) }
    if (declaration?.name && nesting > 0) places.set(block, placeOf(node, declaration, last))
    if (!open) for (const member of members ?? []) inner.push(...[places.get(member) ?? []].flat())
    return block
  }

  const blocks = blocksIn(root, 0)
  for (const node of nested) {
    // Most are blocks already, which their names tell at less cost.
    if (seen.has(node.childForFieldName("name")?.startIndex ?? -1)) continue
    const declared = grammar.declarations[node.type]?.(node)
    const declaration = declared && claim(declared) ? declarationOf(declared, node.parent?.type ?? "") : undefined
    if (declaration?.name) inner.push(placeOf(node, declaration, linesOf(node)[1]))
  }
  const hidden = binders.flatMap((node) => {
    for (const label of labels[node.type]?.(node) ?? []) skipped.push([label.startIndex, label.endIndex])
    const names = node.type === parameters ? (node.text.match(PARAMETER) ?? []).filter((name) => known.has(name)) : []
    return names.map((name) => ({ name, from: node.startIndex, to: node.parent?.endIndex ?? node.endIndex }))
  })
  for (const [pattern, spell] of grammar.callbacks ?? [])
    for (const match of source.text.matchAll(pattern)) {
      const line = source.lineAt(match.index)
      if (!isLeading[line]) named.push({ name: spell(match), line, kind: "read" })
    }
  const isKeyword = (word: string) =>
    /^(?:this|super|[sS]elf|def|init)$/.test(word) || root.tree.language.idForNodeType(word, false) !== null
  const uses = usesOf(source, grammar, { skipped, known, hidden, isKeyword })
  return { blocks, inner, imports, uses: named.length > 0 ? [...uses, ...named].sort((a, b) => a.line - b.line) : uses }
}

export async function treeSitter(grammar: Grammar): Promise<Parser> {
  const parse = await loadParser(grammar)
  return (source, cut) =>
    parse(grammar.prepare?.(source.text) ?? source.text, (root) => cut(syntaxOf(grammar, source, root)))
}
