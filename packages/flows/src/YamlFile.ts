import { existsSync, readdirSync, readFileSync, statSync } from "node:fs"
import { join } from "node:path"
import { decode, withLineFeeds } from "@solera/text/internal/decoding"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as SchemaIssue from "effect/SchemaIssue"
import { inside } from "./Containment.ts"
import { misspellings } from "./Misspelling.ts"

/** A mistake in a file. `path` is relative to the folder, and `line` is 1-based. */
export interface Problem {
  readonly path: string
  readonly line: number
  readonly message: string
}

/** A YAML file that fits its schema. */
export interface YamlFile<A> {
  readonly path: string
  readonly value: A
  /** A mistake at the line of this key. */
  readonly problem: (keys: ReadonlyArray<PropertyKey>, message: string) => Problem
}

export const text = Schema.String.pipe(Schema.withDecodingDefaultKey(Effect.succeed("")))
export const texts = Schema.Array(Schema.NonEmptyString).pipe(Schema.withDecodingDefaultKey(Effect.succeed([])))

export const describe = ({ path, line, message }: Problem): string => `${path}:${line}: ${message}`

const LARGEST = 1 << 20
const issuesOf = SchemaIssue.makeFormatterStandardSchemaV1()

/** Reads one file, or adds to `problems` why not. Scalars reach the schema as text, and empty keys as absent. */
export const read = async <A>(
  root: string,
  path: string,
  schema: Schema.Decoder<A>,
  problems: Array<Problem>,
): Promise<YamlFile<A> | undefined> => {
  const { parse } = await import("./YamlText.ts")
  try {
    if (inside(root, path) === undefined) throw new Error("it is a link that leaves the folder")
    const stats = statSync(join(root, path))
    if (!stats.isFile() || stats.size > LARGEST) throw new Error("it is not a file of 1 MB or less")
    const parsed = parse(withLineFeeds(decode(readFileSync(join(root, path))).text))
    if ("mistake" in parsed) return void problems.push({ path, ...parsed.mistake })
    const problem: YamlFile<A>["problem"] = (keys, message) => ({ path, line: parsed.lineOf(keys), message })
    const decoded = Schema.decodeUnknownResult(schema)(parsed.value, { errors: "all" })
    if (Result.isSuccess(decoded)) {
      for (const { keys, meant } of misspellings(parsed.value, decoded.success))
        problems.push(problem(keys, `${keys.join(".")} is not used; did you mean "${meant}"?`))
      return { path, value: decoded.success, problem }
    }
    for (const issue of issuesOf(decoded.failure.issue).issues) {
      const keys = (issue.path ?? []).map((key) => (typeof key === "object" ? key.key : key))
      problems.push(problem(keys, `${keys.map(String).join(".") || "the file"}: ${issue.message}`))
    }
  } catch (cause) {
    problems.push({ path, line: 1, message: `cannot be read: ${cause instanceof Error ? cause.message : cause}` })
  }
  return undefined
}

/** The folders directly in `parent`, as sorted paths from the root. Hidden ones and links that leave the root aside. */
export const foldersIn = (root: string, parent: string): Array<string> => {
  try {
    return readdirSync(join(root, parent))
      .filter((name) => !name.startsWith("."))
      .map((name) => `${parent}/${name}`)
      .filter((path) => inside(root, path) !== undefined && statSync(join(root, path)).isDirectory())
      .sort()
  } catch {
    return []
  }
}

/** Reads `file` in each folder of `parent`. Of two that have one name, the second is a problem. */
export const readAll = async <A extends { readonly name: string }>(
  root: string,
  parent: string,
  file: string,
  schema: Schema.Decoder<A>,
  problems: Array<Problem>,
): Promise<Array<YamlFile<A>>> => {
  const named = new Map<string, YamlFile<A>>()
  for (const path of foldersIn(root, parent).map((folder) => `${folder}/${file}`)) {
    const misnamed = path.replace(/\.yaml$/, ".yml")
    const exists = existsSync(join(root, path))
    if (!exists && existsSync(join(root, misnamed)))
      problems.push({ path: misnamed, line: 1, message: `it is not read; name it ${file}` })
    const manifest = exists ? await read(root, path, schema, problems) : undefined
    if (manifest === undefined) continue
    const { name } = manifest.value
    const first = named.get(name)
    if (first === undefined) named.set(name, manifest)
    else problems.push(manifest.problem(["name"], `the name "${name}" is taken by ${first.path}`))
  }
  return [...named.values()]
}
