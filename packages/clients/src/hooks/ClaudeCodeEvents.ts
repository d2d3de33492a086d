// What Claude Code's events say of its tools, its forks and its rewinds.
import { readdirSync, statSync } from "node:fs"
import { basename, dirname, join, resolve } from "node:path"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { type Event, read, text } from "./Event.ts"
import { numbered, replaced, shell, shown, type ToolReader, written } from "./Tools.ts"
import { partOf } from "./Transcript.ts"

const flag = Schema.optionalKey(Schema.Boolean)
const Input = Schema.Struct({ file_path: text, command: text })
const Edited = Schema.Struct({
  filePath: Schema.String,
  originalFile: text,
  content: text,
  oldString: text,
  newString: text,
  replaceAll: flag,
  userModified: flag,
})
const Blocks = Schema.Array(Schema.Struct({ text }))

/** A batch gives each result as the model gets it, so one that was cut or moved to a file is so here too. */
const textOf = (response: unknown): string =>
  typeof response === "string" ? response : (read(Blocks, response) ?? []).map((block) => block.text ?? "").join("\n")

const edit: ToolReader = ({ response }, folder) => {
  const result = read(Edited, response)
  // What the user changed in an edit is news to the agent.
  if (result === undefined || result.userModified) return []
  const { originalFile, content, oldString: from, newString: to, replaceAll: all = false } = result
  const path = resolve(folder, result.filePath)
  if (typeof from === "string" && typeof to === "string") return [replaced(path, originalFile, { from, to, all })]
  return typeof content === "string" ? [written(path, originalFile, content)] : []
}

/** Only these events have the text that a file had before. */
export const afterCall: Readonly<Record<string, ToolReader>> = { Edit: edit, Write: edit }

/** A batch comes after other hooks, such as a formatter, and after all the edits that the model made at once. */
export const afterBatch: Readonly<Record<string, ToolReader>> = {
  Read({ input, response }, folder, later) {
    const path = read(Input, input)?.file_path
    if (!path) return []
    const isEdited = later.some((call) => call.name !== "Read" && read(Input, call.input)?.file_path === path)
    return [(isEdited ? shown : numbered)(resolve(folder, path), textOf(response))]
  },
  Bash({ input, response }, folder) {
    const output = textOf(response)
    return shell(read(Input, input)?.command ?? "", folder, output, /^Exit code \d/.test(output))
  },
  Edit: () => [],
  Write: () => [],
}

const MOST_PARENTS = 4
/** Between a reply and the last write of its transcript, and for rounding. */
const SLACK_MS = 10_000

/**
 * A fork does not name its parent, and has no transcript yet. The parent's lies in the same folder, and was written when
 * the last reply came or later. A wrong guess costs a needless invalidation.
 */
export function copiedFrom(event: Event): ReadonlyArray<string> {
  if (event.agent_id) return event.agent_type === "fork" && event.session_id ? [event.session_id] : []
  if (event.source !== "fork" || !event.transcript_path) return []
  const [folder, seconds] = [dirname(event.transcript_path), event.seconds_since_last_response]
  const replied = Date.now() - (seconds ?? 0) * 1000
  const transcripts = Option.liftThrowable(() =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".jsonl"))
      .map((name) => ({ id: basename(name, ".jsonl"), after: statSync(join(folder, name)).mtimeMs - replied })),
  )
  return Option.getOrElse(transcripts(), () => [])
    .filter(({ id, after }) => id !== event.session_id && (typeof seconds !== "number" || after > -SLACK_MS))
    .sort((a, b) => Math.abs(a.after) - Math.abs(b.after))
    .slice(0, MOST_PARENTS)
    .map(({ id }) => id)
}

/** Far more than the 30,000 tokens after which a read is no longer relied on. */
const RECENT_BYTES = 2_000_000
const Row = Schema.fromJsonString(
  Schema.Struct({ uuid: Schema.String, parentUuid: text, type: Schema.String, timestamp: Schema.String }),
)

/** A transcript keeps what was rewound. The first row after a rewind goes on from before the latest prompt. */
export function rewoundAt({ transcript_path, agent_id }: Event): number | undefined {
  let sincePrompt: Set<string> | undefined
  let at: number | undefined
  for (const line of agent_id ? [] : partOf(transcript_path, "tail", RECENT_BYTES).split("\n")) {
    const row = read(Row, line)
    if (row === undefined) continue
    if (sincePrompt?.has(row.parentUuid ?? "") === false) at = Date.parse(row.timestamp)
    if (row.type === "user" && !line.includes('"type":"tool_result"')) sincePrompt = new Set()
    sincePrompt?.add(row.uuid)
  }
  return at
}
