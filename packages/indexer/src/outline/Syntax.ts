import type { Import, Reference, Role } from "@solera/core/internal"
import type { Source } from "./Source.ts"

export interface Declaration {
  /** Empty for imports. */
  readonly name: string
  readonly role: Role
  readonly exported?: boolean | undefined
  /** Where that is not just `name`. */
  readonly defines?: ReadonlyArray<string> | undefined
  /** It is reached through a receiver even where it stands in a function, as the method of an object is. */
  readonly isProperty?: boolean | undefined
  /** It has no body. Such a method has the role `variable`, since it is too slight for an item. */
  readonly abstract?: "method" | "field" | undefined
  readonly aliasOf?: string | undefined
  /** It only brackets several declarations, as Go's `const ( … )` does, and each of them is among `Syntax.inner`. */
  readonly isGroup?: boolean | undefined
}

/** A declaration at any depth, which is a node of the graph even if it is too small to be an item. */
export interface Inner {
  readonly declaration: Declaration
  /** Offsets. */
  readonly from: number
  readonly to: number
}

/** A node of any language's syntax tree, seen as a run of lines. */
export interface Block {
  /** The first line of the comments above it, else `first`. */
  readonly lead: number
  readonly first: number
  readonly last: number
  readonly declaration?: Declaration | undefined
  /** Its members are items however small it is, as in a class. Other blocks are entered only when they are large. */
  readonly open?: boolean
  /** In source order. Lazy, since most blocks are never entered. */
  readonly children?: () => ReadonlyArray<Block>
}

export interface Use {
  readonly line: number
  /** Spelled as in `Span.uses`. */
  readonly name: string
  readonly kind?: Reference["kind"]
}

/** What a language tells the cutter about one text. */
export interface Syntax {
  readonly blocks: ReadonlyArray<Block>
  /** In any order. It may repeat what the blocks declare. */
  readonly inner?: ReadonlyArray<Inner>
  readonly uses?: ReadonlyArray<Use>
  readonly imports?: ReadonlyArray<Import>
  readonly tags?: ReadonlyArray<string>
}

/** Hands the syntax to `cut` while its tree is alive: a WebAssembly tree has to be freed afterwards. */
export type Parser = <A>(source: Source, cut: (syntax: Syntax) => A) => A
