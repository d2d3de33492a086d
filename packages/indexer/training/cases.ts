// A case is a task, the commit that it was set at, and the lines that its fix changed.
import { execFileSync } from "node:child_process"
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import * as Schema from "effect/Schema"

/** The same lines as `solera bench retrieval --set` reads. */
export const Case = Schema.Struct({
  id: Schema.String,
  /** `owner/name`. */
  repo: Schema.String,
  commit: Schema.String,
  task: Schema.String,
  files: Schema.Array(Schema.String),
  spans: Schema.Array(Schema.Struct({ path: Schema.String, start: Schema.Int })),
})
/** With `search`, the task is a query within that folder, and no line of a wanted file is better than another. */
export type Case = typeof Case.Type & { readonly search?: string }

const Search = Schema.Struct({
  repo: Schema.String,
  commit: Schema.String,
  query: Schema.String,
  root: Schema.optional(Schema.NullOr(Schema.String)),
  relevant: Schema.Array(Schema.String),
})

/** Tasks or searches. */
export const readCases = (file: string): Array<Case> =>
  readJsonLines(Schema.Union([Case, Search]), file).map((line) => {
    if ("task" in line) return line
    const { repo, commit, query, root, relevant: files } = line
    const spans = files.map((path) => ({ path, start: 0 }))
    return { id: query, repo, commit, task: query, files, spans, search: root ?? "" }
  })

export function readJsonLines<S extends Schema.Decoder<unknown>>(schema: S, file: string): Array<S["Type"]> {
  const decode = Schema.decodeUnknownSync(Schema.fromJsonString(schema))
  return readFileSync(file, "utf8")
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map((line) => decode(line))
}

export function cloneOf(repo: string, folder: string): string {
  const flat = repo.replace("/", "+")
  const found = [join(flat, "repo"), flat, repo, repo.replace(/.*\//, "")]
    .map((place) => join(folder, place))
    .find(existsSync)
  if (found === undefined) throw new Error(`There is no clone of ${repo} in ${folder}.`)
  return found
}

export const git = (clone: string, args: ReadonlyArray<string>, input?: string): Buffer =>
  execFileSync("git", ["-C", clone, ...args], { input, maxBuffer: 2 ** 31 - 1, stdio: "pipe" })
