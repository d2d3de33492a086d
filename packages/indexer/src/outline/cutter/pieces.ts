import type { Item, Role } from "@solera/core/internal"
import type { Source } from "../Source.ts"
import type { Block, Declaration } from "../Syntax.ts"
import type { Boundaries } from "./parts.ts"
import { MOST_NESTING, SIZES } from "./sizes.ts"

/** A declaration, or the file itself, as the holder of lines. */
export interface Owner {
  /** Qualified. Empty for the file and for imports. */
  readonly symbol: string
  readonly role: Role
  readonly exported: boolean
  readonly parent?: Owner
}

/** Lines of one owner, from `start` up to the next piece. */
export interface Piece {
  readonly start: number
  readonly owner: Owner
  /** `rest` is what lies between the owner's members. */
  readonly kind: "code" | "comment" | "rest"
  /** Neighbours with the same `run` are joined. */
  readonly run?: Owner | "imports" | undefined
}

/** A declaration where it stands. */
export interface Definition {
  readonly owner: Owner
  readonly declaration: Declaration
  readonly lines: Item.Lines
  readonly names: ReadonlyArray<string>
  /** One for each name but the first, as in `const a = 1, b = 2`. */
  readonly others: ReadonlyArray<Owner>
  /** Those of `FLAGS` that tell which of its lines it shares. */
  readonly shares?: number
}

export interface Layout {
  readonly file: Owner
  readonly pieces: ReadonlyArray<Piece>
  readonly boundaries: Boundaries
  readonly definitions: ReadonlyArray<Definition>
}

/** What the children of a block may become: items all, items if they are sizeable functions, or places to cut only. */
type Level = "open" | "parted" | "whole"

const STANDS_ALONE: ReadonlySet<Role> = new Set(["function", "member", "class", "test", "section", "dependency"])

const MOST_NAME_LENGTH = 160

export const symbolOf = ({ symbol }: Owner): string | undefined =>
  symbol.slice(0, MOST_NAME_LENGTH).toWellFormed() || undefined

export function ownerOf({ name, role, exported, defines }: Declaration, parent: Owner): Owner {
  const nested = parent.symbol !== "" && name !== "" && role !== "dependency"
  const joint = (role === "test" && defines?.length === 0) || parent.role === "test" ? " > " : "."
  return {
    symbol: nested ? parent.symbol + joint + name : name,
    role: nested && role === "function" ? "member" : role,
    exported: exported ?? parent.exported,
    parent,
  }
}

export function definitionOf(declaration: Declaration, lines: Item.Lines, parent: Owner): Definition {
  const names = (declaration.defines ?? [declaration.name]).filter((name) => name !== "")
  const others = names.slice(1).map((name) => ownerOf({ ...declaration, name }, parent))
  return { owner: ownerOf(declaration, parent), declaration, lines, names, others }
}

/** Whether a block is too slight to pay for an item's header. */
function isTiny(source: Source, { declaration, lead, first, last }: Block, parent: Owner): boolean {
  const size = source.size(lead, last)
  const isSetUp = parent.role === "test" && declaration?.role !== "test"
  if (declaration === undefined || isSetUp) return size <= SIZES.partLeast
  if (declaration.role === "function") return parent.role === "class" && lead === last && size <= SIZES.tiny
  return !STANDS_ALONE.has(declaration.role) && source.size(first, last) <= SIZES.tiny && size <= 2 * SIZES.tiny
}

/** A comment is set apart when it is very long, or when the code would be cut only for its sake. */
function isSetApart(source: Source, { lead, first, last }: Block): boolean {
  const tips = source.size(lead, last) > SIZES.whole && source.size(first, last) <= SIZES.whole
  return source.size(lead, first - 1) >= (tips ? SIZES.nested : SIZES.longComment)
}

/** Walks the blocks of a file, and decides which declaration each line belongs to. */
export function layOut(source: Source, blocks: ReadonlyArray<Block>, role: Role): Layout {
  const file: Owner = { symbol: "", role, exported: false }
  const pieces: Array<Piece> = [{ start: 1, owner: file, kind: "code" }]
  const boundaries = new Map<number, number>()
  const definitions: Array<Definition> = []
  /** The last line that holds code already seen. A block that begins on it cannot begin an item. */
  let taken = 0

  const begin = (piece: Piece): void => {
    while ((pieces.at(-1)?.start ?? 0) >= piece.start) pieces.pop()
    if (piece.start <= source.lineCount) pieces.push(piece)
  }

  const define = (declaration: Declaration, { first, last }: Block, parent: Owner): Owner => {
    const definition = definitionOf(declaration, [first, last], parent)
    if (definition.owner.symbol !== "") definitions.push(definition)
    return definition.owner
  }

  /** A comment at the top of a file that a blank line sets apart is about the file. */
  const startOf = (block: Block): number => {
    if (taken > 0) return Math.max(block.lead, taken + 1)
    let line = block.first
    while (line > block.lead && !source.isBlank(line - 1)) line--
    return line
  }

  const enter = (block: Block, owner: Owner, depth: number, nesting: number): void => {
    const large = source.size(block.lead, block.last) > SIZES.partMost
    const whole = block.declaration && source.size(block.first, block.last) <= SIZES.partMost
    if (block.children && nesting < MOST_NESTING && (block.open || (large && !whole))) {
      taken = Math.max(taken, block.first)
      const parted = source.size(block.first, block.last) > SIZES.whole || !block.declaration
      const level = block.open ? "open" : parted ? "parted" : "whole"
      for (const child of block.children()) visit(child, owner, level, depth, nesting + 1)
    }
    taken = Math.max(taken, block.last)
  }

  const visit = (block: Block, parent: Owner, level: Level, depth: number, nesting: number): void => {
    const { declaration, first, last } = block
    if (first <= taken) {
      if (declaration && level === "open") define(declaration, block, parent)
      enter(block, parent, depth, nesting)
      return
    }
    const start = startOf(block)
    if (taken === 0 && start > block.lead) begin({ start: 1, owner: file, kind: "comment" })
    boundaries.set(start, depth)
    const alone = declaration !== undefined && (STANDS_ALONE.has(declaration.role) || block.open === true)
    const nested = level === "parted" && alone && source.size(start, last) >= SIZES.nested
    if (level !== "open" && !nested) {
      enter(block, parent, depth + 1, nesting)
      return
    }
    const owner = declaration ? define(declaration, block, parent) : parent
    const run =
      owner.role === "imports"
        ? "imports"
        : block.open
          ? owner
          : isTiny(source, { ...block, lead: start }, parent)
            ? parent
            : undefined
    const longComment = isSetApart(source, { ...block, lead: start })
    if (longComment) begin({ start, owner, kind: "comment" })
    begin({ start: longComment ? first : start, owner, kind: block.open && !declaration ? "rest" : "code", run })
    enter(block, owner, depth + 1, nesting)
    begin({ start: taken + 1, owner: parent, kind: "rest" })
  }

  for (const block of blocks) visit(block, file, "open", 0, 0)
  return { file, pieces, boundaries, definitions }
}
