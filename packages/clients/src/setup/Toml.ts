import * as Predicate from "effect/Predicate"
import type { Json, JsonObject } from "effect/Schema"
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser"

// Edits one table of a TOML file and no byte outside it, so that `remove` undoes `set` exactly.

type Path = ReadonlyArray<string>

const parse = (text: string): AST.TOMLProgram => {
  try {
    return parseTOML(text, { tomlVersion: "1.1" })
  } catch (error) {
    throw error instanceof ParseError
      ? new Error(`it is not valid TOML (${error.message}, line ${error.lineNumber})`)
      : error
  }
}

const keysOf = (key: AST.TOMLKey): Path => key.keys.map((part) => (part.type === "TOMLBare" ? part.name : part.value))
const startsWith = (path: Path, prefix: Path): boolean => prefix.every((key, index) => path[index] === key)

/** The tables and keys that make up the value at a path, wherever they lie in the file. */
const partsOf = (text: string, path: Path): ReadonlyArray<AST.Range> =>
  parse(text).body[0].body.flatMap((node) => {
    const keys = keysOf(node.key)
    if (startsWith(keys, path)) return [node.range]
    if (node.type === "TOMLTable") {
      return node.body.filter((pair) => startsWith([...keys, ...keysOf(pair.key)], path)).map((pair) => pair.range)
    }
    if (startsWith(path, keys)) throw new Error(`${keys.join(".")} is written inline; make it a [table]`)
    return []
  })

/** JSON's strings, numbers and booleans are TOML's too. */
const printValue = (value: Json): string => {
  if (Array.isArray(value)) return `[${value.map(printValue).join(", ")}]`
  if (typeof value !== "object" || value === null) return JSON.stringify(value)
  const pairs = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)} = ${printValue(inner)}`)
  return `{ ${pairs.join(", ")} }`
}

export const print = (path: Path, table: JsonObject, eol = "\n"): string =>
  [`[${path.join(".")}]`, ...Object.entries(table).map(([key, value]) => `${key} = ${printValue(value)}`)].join(eol)

export const get = (text: string, path: Path): unknown =>
  path.reduce<unknown>(
    (value, key) => (Predicate.hasProperty(value, key) ? value[key] : undefined),
    getStaticTOMLValue(parse(text)),
  )

export const remove = (text: string, path: Path): string =>
  partsOf(text, path).reduceRight((edited, [from, to]) => {
    const before = edited.slice(0, from)
    const after = edited.slice(to).replace(/^[^\r\n]*/, "")
    return before === "" ? after.replace(/^\r?\n/, "") : before.replace(/(\r?\n){0,2}[ \t]*$/, "") + after
  }, text)

/** The table goes at the end of the file, in place of any that was there. */
export const set = (text: string, path: Path, table: JsonObject): string => {
  const eol = text.includes("\r\n") ? "\r\n" : "\n"
  const rest = remove(text, path)
  const body = rest.replace(/\r?\n$/, "")
  const edited =
    rest === "" ? print(path, table, eol) + eol : body + eol + eol + print(path, table, eol) + rest.slice(body.length)
  parse(edited)
  return edited
}

function pairAt(text: string, path: Path): AST.TOMLKeyValue | undefined {
  const within = (parent: Path, nodes: ReadonlyArray<AST.TOMLKeyValue | AST.TOMLTable>): Array<AST.TOMLKeyValue> =>
    nodes.flatMap((node) => {
      const keys = [...parent, ...keysOf(node.key)]
      if (!startsWith(path, keys)) return []
      if (node.type === "TOMLTable") return within(keys, node.body)
      if (keys.length === path.length) return [node]
      return node.value.type === "TOMLInlineTable" ? within(keys, node.value.body) : []
    })
  return within([], parse(text).body[0].body)[0]
}

/** Changes one key of a table where it stands. One that is not there goes after the key `beside`, written as that is. */
export const setValue = (text: string, table: Path, name: string, value: Json, beside = name): string => {
  const own = pairAt(text, [...table, name])
  if (own) return text.slice(0, own.value.range[0]) + printValue(value) + text.slice(own.value.range[1])
  const other = pairAt(text, [...table, beside])
  if (other === undefined) throw new Error(`it has no ${[...table, beside].join(".")}`)
  const [from, to] = other.range
  const pair = `${text.slice(from, other.key.keys.at(-1)?.range[0])}${name} = ${printValue(value)}`
  if (other.parent.type === "TOMLInlineTable") return `${text.slice(0, to)}, ${pair}${text.slice(to)}`
  const end = to + text.slice(to).search(/[\r\n]|$/)
  const indent = text.slice(from - other.loc.start.column, from)
  return text.slice(0, end) + (text.includes("\r\n") ? "\r\n" : "\n") + indent + pair + text.slice(end)
}
