import type { Declaration, Symbols } from "@solera/core/internal"
import { encloses } from "../Codebase.ts"
import type { Expression } from "./expressions.ts"
import { localAt } from "./locals.ts"
import type { Tokens } from "./Tokens.ts"

/** One file's tokens, beside what the index knows of it. */
export interface File {
  readonly path: string
  readonly tokens: Tokens
  readonly symbols: Symbols
}

export const isType = ({ role }: Declaration): boolean => role === "class" || role === "type"
export const isFunction = ({ role }: Declaration): boolean =>
  role === "function" || role === "member" || role === "test"

/** The variable that a bare name is, unless it is a declaration, which scopes lead to. */
export function localOf({ tokens, symbols }: File, at: number): Expression | undefined {
  const line = tokens.line(at)
  const holders = symbols.around(line).filter((it) => !isType(it))
  const isInScope = (it: Declaration): boolean =>
    it.isLocal
      ? encloses(it.owner, holders[0]?.symbol)
      : it.role !== "member" && (holders.length === 0 || holders.includes(it))
  if (symbols.byName.get(tokens.text(at))?.some(isInScope)) return undefined
  const isElsewhere = (other: number): boolean => {
    const holder = symbols.at(other)
    return holder?.symbol !== undefined && !holders.includes(holder)
  }
  return localAt(tokens, at, holders.at(-1)?.lines ?? [1, line], isElsewhere)
}
