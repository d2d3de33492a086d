import { listOf } from "./folders.ts"
import type { Edit } from "./patch.ts"
import type { Reviewed } from "./touched.ts"

const LONGEST_ROW = 160
const LONGEST_RUN = { "+": 6, "-": 20 }

export function statOf({ patch, touched }: Reviewed): string {
  const rows = patch.hunks.flatMap((hunk) => hunk.rows)
  const counts = ["+", "-"].map((sign) => sign + rows.filter((row) => row.sign === sign).length).join(" ")
  const status = patch.status === "changed" ? "" : `${patch.status}, `
  const symbols = [
    ...new Set(
      touched
        .filter((it) => !it.isNeighbour)
        .flatMap(({ item }) => item.symbol?.split(" > ").at(-1)?.slice(0, 40) ?? []),
    ),
  ]
  return `${patch.path} (${status}${counts})${symbols.length > 0 ? `: ${listOf(symbols, 100)}` : ""}`
}

/** Added lines are in the items too, so a long run of them is only counted. */
function runOf(edits: ReadonlyArray<Edit>, sign: "+" | "-"): ReadonlyArray<string> {
  const run = edits.filter((edit) => edit.sign === sign)
  const shown = run.length <= LONGEST_RUN[sign] ? run : run.slice(0, sign === "+" ? 1 : LONGEST_RUN[sign] - 1)
  return [
    ...shown.map(
      ({ text }) => sign + (text.length > LONGEST_ROW ? `${text.slice(0, LONGEST_ROW).toWellFormed()}…` : text),
    ),
    ...(shown.length < run.length
      ? [`[${run.length - shown.length} more lines ${sign === "+" ? "added" : "removed"}]`]
      : []),
  ]
}

/** The edits of a file that is neither new nor gone, each run under its line number as it is now. */
function rowsOf({ patch, hunks }: Reviewed): ReadonlyArray<string> {
  const runs: Array<Array<Edit>> = []
  for (const edit of patch.status === "changed" ? hunks.flatMap(({ edits }) => edits) : []) {
    const last = runs.at(-1)?.at(-1)
    if (last && edit.line <= last.line + Number(last.sign === "+")) runs.at(-1)?.push(edit)
    else runs.push([edit])
  }
  return runs.flatMap((run) => [`@@ ${run[0]?.line}`, ...runOf(run, "-"), ...runOf(run, "+")])
}

/** A line for each file, and under it the edits themselves while there is room. A large diff gets only its paths. */
export function summaryOf(files: ReadonlyArray<Reviewed>, characters: number): ReadonlyArray<string> {
  let left = characters - files.map(statOf).join().length
  if (left < 0)
    return [
      listOf(
        files.map(({ patch }) => patch.path),
        characters,
      ),
    ]
  return files.flatMap((file) => {
    const rows = rowsOf(file)
    if (rows.join().length > left) return rows.length > 0 ? [`${statOf(file)} [lines not shown]`] : [statOf(file)]
    left -= rows.join().length
    return [statOf(file), ...rows]
  })
}
