import type { Node } from "../Codebase.ts"

/** Of a class or an interface, or the object that a variable holds or a function returns. */
export interface Instance {
  readonly is: "instance"
  readonly type: Node
  readonly args: ReadonlyArray<Values>
  /** It cannot be of a subtype. */
  readonly isExact: boolean
  /** As `super` sees it, without its own members. */
  readonly isBase?: boolean
}

/** Of a type from beyond the repository, which may hold values of the repository's own. */
export interface Outside {
  readonly is: "outside"
  readonly name: string
  readonly args: ReadonlyArray<Values>
  /** It is a module, a function or a class, whose results may be anything. */
  readonly isStatic?: boolean
  /** The method that is about to be called on it. */
  readonly method?: string
}

/** A function or a class itself. A method comes with what it was taken from, and with the type that declares it. */
export interface Callable {
  readonly is: "callable"
  readonly node: Node
  readonly receiver?: Instance | undefined
  readonly owner?: Instance | undefined
}

export type Value = Instance | Outside | Callable

/** All that an expression may be. Empty when that is not known. */
export type Values = ReadonlyArray<Value>

const MOST_VALUES = 12

export const instanceOf = (type: Node, isExact = false): Instance => ({ is: "instance", type, args: [], isExact })

export const outside = (name = "", args: ReadonlyArray<Values> = []): Values => [{ is: "outside", name, args }]

/** One that is not known leaves the whole unknown. */
export function either(all: ReadonlyArray<Values>): Values {
  const values = all.flat()
  return values.length > MOST_VALUES || all.some((it) => it.length === 0) ? [] : values
}
