// Turns calls of a client's own tools into what the agent saw and wrote.
import { resolve } from "node:path"
import type { Edit, NumberedRead, Observation, Output } from "@solera/core/internal"
import { withLineFeeds } from "@solera/text/internal/decoding"

export interface ToolCall {
  readonly name: string
  readonly input: unknown
  readonly response: unknown
}

/** A shell command that has ended. */
export interface Command {
  readonly kind: "command"
  /** Where it ran. */
  readonly folder: string
  readonly output: string
  /** Undefined where the client does not say. */
  readonly failed: boolean | undefined
}

export type Activity = ReadonlyArray<Observation | Command>

/** `later` are the calls that followed it in one batch. A call that failed, or has another shape, did nothing. */
export type ToolReader = (call: ToolCall, folder: string, later: ReadonlyArray<ToolCall>) => Activity

const MOST_PATHS = 40
const NUMBERED = /^ *(\d+)(?:\t|→|: ?)(.*)$/s
/** These print places, and exit with 1 for what is no failure. */
const SEARCHES = /^\s*(?:rg|grep|git|diff)\b[^;&]*$/

export const shown = (path: string, text: string): Output => ({ kind: "output", paths: [path], text })

/** Takes the first run of numbered lines. What follows it is the client's own. */
export function numbered(path: string, output: string): NumberedRead {
  const lines = new Map<number, string>()
  for (const row of output.split("\n")) {
    const [, number, line = ""] = NUMBERED.exec(row) ?? []
    if (number !== undefined && (lines.size === 0 || lines.has(Number(number) - 1))) lines.set(Number(number), line)
    else if (lines.size > 0) break
  }
  return { kind: "lines", path, lines }
}

/** Any word of a command may name a file that it printed. Whether it did is told by the output. */
export function shell(command: string, folder: string, output: string, failed?: boolean): Activity {
  const words = Array.from(
    command.matchAll(/"([^"\n]*)"|'([^'\n]*)'|[^\s;|&<>()"']+/g),
    (it) => it[1] ?? it[2] ?? it[0],
  )
  const named = [...new Set(words)].filter((word) => /^[^-].*[./].*\w$|^[A-Z]\w+$/.test(word) && word.length < 300)
  const paths = named.slice(0, MOST_PATHS).map((word) => resolve(folder, word))
  return [
    { kind: "output", paths, text: output },
    ...(SEARCHES.test(command) ? [] : [{ kind: "command", folder, output, failed } as const]),
  ]
}

export const written = (path: string, before: string | null | undefined, after: string): Edit => ({
  kind: "edit",
  path,
  whole: true,
  versions: () => ({ before: before ?? undefined, after }),
})

/** One text put in the place of another. Without `original`, the file as it is now must show where. */
export function replaced(
  path: string,
  original: string | null | undefined,
  change: { readonly from: string; readonly to: string; readonly all: boolean },
): Edit {
  const [from, to] = [withLineFeeds(change.from), withLineFeeds(change.to)]
  const versions: Edit["versions"] = (now) => {
    if (typeof original !== "string") {
      if (from === "") return { before: "", after: to }
      return to !== "" && now.split(to).length === 2 ? { before: now.replace(to, () => from), after: now } : undefined
    }
    const before = withLineFeeds(original)
    if (!before.includes(from)) return undefined
    const put = (old: string): string => (change.all ? before.replaceAll(old, () => to) : before.replace(old, () => to))
    // With the last of a line's text, a client may take its end away too.
    return { before, after: to === "" && put(`${from}\n`).trimEnd() === now.trimEnd() ? now : put(from) }
  }
  return { kind: "edit", path, whole: false, versions }
}
