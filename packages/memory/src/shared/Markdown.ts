// A shared note as text: YAML front matter, then the note. Only a repository that has such files loads this module.
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as SchemaIssue from "effect/SchemaIssue"
import { type Document, isMap, isScalar, parseDocument, visit, YAMLMap } from "yaml"
import { LONGEST_TEXT, Name } from "../Requests.ts"
import { type Content, contentOf, FAMILY, Fields, FORMAT, fieldsOf } from "./Fields.ts"
import { idOfFile } from "./FileName.ts"

const FRONT_MATTER = /^(\s*---[ \t]*\n)((?:[^\n]*\n)*?)---[ \t]*(?:\n|$)/
/** A row of `=` alone may be a heading's underline. */
const CONFLICT_MARKER = /^(?:<{7}|>{7}|\|{7})(?: |$)/m

const decodeFields = Schema.decodeUnknownResult(Fields)
const issuesOf = SchemaIssue.makeFormatterStandardSchemaV1()

const plain = (key: string): string => key.toLowerCase().replace(/[^a-z]|(?:ies|y|s)$/g, "")
/** People write `Anchor` or `superseded_by`. Were such a key passed over, a note would look truer than it is. */
const KEYS = new Map([...Object.keys(Fields.fields).map((key) => [plain(key), key] as const), ["state", "status"]])

/** The keys that limit when a note holds. */
const LIMITING = ["anchors", "status", "supersededBy", "branch", "environment"]

const withoutOneLetter = (word: string): ReadonlyArray<string> =>
  Array.from(word, (_, at) => word.slice(0, at) + word.slice(at + 1))

/** Whether a letter is missing, added, wrong or out of place. */
function isTypo(written: string, key: string): boolean {
  const near = (word: string) => [word, ...withoutOneLetter(word)]
  const own = near(key.toLowerCase())
  return near(written.toLowerCase().replace(/[^a-z]/g, "")).some((one) => own.includes(one))
}

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length

interface Parts {
  readonly document: Document
  readonly text: string
}

/** The front matter, with our keys in our spelling, and the text; or what is wrong with them. */
function partsOf(source: string): Parts | string {
  const marker = source.search(CONFLICT_MARKER)
  if (marker >= 0) return `it has a merge conflict marker at line ${lineAt(source, marker)}`
  if (source.includes("\0")) return "it has a NUL character"
  const [whole = "", opening = "", block = ""] = FRONT_MATTER.exec(source) ?? []
  if (whole === "" && /^\s*---/.test(source)) return "its front matter does not lie between two lines of ---"
  const text = source.slice(whole.length).replace(/^\s*\n/, "")
  if (/^format: *solera\.note\//im.test(whole === "" ? text.replace(/^```[\s\S]*/m, "") : ""))
    return "its front matter must start on the first line, with ---"
  const yaml = block.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length))
  const document: Document = parseDocument(yaml, { schema: "failsafe", prettyErrors: false, logLevel: "error" })
  const [error] = document.errors
  if (error) return `line ${lineAt(opening + yaml, opening.length + error.pos[0])}: ${error.message}`
  document.contents ??= new YAMLMap()
  if (!isMap(document.contents)) return "its front matter must be lines of KEY: VALUE"
  for (const { key } of document.contents.items) {
    if (!isScalar(key)) continue
    const own = KEYS.get(plain(String(key.value))) ?? key.value
    if (own !== key.value && document.has(own)) return `its front matter has ${own} twice`
    key.value = own
  }
  return { document, text: text.trimEnd() }
}

function contentIn({ document, text }: Parts, path: string): Content | string {
  const written: unknown = Result.getOrUndefined(Result.try(() => document.toJS()))
  if (!Predicate.isObject(written)) return "its front matter has an alias that cannot be resolved"
  const format = String(written.format ?? "").toLowerCase()
  if (format.startsWith(FAMILY) && format !== FORMAT) return "it is of a later format, so upgrade Solera"
  const given = Object.entries(written).filter(([, value]) => value !== "" && value !== null)
  for (const key of LIMITING.filter((key) => !Object.hasOwn(written, key))) {
    const [typo] = given.find(([name]) => isTypo(name, key)) ?? []
    if (typo) return `its front matter has ${typo}, which looks like a typo for "${key}"`
  }
  const fields = decodeFields(Object.fromEntries(given))
  if (Result.isFailure(fields)) {
    const [issue] = issuesOf(fields.failure.issue).issues
    const keys = (issue?.path ?? []).map((key) => String(typeof key === "object" ? key.key : key))
    return `${keys.join(".")}: ${issue?.message}`
  }
  if (text === "") return "it has no text"
  if (text.length > LONGEST_TEXT) return `its text has more than ${LONGEST_TEXT.toLocaleString("en")} characters`
  const content = contentOf(fields.success, text, idOfFile(path))
  return Schema.is(Name)(content.id) ? content : "its name makes no id, so give one in its front matter"
}

/** What a file says, or what is wrong with it. `source` has `\n` line ends. */
export function parse(source: string, path: string): Content | string {
  const parts = partsOf(source)
  return typeof parts === "string" ? parts : contentIn(parts, path)
}

/** The file for a note. Of the file that it replaces, it keeps the comments, other keys, and all that is unchanged. */
export function render(content: Content, path: string, replaced = ""): string {
  const parts = partsOf(replaced)
  if (typeof parts === "string") throw new Error(`${path} is broken, and must not be replaced.`)
  const { document } = parts
  const before = contentIn(parts, path)
  const was = new Map(typeof before === "string" ? [] : Object.entries(fieldsOf(before, idOfFile(path))))
  const fields = Object.entries(fieldsOf(content, idOfFile(path)))
  for (const [key, value] of fields) {
    const isKept = key === "created" ? document.has(key) : JSON.stringify(value) === JSON.stringify(was.get(key))
    if (isKept && document.has(key) === (value !== undefined)) continue
    if (value === undefined) document.delete(key)
    else document.set(document.createNode(key), document.createNode(value, { aliasDuplicateObjects: false }))
  }
  visit(document, {
    // Written plain, the one would vanish from a list, and the other could have a line that ends the front matter.
    Scalar(_, scalar) {
      if (scalar.range === undefined && /^$|[\p{Cc}\p{Z}](?<! )/u.test(String(scalar.value)))
        scalar.type = "QUOTE_DOUBLE"
    },
    Pair(_, { key, value }) {
      if (isScalar(key) && key.value === "trace" && isMap(value)) value.flow = true
    },
  })
  const yaml = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: false })
  return `---\n${yaml}---\n\n${content.text.trimEnd()}\n`.replace(/\r\n?/g, "\n").toWellFormed()
}
