import type { FileChange } from "@solera/core/internal"
import * as TextDiff from "effect/TextDiff"

export interface Row {
  readonly sign: " " | "+" | "-"
  readonly text: string
}

export interface Hunk {
  /** The line of its first row in the newer text. */
  readonly start: number
  readonly rows: ReadonlyArray<Row>
}

export interface FilePatch {
  readonly path: string
  readonly status: "added" | "deleted" | "changed"
  readonly hunks: ReadonlyArray<Hunk>
}

const SIGNS = { Equal: " ", Delete: "-", Insert: "+" } as const
const MOST_EDITS = 2000

export function patchOf({ path, before, after }: FileChange): FilePatch {
  const edits = TextDiff.diff(before?.split("\n") ?? [], after?.split("\n") ?? [], { maxEdits: MOST_EDITS })
  const hunks = TextDiff.hunks(edits, { context: 2 }).map(({ afterStart, lines }) => ({
    start: afterStart + 1,
    rows: lines.map(({ _tag, text }) => ({ sign: SIGNS[_tag], text })),
  }))
  return { path, status: before === undefined ? "added" : after === undefined ? "deleted" : "changed", hunks }
}

const HUNK = /^@@(?: -\d+(?:,\d+)? \+(\d+)(?:,\d+)? @@|$| )/
const HEADER =
  /^(?:diff |index |Index: |={9}|(?:new|deleted) file |(?:old|new) mode |(?:dis)?similarity |rename |copy |Binary files |\\ |`{3})/

/** Git quotes a path that has unusual characters, and spells their bytes in octal. */
function pathIn(header: string): string {
  const written = header.slice(4).replace(/\t.*/, "").trim()
  if (!/^".*"$/.test(written)) return written
  const bytes = Buffer.from(written.slice(1, -1)).toString("latin1")
  const unescaped = bytes.replace(
    /\\(?:([0-7]{3})|(.))/g,
    (_, octal, other) => other ?? String.fromCharCode(Number.parseInt(octal, 8)),
  )
  return Buffer.from(unescaped, "latin1").toString()
}

/**
 * The unified diff in a text, and the words around it. A paste may be cut short or have lost its trailing spaces, so
 * the counts in hunk headers are not relied on. Paths are as written, with any `b/`.
 */
export function readPatches(text: string): { readonly patches: ReadonlyArray<FilePatch>; readonly prose: string } {
  const lines = text.split(/\r?\n/)
  const patches: Array<FilePatch & { readonly hunks: Array<Hunk> }> = []
  const prose: Array<string> = []
  let rows: Array<Row> | undefined
  for (let at = 0; at < lines.length; at++) {
    const [line = "", next = ""] = [lines[at], lines[at + 1]]
    const [sign = " "] = line
    if (line.startsWith("--- ") && next.startsWith("+++ ")) {
      const [older, newer] = [pathIn(line), pathIn(next)]
      const status = newer === "/dev/null" ? "deleted" : older === "/dev/null" ? "added" : "changed"
      patches.push({ path: status === "deleted" ? older : newer, status, hunks: [] })
      rows = undefined
      at++
    } else if (HUNK.test(line) && patches.length > 0) {
      rows = []
      patches.at(-1)?.hunks.push({ start: Number(HUNK.exec(line)?.[1] ?? 1), rows })
    } else if (rows && (sign === " " || sign === "+" || sign === "-")) rows.push({ sign, text: line.slice(1) })
    else if (sign !== "\\") {
      rows = undefined
      if (!HEADER.test(line)) prose.push(line)
    }
  }
  return { patches: patches.filter(({ hunks }) => hunks.length > 0), prose: prose.join("\n").trim() }
}

/** A row that a hunk adds or removes, at its line in the file as it is now. */
export interface Edit extends Row {
  readonly line: number
}

export interface Located {
  /** `pending` when the file still has the older text, and `drifted` when it has neither whole. */
  readonly state: "applied" | "pending" | "drifted"
  readonly edits: ReadonlyArray<Edit>
}

/** Where these lines stand in a row, as near to `near` as they do. */
function indexOfRun(lines: ReadonlyArray<string>, run: ReadonlyArray<string>, near: number): number | undefined {
  const fits = (at: number): boolean => run.every((text, n) => lines[at + n] === text)
  for (let gap = 0; run.length > 0 && gap <= lines.length; gap++) {
    const at = [near - gap, near + gap].find(fits)
    if (at !== undefined) return at
  }
  return undefined
}

/** Finds a hunk by its text, since the file may have moved on. `lines` are trimmed. */
export function locate({ start, rows: all }: Hunk, lines: ReadonlyArray<string>): Located {
  const trimmed = all.map((row) => ({ ...row, key: row.text.trim() }))
  const rows = trimmed.slice(0, trimmed.findLastIndex(({ sign, key }) => sign !== " " || key !== "") + 1)
  const near = Math.min(start - 1, lines.length)
  for (const [state, absent] of [
    ["applied", "-"],
    ["pending", "+"],
  ] as const) {
    const run = rows.flatMap(({ sign, key }) => (sign === absent ? [] : key))
    // A deletion with no context has only its line number.
    let at = run.length === 0 && state === "applied" ? near : indexOfRun(lines, run, near)
    if (at === undefined) continue
    const edits: Array<Edit> = []
    for (const { sign, text } of rows) {
      if (sign !== " ") edits.push({ sign, text, line: Math.max(1, Math.min(at + 1, lines.length)) })
      if (sign !== absent) at++
    }
    return { state, edits }
  }
  // Each edit goes to the nearest row of the hunk that the file has exactly once.
  const anchors = rows.flatMap(({ key }, row) => {
    const at = key.length > 3 ? lines.indexOf(key) : -1
    return at >= 0 && at === lines.lastIndexOf(key) ? [{ row, line: at + 1 }] : []
  })
  const edits = rows.flatMap(({ sign, text }, row) => {
    const line = (anchors.findLast((it) => it.row <= row) ?? anchors[0])?.line
    return sign === " " || line === undefined ? [] : [{ sign, text, line }]
  })
  return { state: "drifted", edits }
}
