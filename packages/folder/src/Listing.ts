import { SoleraError } from "@solera/core"
import { fenced } from "@solera/core/internal"
import { Board } from "@solera/flows"
import { YamlFile } from "@solera/flows/internal"
import type { Script } from "@solera/secrets"
import * as Effect from "effect/Effect"
import type { Connection, Contents, Module } from "./Contents.ts"
import { ARCHIVE, IDENTITY_FILES, INSTRUCTIONS, SECRETS } from "./Layout.ts"
import type { Written } from "./Writing.ts"

// How a folder reads as text, to a model or a person.

const LONGEST_LIST = 30
const LONGEST_DIFF = 6000
/** The diff of a new file only repeats what the agent has just written. */
const LONGEST_ECHO = 400

const list = (names: ReadonlyArray<string>): string =>
  names.length <= LONGEST_LIST
    ? names.join(", ")
    : `${names.slice(0, LONGEST_LIST).join(", ")} and ${names.length - LONGEST_LIST} more`
const titled = (name: string, description: string): string => (description ? `${name}: ${description.trim()}` : name)
const field = (label: string, names: ReadonlyArray<string>) => (names.length > 0 ? [`  ${label}: ${list(names)}`] : [])
const section = (title: string, lines: ReadonlyArray<string>) =>
  lines.length > 0 ? [[title, ...lines].join("\n")] : []

const mistakes = (problems: Contents["problems"], under = [""]): Array<string> =>
  section(
    "Mistakes to mend:",
    problems.filter(({ path }) => under.some((start) => path.startsWith(start))).map(YamlFile.describe),
  )

const stateOf = ({ name, ready, secrets }: Connection): string =>
  `${name} (${ready ? "ready" : `missing ${list(secrets.filter(({ filled }) => !filled).map((secret) => secret.name))}`})`

const progressOf = ({ name, steps }: Board.Flow): string => {
  const next = steps.filter(Board.isActionable).map(({ id }) => id)
  const done = steps.filter(({ status }) => status === "done").length
  return `${name} (${done} of ${steps.length} done${next.length > 0 ? `; next: ${list(next)}` : ""})`
}

/** One line for each kind of content. */
export const summary = (contents: Contents): Array<readonly [label: string, text: string]> => [
  ["connections", list(contents.connections.map(stateOf)) || "none"],
  ["modules", list(contents.modules.map(({ name }) => name)) || "none"],
  ["flows", list(contents.flows.map(progressOf)) || "none"],
  ["archive", list(contents.archive) || "empty"],
  ...contents.problems.map((problem) => ["mistake", YamlFile.describe(problem)] as const),
]

/** Without the names of files that the agent may not read. */
export const narrowed = (contents: Contents, readable: ReadonlyArray<string>): Contents => {
  const allowed = new Set(readable)
  const narrow = <A extends Connection | Module>(part: A): A => ({
    ...part,
    files: part.files.filter((path) => allowed.has(path)),
  })
  return { ...contents, connections: contents.connections.map(narrow), modules: contents.modules.map(narrow) }
}

const UNLISTED = /^(?:(?:connections|modules|flows)\/[^/]+|archive)\/|(?:^|\/)\./

export const overview = (contents: Contents, readable: ReadonlyArray<string>): string => {
  const { connections, modules, flows, archive } = narrowed(contents, readable)
  const others = readable.filter((path) => !UNLISTED.test(path) && !IDENTITY_FILES.some((name) => name === path))
  return [
    titled(contents.name, contents.description),
    ...section(
      "Connections:",
      connections.flatMap((one) => [`- ${titled(stateOf(one), one.description)}`, ...field("files", one.files)]),
    ),
    ...section(
      "Modules:",
      modules.flatMap((one) => [
        `- ${titled(one.name, one.description)}`,
        ...field("tags", one.tags),
        ...field("files", one.files),
      ]),
    ),
    ...section(
      "Flows:",
      flows.map((flow) => `- ${titled(progressOf(flow), flow.description)}`),
    ),
    ...(others.length > 0 ? [`Other files: ${list(others)}`] : []),
    ...(archive.length > 0 ? [`In ${ARCHIVE}/, read only by name: ${list(archive)}`] : []),
    ...mistakes(contents.problems),
  ].join("\n\n")
}

