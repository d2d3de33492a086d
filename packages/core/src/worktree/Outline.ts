import type { Lines } from "./Item.ts"

export type Role =
  | "imports"
  | "function"
  | "class"
  | "member"
  | "type"
  | "variable"
  | "test"
  | "statements"
  /** A doc comment too long to share an item with its declaration. */
  | "comment"
  | "section"
  | "key"
  | "dependency"
  | "window"

/** The place and shape of one item, without its text. */
export interface Span {
  /** Unique within the file, and the same after an edit elsewhere in it. */
  readonly name: string
  /** Qualified name of the declaration, heading or key. The parts of a large declaration share it. */
  readonly symbol?: string | undefined
  readonly role: Role
  readonly lines: Lines
  /** Counts from 0 through the parts of a large declaration; part 0 holds the signature. */
  readonly part: number
  readonly exported: boolean
  /** The unqualified names that it declares. */
  readonly defines: ReadonlyArray<string>
  /** The qualified names of the small declarations inside it, such as the members of an interface. */
  readonly members?: ReadonlyArray<string> | undefined
  /**
   * What it calls or refers to: `name`, `owner.name` where the owner is imported or declared in the file, `this.name`,
   * or `.name` on any other receiver. For a document section, the names and paths in its code.
   */
  readonly uses: ReadonlyArray<string>
}

export interface Import {
  /** As written. Empty for the file itself, as in `export { a as b }`. */
  readonly specifier: string
  /** `imported` is `*` for a whole module and `default` for its default export. `local` is `*` when it brings in every name. */
  readonly names: ReadonlyArray<{ readonly imported: string; readonly local: string }>
  readonly reexport: boolean
}

/** All that a parser learns from one text. It holds no path, so that it can be cached by content. */
export interface Outline {
  readonly language: string
  /** In line order, and tiling the file. An empty file has none. */
  readonly spans: ReadonlyArray<Span>
  readonly imports: ReadonlyArray<Import>
  /** From a document's front matter. */
  readonly tags: ReadonlyArray<string>
}

/** The spans of a declaration, by its qualified name, else by the end of it, else among the names inside a span. */
export function spansNamed({ spans }: Outline, symbol: string): ReadonlyArray<Span> {
  const within = (outer: string, span: Span): boolean =>
    span.symbol === outer || [".", " > "].some((joint) => span.symbol?.startsWith(outer + joint))
  const exact = spans.filter((span) => within(symbol, span) || span.name === symbol)
  if (exact.length > 0) return exact
  const outers = spans.flatMap((span) =>
    span.symbol?.endsWith(`.${symbol}`) || span.symbol?.endsWith(` > ${symbol}`) ? [span.symbol] : [],
  )
  if (outers.length > 0) return spans.filter((span) => outers.some((outer) => within(outer, span)))
  const dot = symbol.lastIndexOf(".")
  const [parent, name] = [symbol.slice(0, Math.max(dot, 0)), symbol.slice(dot + 1)]
  const isMember = (member: string): boolean => member === symbol || member.endsWith(`.${symbol}`)
  const defining = spans.filter(
    (it) => it.defines.includes(symbol) || (it.defines.includes(name) && within(parent, it)),
  )
  return defining.length > 0 ? defining : spans.filter((span) => span.members?.some(isMember))
}

/** What the files of one language get. */
export interface LanguageSupport {
  readonly language: string
  readonly files: number
  /** Such as `declarations, imports, calls`. */
  readonly gets: string
}
