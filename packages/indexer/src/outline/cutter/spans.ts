import type { Role, Span } from "@solera/core/internal"
import type { Source } from "../Source.ts"
import type { Syntax } from "../Syntax.ts"
import type { StoredSymbols } from "../symbols.ts"
import { isOverload, symbolsOf } from "./declarations.ts"
import { innerDefinitions } from "./inner.ts"
import { partsOf } from "./parts.ts"
import { type Layout, layOut, type Owner, type Piece, symbolOf } from "./pieces.ts"
import { SIZES } from "./sizes.ts"

const CLOSER = /^(?:[\s()\]}>;,]*|end|fi|done|esac|#\s*endif\b.*|<\/[\w.:-]+>|[)\]};]+\s*\/[/*].*)$/
const OPENER = /^(?:[{[]$|<script\b[^<]*$)/

const isCloser = (line: string): boolean => CLOSER.test(line.trim())

/**
 * Blank lines, closing brackets and the last lines of a function go to the piece before. A lone line that only leads
 * in, such as `private:` or `#ifdef X`, goes to the piece after.
 */
function withoutScraps(source: Source, pieces: ReadonlyArray<Piece>): Array<Piece> {
  const kept: Array<Piece> = []
  let carried: number | undefined = 1
  for (const [at, piece] of pieces.entries()) {
    const end = pieces[at + 1]?.start ?? source.lineCount + 1
    const isRest = piece.kind === "rest"
    let [start, last] = [piece.start, end - 1]
    while (start < end && (isRest ? isCloser(source.line(start)) : source.isBlank(start))) start++
    while (last > start && source.isBlank(last)) last--
    const inFunction = piece.owner.role === "function" || piece.owner.role === "member"
    if (start === end || (isRest && inFunction && source.size(start, end - 1) < SIZES.tiny)) continue
    const leadsIn = isRest || (at === 0 && piece.owner.symbol === "" && OPENER.test(source.line(start)))
    if (leadsIn && start === last && end <= source.lineCount) {
      carried ??= start
      continue
    }
    kept.push({ ...piece, start: carried ?? start })
    carried = undefined
  }
  return kept.length > 0 ? kept : pieces.slice(0, 1)
}

/** Each place where an item begins, with the piece that it begins in. */
function cutsOf(source: Source, { pieces: all, boundaries }: Layout): Array<Piece> {
  const pieces = withoutScraps(source, all)
  const cuts: Array<Piece> = []
  let group: Array<Piece> = []
  const close = (end: number): void => {
    let at = 0
    for (const start of partsOf(source, boundaries, group[0]?.start ?? 1, end)) {
      while ((group[at + 1]?.start ?? Number.POSITIVE_INFINITY) <= start) at++
      const piece = group[at]
      if (piece) cuts.push({ ...piece, start })
    }
    group = []
  }
  for (const piece of pieces) {
    const before = group.at(-1)
    const isShort = source.size(group[0]?.start ?? 1, piece.start - 1) < SIZES.partLeast
    if (isShort && before?.kind === "code" && piece.kind === "code" && isOverload(before.owner, piece.owner)) {
      group.push({ ...piece, owner: before.owner })
      continue
    }
    const isDocstring = before?.owner === piece.owner && before.run === piece.owner
    if (before && !isDocstring && (piece.run === undefined || piece.run !== before.run)) close(piece.start - 1)
    group.push(piece)
  }
  close(source.lineCount)
  return cuts
}

/** Gives out `name`, then `name#2` and so on. */
function namer(): (name: string) => string {
  const counts = new Map<string, number>()
  return (wanted) => {
    let count = counts.get(wanted) ?? 0
    let name = wanted
    while (counts.has(name)) name = `${wanted}#${++count}`
    counts.set(name, 1).set(wanted, Math.max(count, 1))
    return name
  }
}

/** Cuts a text into spans that tile it, and lists its symbols. Lines that no block claims take the role `loose`. */
export function cutUp(source: Source, syntax: Syntax, loose: Role): { spans: Array<Span>; symbols: StoredSymbols } {
  const [{ imports = [], uses = [] }, { lineCount }] = [syntax, source]
  if (lineCount === 0) return { spans: [], symbols: { lineCount, declarations: [], references: [], imports } }
  const layout = layOut(source, syntax.blocks, loose)
  const cuts = cutsOf(source, layout)
  const spanAt = new Int32Array(source.lineCount + 1)
  for (const [at, cut] of cuts.entries()) spanAt.fill(at, cut.start, cuts[at + 1]?.start)
  const contents = cuts.map(() => ({ defines: new Set<string>(), uses: new Set<string>(), exported: false }))
  for (const { owner, lines, names } of layout.definitions) {
    const content = contents[spanAt[lines[0]] ?? -1]
    for (const name of names) content?.defines.add(name)
    if (content && names.length > 0) content.exported ||= owner.exported
  }
  for (const { line, name, kind } of uses) if (kind !== "read") contents[spanAt[line] ?? -1]?.uses.add(name)
  const inner = innerDefinitions(source, layout, syntax.inner ?? [])
  const members = new Array<Array<string> | undefined>(cuts.length)
  for (const { owner, others, lines, names } of inner)
    for (let at = spanAt[lines[0]] ?? 0; names.length > 0 && at <= (spanAt[lines[1]] ?? 0); at++) {
      members[at] ??= []
      for (const member of [owner, ...others]) members[at]?.push(symbolOf(member) ?? "")
    }
  const unique = namer()
  const partCounts = new Map<Owner, number>()
  const opened = new Map<Owner, string>()

  const spans = cuts.map(({ start, owner, kind }, at): Span => {
    const symbol = symbolOf(owner)
    const isComment = kind === "comment"
    const role = isComment ? "comment" : owner.role
    const part = symbol === undefined ? 0 : isComment ? 1 : (partCounts.get(owner) ?? 0)
    if (!isComment) partCounts.set(owner, part + 1)
    const name = unique(symbol === undefined ? `(${role})` : isComment ? `${symbol}#doc` : symbol)
    if (part === 0) opened.set(owner, name)
    const { defines = [], uses = [], exported = false } = contents[at] ?? {}
    return {
      name,
      symbol,
      role,
      lines: [start, (cuts[at + 1]?.start ?? source.lineCount + 1) - 1],
      part,
      exported: owner.exported || exported,
      defines: [...defines],
      members: members[at],
      uses: role === "imports" ? [] : [...uses],
    }
  })
  const definitions = [...layout.definitions.filter(({ declaration }) => !declaration.isGroup), ...inner]
  const cut = { source, spans, spanAt, opened, unique }
  return { spans, symbols: { lineCount, ...symbolsOf(definitions, uses, cut), imports } }
}
