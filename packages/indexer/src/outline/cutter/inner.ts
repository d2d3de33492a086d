import type { Source } from "../Source.ts"
import type { Inner } from "../Syntax.ts"
import { FLAGS } from "../symbols.ts"
import { type Definition, definitionOf, type Layout, type Owner, ownerOf } from "./pieces.ts"

const ONLY_CLOSERS = /[ \t,;)\]}]*(?:\/\/|#|--|$)/my

const ownName = (name: string): string => name.slice(name.lastIndexOf(".") + 1)

function sharesOf(source: Source, { declaration, from, to }: Inner, first: number, parent: Owner): number {
  if (declaration.role === "variable" && parent.symbol !== "") return FLAGS.sharesAll
  ONLY_CLOSERS.lastIndex = to
  const isFirst = from - source.offsetOf(first) < 200 && source.text.slice(source.offsetOf(first), from).trim() === ""
  return (isFirst ? 0 : FLAGS.sharesFirst) | (ONLY_CLOSERS.test(source.text) ? 0 : FLAGS.sharesLast)
}

/** The declarations that the layout did not reach, each named after the innermost one around it. */
export function innerDefinitions(source: Source, layout: Layout, inner: ReadonlyArray<Inner>): Array<Definition> {
  if (inner.length === 0) return []
  const holders = new Array<Definition | undefined>(source.lineCount + 1)
  const byOwner = new Map<Owner | undefined, Definition>()
  /** The first of a group gives its name to the group's item. */
  const groups = new Map<string, Owner>()
  const byEnds = new Map<string, Definition>()
  for (const definition of layout.definitions) {
    const [first, last] = definition.lines
    const name = ownName(definition.declaration.name)
    if (definition.declaration.isGroup) {
      groups.set(name, definition.owner)
      continue
    }
    holders.fill(definition, first, last + 1)
    byOwner.set(definition.owner, definition)
    byEnds.set(`${first}< ${name}`, definition).set(`${last}> ${name}`, definition)
  }
  // A method outside every declaration, as in `define({ start() {} })`, is no function of the file.
  const unnamed = ownerOf({ name: "(object)", role: "variable" }, layout.file)

  const found: Array<Definition> = []
  const open: Array<{ readonly to: number; readonly definition: Definition }> = []
  for (const it of inner.toSorted((a, b) => a.from - b.from || b.to - a.to)) {
    const { declaration, from, to } = it
    const [first, last] = [source.lineAt(from), source.lineAt(to - 1)]
    while ((open.at(-1)?.to ?? to) < to) open.pop()
    const name = ownName(declaration.name)
    let definition = declaration.aliasOf
      ? undefined
      : (byEnds.get(`${first}< ${name}`) ?? byEnds.get(`${last}> ${name}`))
    if (definition === undefined) {
      let outer = holders[first]
      while (outer && outer.lines[1] < last) outer = byOwner.get(outer.owner.parent)
      const around = open.at(-1)?.definition
      if (around && around.lines[0] >= (outer?.lines[0] ?? 0)) outer = around
      const parent = outer?.owner ?? (declaration.isProperty ? unnamed : layout.file)
      const own = definitionOf(declaration, [first, last], parent)
      const owner = (outer ? undefined : groups.get(name)) ?? own.owner
      definition = { ...own, owner, shares: sharesOf(source, it, first, parent) }
      found.push(definition)
    }
    open.push({ to, definition })
  }
  return found
}
