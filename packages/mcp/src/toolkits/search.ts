import { Packs } from "@solera/core"
import { ExactMatch, SearchRequest } from "@solera/core/internal"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import * as Struct from "effect/Struct"
import { HANDLE, READS, Texts } from "../Fields.ts"
import { requestTool, type Tool } from "../Tool.ts"

const matching = Struct.omit(ExactMatch.fields, ["pattern"])

/** A request, and the looser ways in which models ask for an exact match. */
const Input = Schema.Struct({
  ...SearchRequest.fields,
  query: Schema.optional(Schema.String),
  exact: Schema.optional(Schema.Union([Schema.Struct({ pattern: Texts, ...matching }), Schema.Boolean, Schema.String])),
  pattern: Schema.optional(Texts),
  ...matching,
  ignoreCase: Schema.optional(Schema.Boolean),
  // A model that knows another search tool spells out what this one does anyway.
  "-n": Schema.optional(Schema.Boolean),
  output_mode: Schema.optional(Schema.Literal("content")),
  rerank: Schema.optional(Schema.Boolean),
})

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")

/** `total(` is no regular expression, `a || b` matches everywhere, and `total()` has an empty group. All are plain text. */
const mayBeRegex = (pattern: string): boolean =>
  !/(?<!\\)\(\)/.test(pattern) &&
  Option.exists(
    Option.liftThrowable(RegExp)(pattern.replace(/^\(\?[ims]+\)/, "").replaceAll("(?P<", "(?<")),
    (it) => !it.test(""),
  )

/** Models write a pattern as they would for grep or for `grep -F`, and do not say which. It matches either way. */
const eitherWay = (pattern: string): ReadonlyArray<string> => [
  ...new Set([
    escaped(pattern),
    ...(mayBeRegex(pattern) ? [pattern, pattern.replaceAll("\\|", "|")].filter(mayBeRegex) : []),
  ]),
]

function requestOf(input: typeof Input.Type): SearchRequest {
  const { rerank: _rerank, "-n": _numbers, output_mode: _mode, ...used } = input
  const { query = "", pattern = [], exact: asked, regex, ignoreCase, caseSensitive: isStrict, ...rest } = used
  const exact = asked === "true" || asked === "false" ? asked === "true" : asked
  const caseSensitive = ignoreCase ? false : isStrict
  const words = query.trim() === "" ? undefined : query
  // Some models fill in every field, these with an empty list or text.
  if (typeof exact === "object" && exact.pattern.length > 0)
    return { compact: words === undefined, ...rest, query: words, exact: { regex, caseSensitive, ...exact } }
  const given = [...pattern, ...(typeof exact === "string" ? [exact] : [])].filter((one) => one !== "")
  const patterns = given.length === 0 && words !== undefined && (exact === true || regex) ? [words] : given
  if (patterns.length === 0) return { ...rest, query: words }
  const isOpen = regex === undefined && !exact
  return {
    compact: true,
    ...rest,
    query: words,
    exact: {
      pattern: isOpen ? patterns.flatMap(eitherWay) : patterns,
      regex: isOpen || regex,
      caseSensitive: caseSensitive ?? true,
    },
  }
}

export const codeSearch: Tool<Packs> = requestTool({
  name: "code_search",
  description:
    "query beats grep when unsure of the name: it gives whole declarations, best first. pattern lists every matching line, as grep -n does.",
  input: Input,
  listed: {
    query: "Words or names",
    pattern: "Exact text or regex",
    path: "Path prefix",
    globs: "Like *.ts",
    ...HANDLE,
  },
  aliases: {
    ...{ patterns: "pattern", glob: "globs", include: "globs", context: "contextLines", "-C": "contextLines" },
    ...{ "-i": "ignoreCase", head_limit: "limit", max_results: "limit", maxResults: "limit" },
  },
  annotations: READS,
  run: (input) => Packs.use((packs) => packs.search(requestOf(input))),
})
