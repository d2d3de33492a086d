import { isUtf8 } from "node:buffer"
import { readFileSync, statSync } from "node:fs"
import { decode, withLineFeeds } from "@solera/text/internal/decoding"
import * as Option from "effect/Option"

const ENTRY =
  /^[ \t]*(?:export[ \t]+)?([A-Za-z_][\w.-]*)[ \t]*=(?:[ \t]*"((?:[^"\\]|\\[\s\S])*)"[ \t]*(?:#.*)?$|[ \t]*'([^']*)'[ \t]*(?:#.*)?$|(.*))/gm
const ESCAPES: Record<string, string> = { n: "\n", '"': '"', "\\": "\\" }

/** Every `NAME=value` in order, repeated names too. A comment needs a space before it, since a password may hold `#`. */
export const parse = (text: string): Array<readonly [name: string, value: string]> =>
  Array.from(text.matchAll(ENTRY), ([, name = "", double, single, bare = ""]) => [
    name,
    double?.replace(/\\(.)/g, (whole, char: string) => ESCAPES[char] ?? whole) ??
      single ??
      bare.replace(/[ \t]#.*/, "").trim(),
  ])

export interface EnvFile {
  readonly text: string
  /** Only someone who can see the file knows it. */
  readonly stamp: string
  /** What it was read as, when it is not UTF-8. */
  readonly encoding: string | undefined
}

/** Undefined when there is no such file. */
export const read = (path: string): EnvFile | undefined => {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false })
  if (!stats?.isFile()) return undefined
  const bytes = readFileSync(path)
  const { text, encoding } = decode(bytes)
  const stamp = `${stats.ino}:${stats.mtimeNs}`
  return { text: withLineFeeds(text), stamp, encoding: isUtf8(bytes) ? undefined : encoding }
}

/** Text of the file that may be a secret, though no script gets it as the user may think. */
export interface Leftover {
  readonly line: number
  readonly text: string
  /** What is wrong, in words that quote nothing. Absent for a comment, and for a value that a later line replaces. */
  readonly mistake?: string
}

/** The lines that are commented out, replaced or not understood. None when the file cannot be read. */
export const leftovers = (path: string): Array<Leftover> => {
  const { text: source = "", encoding } = Option.getOrUndefined(Option.liftThrowable(read)(path)) ?? {}
  const entries = [...source.matchAll(ENTRY)]
  const inEntries = entries.flatMap(({ 0: text, 1: name, 4: bare = "", index }): Array<Leftover> => {
    const line = source.slice(0, index).split("\n").length
    if (/^\s*["'“‘„]/.test(bare))
      return [{ line, text, mistake: "the quotes are curly or do not enclose the value, so they count as part of it" }]
    if (encoding && !/^utf-(16|32)/i.test(encoding) && /[^\0-\x7f]/.test(parse(text)[0]?.[1] ?? ""))
      return [
        { line, text, mistake: `the file is not UTF-8, so this value is a guess (${encoding}); save it as UTF-8` },
      ]
    const replaced = entries.some((other) => other.index > index && other[1] === name)
    return replaced && parse(text)[0]?.[1] ? [{ line, text }] : []
  })
  const others = source
    .replace(ENTRY, (entry) => entry.replace(/.+/g, ""))
    .split("\n")
    .flatMap((whole, at): Array<Leftover> => {
      const [line, text] = [at + 1, whole.trim()]
      if (text.startsWith("#")) return /[=:]\s*\S/.test(text) ? [{ line, text }] : []
      return text === "" ? [] : [{ line, text, mistake: "expected NAME=value, so this line is not used" }]
    })
  return [...inEntries, ...others].sort((a, b) => a.line - b.line)
}
