import type { Import } from "@solera/core/internal"
import type { Node } from "web-tree-sitter"
import type { Declaration } from "../Syntax.ts"

/** What a node declares. With no `name`, it only groups its members, as a namespace does. */
export interface Declared extends Omit<Declaration, "name"> {
  readonly name?: Node | string | null | undefined
  /** The type that it belongs to, where it is written outside that type. */
  readonly owner?: string | undefined
  /** The node whose children are its members. */
  readonly body?: Node | null | undefined
}

/** All that Solera knows of one language that tree-sitter parses. */
export interface Grammar {
  /** As in `tree-sitter-NAME.wasm`. */
  readonly wasm: string
  /** Cheap for V8 to optimise, after which it parses faster. */
  readonly isSmall?: boolean
  /** By node type. */
  readonly declarations: Readonly<Record<string, (node: Node) => Declared | undefined>>
  /** Those node types that are also looked for inside functions and small types. */
  readonly inner?: ReadonlyArray<string>
  /** By node type, at any depth. */
  readonly imports: Readonly<Record<string, (node: Node) => ReadonlyArray<Import>>>
  /** By node type: the names in it that label a field or an argument, and so refer to nothing in scope. */
  readonly labels?: Readonly<Record<string, (node: Node) => ReadonlyArray<Node>>>
  /** The node type of a function's parameter list. */
  readonly parameters?: string
  /** Node types that belong to the declaration below them: attributes, and comments that marks.ts does not list. */
  readonly attributes?: ReadonlyArray<string>
  /** A node type that belongs to the declaration before it. */
  readonly trailing?: string
  /** Node types whose text holds no code. */
  readonly strings: ReadonlyArray<string>
  /** The node type of code inside one of those, where the grammar has no node for the text around it. */
  readonly interpolation?: string
  /** Calls need no parentheses. */
  readonly bareCalls?: boolean
  /** The node type of a command's name, which need not look like other names. */
  readonly command?: string
  /** A name that the file neither declares nor imports may be that of another file. */
  readonly sharesNames?: boolean
  /** Every dotted name is a path from the top, as `var.zone` is, and its parts may have hyphens. */
  readonly hasOnlyPaths?: boolean
  /** Where a symbol or a string names a function for a framework to call, and the use that each match stands for. */
  readonly callbacks?: ReadonlyArray<readonly [RegExp, (match: RegExpExecArray) => string]>
  /** Rewrites the joints between names as most languages spell them, and keeps every offset. */
  readonly respell?: (text: string) => string
  /** Blanks out what the grammar cannot parse, and keeps every offset. */
  readonly prepare?: (text: string) => string
}

export const field = (node: Node | null | undefined, name: string): Node | undefined =>
  node?.childForFieldName(name) ?? undefined

export const child = (node: Node | null | undefined, ...types: ReadonlyArray<string>): Node | undefined =>
  node?.namedChildren.find(({ type }) => types.includes(type))

export const IMPORTS = (): Declared => ({ name: "", role: "imports" })

/** A module taken whole, under one name, or with all its names under `*`. */
export const whole = (specifier: string, local = "*"): Import => ({
  specifier,
  names: [{ imported: "*", local }],
  reexport: false,
})

/** The last segment of a path such as `a.b.C`, taken from the module that the others name. */
export function lastOf(path: string, separator: string, local?: string): Import {
  const at = path.lastIndexOf(separator)
  if (at < 0) return whole(path, local ?? path)
  const imported = path.slice(at + separator.length)
  return { specifier: path.slice(0, at), names: [{ imported, local: local ?? imported }], reexport: false }
}

export const unquoted = (node: Node | undefined): string => node?.text.replace(/^["'`<]|["'`>]$/g, "") ?? ""

export const blank = (text: string): string => text.replace(/[^\n]/g, " ")

/** A method without a body is too slight for an item of its own. */
export const callable = (hasBody: unknown): Pick<Declared, "role" | "abstract"> =>
  hasBody ? { role: "function" } : { role: "variable", abstract: "method" }

export const titleOf = (node: Node | undefined): string => unquoted(node).replace(/\s+/g, " ").slice(0, 60)
