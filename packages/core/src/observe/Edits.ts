// What an agent believes of a file once it has edited it: what it knew before, with the lines that it wrote.
import * as TextDiff from "effect/TextDiff"
import type { Belief } from "../session/Holdings.ts"
import type { Item } from "../worktree/Item.ts"

/** How the agent came by one line. */
export type Origin = Pick<Belief, "delivered" | "at" | "clock" | "pinned" | "escaped"> & Partial<Pick<Belief, "kind">>

/** Past this many, a diff may call lines new that are not. */
const MOST_EDITS = 1000

/** For each line after an edit, its index before, or undefined where the edit wrote it. */
export function traceLines(before: string, after: string): ReadonlyArray<number | undefined> {
  let next = 0
  return TextDiff.diff(before.split("\n"), after.split("\n"), { maxEdits: MOST_EDITS }).flatMap(({ _tag, items }) => {
    if (_tag === "Insert") return items.map(() => undefined)
    const first = next
    next += items.length
    return _tag === "Equal" ? items.map((_, at) => first + at) : []
  })
}

export const isExact = (trace: ReadonlyArray<number | undefined>): boolean =>
  trace.filter((from) => from === undefined).length <= MOST_EDITS

/** The item of the old version that a belief was true of. */
export const itemBehind = (belief: Belief, items: ReadonlyArray<Item>): Item | undefined =>
  items.find(({ hash, name }) => hash === belief.hash && name === belief.name) ??
  items.find(({ hash }) => hash === belief.hash)

/** An item is as surely held as its least sure line, and as old as its oldest. Undefined when no line is known. */
export function originOf(item: Item, ofLine: (index: number) => Origin | undefined): Origin | undefined {
  const origins = item.text
    .split("\n")
    .flatMap((line, at) => (line.trim() === "" ? [] : [ofLine(item.lines[0] - 1 + at)]))
  const known = origins.filter((origin) => origin !== undefined)
  const [oldest] = known.toSorted((a, b) => a.clock - b.clock)
  if (oldest === undefined) return undefined
  const { at, clock, kind, pinned } = oldest
  const delivered = origins.every((origin) => origin?.delivered === "yes") ? "yes" : "maybe"
  return {
    delivered,
    at,
    clock,
    pinned,
    escaped: known.some(({ escaped }) => escaped) || undefined,
    ...(kind && { kind }),
  }
}
