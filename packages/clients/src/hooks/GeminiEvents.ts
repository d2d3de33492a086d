// What Gemini CLI's events say of its tools and its history.
import { readFileSync, statSync } from "node:fs"
import { resolve } from "node:path"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { type Event, read, text } from "./Event.ts"
import { shell, shown, type ToolReader, written } from "./Tools.ts"

const Input = Schema.Struct({ file_path: text, command: text, dir_path: text })
const Shown = Schema.Struct({ llmContent: Schema.String })
const Edited = Schema.Struct({
  returnDisplay: Schema.Struct({ filePath: Schema.String, originalContent: text, newContent: Schema.String }),
})

const edit: ToolReader = ({ name, response }, folder) => {
  const result = read(Edited, response)?.returnDisplay
  if (result === undefined) return []
  const whole = name === "write_file"
  return [{ ...written(resolve(folder, result.filePath), result.originalContent, result.newContent), whole }]
}

export const tools: Readonly<Record<string, ToolReader>> = {
  read_file({ input, response }, folder) {
    const [path, content] = [read(Input, input)?.file_path, read(Shown, response)?.llmContent]
    return path && content ? [shown(resolve(folder, path), content)] : []
  },
  run_shell_command({ input, response }, folder) {
    const [given, output = ""] = [read(Input, input), read(Shown, response)?.llmContent?.replace(/^Output: /m, "")]
    return shell(
      given?.command ?? "",
      resolve(folder, given?.dir_path ?? ""),
      output,
      /^Exit Code: [1-9]/m.test(output),
    )
  },
  replace: edit,
  write_file: edit,
}

/** From this size of history, it cuts all but the last three tool results to 2 KB. It masks and summarises only later. */
const CUTS_FROM_BYTES = 256 * 1024

const Message = Schema.Struct({ id: Schema.String, content: Schema.Unknown })
const Rewrite = Schema.Struct({ $set: Schema.Struct({ messages: Schema.Array(Message) }) })
const Line = Schema.fromJsonString(Schema.Union([Message, Rewrite]))

/**
 * Never less than Gemini CLI counts. A transcript writes a message again whenever it changes, and a tool's result a
 * second time for display, so its size alone says only when the history is surely smaller.
 */
const isShort = Option.liftThrowable((transcript: string): boolean => {
  if (statSync(transcript).size < CUTS_FROM_BYTES) return true
  const sizes = new Map<string, number>()
  for (const row of readFileSync(transcript, "utf8").split("\n")) {
    const line = read(Line, row)
    for (const { id, content } of line === undefined ? [] : "$set" in line ? line.$set.messages : [line])
      sizes.set(id, Math.max(sizes.get(id) ?? 0, Buffer.byteLength(JSON.stringify(content))))
  }
  return sizes.size > 0 && [...sizes.values()].reduce((all, size) => all + size) < CUTS_FROM_BYTES
})

/** It announces a compression before every model call. A transcript that cannot be read may be of any size. */
export const losesNothing = ({ trigger, transcript_path }: Event): boolean =>
  trigger === "auto" && Option.getOrElse(isShort(transcript_path ?? ""), () => false)
