import { mean, rounded } from "../figures.ts"
import type { Row } from "./compilers.ts"

/** One that `graph callers` lists. */
export interface Caller {
  readonly path: string
  readonly symbol?: string | undefined
  readonly lines: readonly [number, number]
  readonly guessed: boolean
}

const holds = ({ path, lines }: Pick<Caller, "path" | "lines">, row: Row): boolean =>
  path === row.path && lines[0] <= row.line && row.line <= lines[1]

/** An even sample of the declarations of one kind that have a call. */
export function sampleOf(rows: ReadonlyArray<Row>, kind: string, size: number): Array<Row> {
  const called = new Set(rows.flatMap((row) => (row.kind === "call" ? row.id : [])))
  const declared = Map.groupBy(
    rows.filter((row) => row.kind === kind && called.has(row.id)),
    ({ id }) => id,
  )
  const all = [...declared.keys()].sort().flatMap((id) => declared.get(id)?.[0] ?? [])
  return all.filter((_, at) => Math.floor((at * size) / all.length) !== Math.floor(((at - 1) * size) / all.length))
}

/** A caller is right when it names the target, or a method that the target overrides. Recursion need not be listed. */
export function grade(
  rows: ReadonlyArray<Row>,
  target: Row,
  own: ReadonlyArray<Pick<Caller, "path" | "lines">>,
  callers: ReadonlyArray<Caller>,
) {
  const ids = new Set([target.id, ...target.overrides])
  const references = rows.filter(({ kind, id }) => (kind === "call" || kind === "use") && ids.has(id))
  const calls = references.filter(
    (row) => row.kind === "call" && row.id === target.id && !own.some((it) => holds(it, row)),
  )
  return {
    target: target.id,
    callers: callers.length,
    sure: callers.filter(({ guessed }) => !guessed).length,
    calls: calls.length,
    wrong: callers.filter((caller) => !references.some((row) => holds(caller, row))),
    missed: calls
      .filter((row) => !callers.some((caller) => holds(caller, row)))
      .map(({ path, line }) => ({ path, line })),
  }
}

export type Grade = ReturnType<typeof grade>

/** Each is a mean over the targets for which it is defined. */
export function figuresOf(grades: ReadonlyArray<Grade>) {
  const share = (faults: (it: Grade) => number, of: (it: Grade) => number): number | null => {
    const counted = grades.filter((it) => of(it) > 0)
    return counted.length === 0 ? null : rounded(mean(counted.map((it) => 1 - faults(it) / of(it))))
  }
  return {
    targets: grades.length,
    precision: share(
      (it) => it.wrong.length,
      (it) => it.callers,
    ),
    recall: share(
      (it) => it.missed.length,
      (it) => it.calls,
    ),
    surePrecision: share(
      (it) => it.wrong.filter(({ guessed }) => !guessed).length,
      (it) => it.sure,
    ),
  }
}
