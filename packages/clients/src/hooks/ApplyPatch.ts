// The patch format of OpenAI's models, which Codex and opencode both take. It has context, and no line numbers.
import { resolve } from "node:path"
import type { Edit } from "@solera/core/internal"
import { withLineFeeds } from "@solera/text/internal/decoding"
import { written } from "./Tools.ts"

const FILE =
  /^\*\*\* (Add|Update|Delete) File: (.+)\n(?:\*\*\* Move to: (.+)\n)?((?:(?!\*\*\* (?!End of File)).*\n)*)/gm

const side = (rows: ReadonlyArray<string>, without: string): ReadonlyArray<string> =>
  rows.filter((row) => row[0] !== without).map((row) => row.slice(1))

/** The text that the hunks were applied to, or undefined when it no longer has their lines. */
function undone(now: string, body: string): string | undefined {
  const lines = now.split("\n")
  let from = 0
  for (const hunk of body.replace(/^\*\*\* End of File\n/m, "").split(/^(?=@@)/m)) {
    const rows = hunk.replace(/\n$/, "").split("\n")
    const anchor = rows[0]?.startsWith("@@") ? rows.shift()?.slice(2).trim() : undefined
    if (anchor)
      from = Math.max(
        from,
        lines.findIndex((line, at) => at >= from && line.trim() === anchor),
      )
    if (hunk === "" || rows.length === 0) continue
    const [before, after] = [side(rows, "+"), side(rows, "-")]
    const start = lines.findIndex(
      (_, at) => at >= from && after.every((line, step) => lines[at + step]?.trim() === line.trim()),
    )
    if (start < 0) return undefined
    lines.splice(start, after.length, ...before)
    from = start + before.length
  }
  return lines.join("\n")
}

export const editsOf = (patch: string, folder: string): ReadonlyArray<Edit> =>
  [...`${withLineFeeds(patch)}\n`.matchAll(FILE)].flatMap(([, action, name = "", movedTo, body = ""]) => {
    const path = resolve(folder, name.trim())
    if (action === "Add") return written(path, undefined, body.replace(/^\+/gm, ""))
    const deletion = written(path, undefined, "")
    if (action === "Delete") return deletion
    const versions: Edit["versions"] = (now) => {
      const before = undone(now, body)
      return before === undefined ? undefined : { before, after: now }
    }
    const update: Edit = { kind: "edit", path: resolve(folder, (movedTo ?? name).trim()), whole: false, versions }
    return movedTo === undefined ? update : [deletion, update]
  })