export const connections = (contents: Contents): string =>
  [
    ...contents.connections.map((one) =>
      [
        titled(stateOf(one), one.description),
        ...field(
          "secrets",
          one.secrets.map(({ name, filled }) => `${name} (${filled ? "filled" : "missing"})`),
        ),
        ...field("Python packages", one.deps),
        ...field("files", one.files),
      ].join("\n"),
    ),
    ...(contents.connections.length === 0
      ? ["No connections. The user adds one as connections/NAME/connection.yaml."]
      : []),
    ...(contents.connections.every(({ ready }) => ready) ? [] : [`The user fills a missing secret in ${SECRETS}.`]),
    ...mistakes(contents.problems, ["connections/", SECRETS]),
  ].join("\n\n")

/** The board of one flow or of all. It fails when nothing that was asked for can be shown. */
export const board = (contents: Board.Board, name: string | undefined): Effect.Effect<Board.Board, SoleraError> => {
  const flows = contents.flows.filter((flow) => name === undefined || flow.name === name)
  const problems = contents.problems.filter(({ path }) => path.startsWith("flows/"))
  if (flows.length > 0 || (name === undefined && problems.length === 0))
    return Effect.succeed({
      flows,
      problems: problems.filter(({ path }) => name === undefined || path === flows[0]?.path),
    })
  const message = [
    ...(name === undefined ? [] : [`No valid flow is named "${name}".`]),
    ...problems.map(YamlFile.describe),
  ]
  const names = `The flows are: ${list(contents.flows.map((flow) => flow.name)) || "none"}.`
  return Effect.fail(
    problems.length > 0
      ? new SoleraError({ code: "setup", message: message.join(" "), hint: "Mend the file at that line." })
      : new SoleraError({ code: "usage", message: message.join(" "), hint: names }),
  )
}

export const flows = (shown: Board.Board): string =>
  [...shown.flows.map(Board.render), ...mistakes(shown.problems)].join("\n\n") ||
  "No flows. Add one as flows/NAME/flow.yaml."

/** `problems` are those of the folder after the write, so that a mistake in a YAML file is heard of at once. */
export const written = ({ path, created, diff, readable }: Written, problems: Contents["problems"]): string => {
  const title = `${created ? "Created" : diff === "" ? "Rewrote, unchanged," : "Updated"} ${path}`
  const shown = diff ?? "No diff: its old text could not be read."
  const longest = created ? LONGEST_ECHO : LONGEST_DIFF
  const cut = shown.length > longest ? shown.lastIndexOf("\n", longest) : shown.length
  const rest = cut < shown.length ? "\n[the rest of the diff is left out; the file was written whole]" : ""
  const hidden = readable ? [] : ["The file is ignored or too large, so read_context will not return it."]
  return [`${title}\n${shown.slice(0, cut)}${rest}`.trimEnd(), ...hidden, ...mistakes(problems, [path])].join("\n\n")
}

const STOPPED = { time: "Stopped at the time limit.", output: "Stopped for printing too much." }

/** Fenced, since it can hold any text that a service sent. */
const stream = (name: string, text: string): string =>
  `${name}:\n${fenced(text.replace(/\r\n?/g, "\n").trimEnd()).trimEnd()}`

export const outcome = ({ exitCode, stopped, stdout, stderr, warnings }: Script.Outcome): string =>
  [
    stopped === null ? (exitCode === null ? "Ended by a signal." : `Exit code ${exitCode}.`) : STOPPED[stopped],
    ...warnings.map((warning) => `Warning: ${warning}`),
    ...(stdout === "" ? [] : [stream("stdout", stdout)]),
    ...(stderr === "" ? [] : [stream("stderr", stderr)]),
  ].join("\n")

/** Some clients cut a handshake's instructions at this size. */
export const HANDSHAKE_BYTES = 2048

export const handshake = ({ name, instructions }: Contents): string => {
  const opening = `This server holds the user's agent folder "${name}". Call overview to see what is in it.`
  const text = instructions.trim()
  if (text === "") return opening
  if (Buffer.byteLength(opening + text) < HANDSHAKE_BYTES / 2)
    return `${opening} Their standing instructions:\n\n${text}`
  const check = `Their standing instructions follow. If no line "END" closes them, call read_context on ${INSTRUCTIONS}.`
  return `${opening} ${check}\n\n${text}\nEND`
}
