import type { Lines } from "./Item.ts"
import type { Import, Role } from "./Outline.ts"

/** A node of the graph. One item may hold several, and one may span several items. */
export interface Declaration {
  /** Unique within the file. Where the declaration opens an item, it is that item's name. */
  readonly id: string
  /** Qualified. Undefined for a run of lines outside every declaration. */
  readonly symbol: string | undefined
  /** What code calls it, unqualified. Empty for what cannot be called by name, such as a test or a section. */
  readonly name: string
  /** The symbol of what it is a member of. Empty at the top level. */
  readonly owner: string
  readonly role: Role
  /** Without the comment above it, and with its members. */
  readonly lines: Lines
  readonly exported: boolean
  /** Declared inside a function, where only its bare name reaches it. */
  readonly isLocal: boolean
  /** It has no body: a member of an interface, or an abstract method. */
  readonly isAbstract: boolean
  /** Of a property that hands on another declaration, as in `{ ping }`: the use that names it. */
  readonly aliasOf: string | undefined
}

/** The lines on which one name is used in one way. */
export interface Reference {
  /** Spelled as in `Span.uses`. */
  readonly name: string
  /** A `read` is a member or an unknown name that is taken as a value. It says little until types are inferred. */
  readonly kind: "call" | "use" | "read"
  readonly lines: ReadonlyArray<number>
}

/** What one text declares, uses and imports. Like an outline, it holds no path. */
export interface Symbols {
  readonly lineCount: number
  /** In line order, each before its members. */
  readonly declarations: ReadonlyArray<Declaration>
  readonly references: ReadonlyArray<Reference>
  readonly imports: ReadonlyArray<Import>
  /** By `name`, for those that have one. */
  readonly byName: ReadonlyMap<string, ReadonlyArray<Declaration>>
  readonly withSymbol: (symbol: string) => ReadonlyArray<Declaration>
  readonly withOwner: (owner: string | undefined) => ReadonlyArray<Declaration>
  /** Those around a line that have a symbol, innermost first. */
  readonly around: (line: number) => ReadonlyArray<Declaration>
  /** The innermost declaration that holds a line. Every line of a reference has one. */
  readonly at: (line: number) => Declaration | undefined
}
