import { Packs, type SearchRequest } from "@solera/core"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { handle, optional, READS, Texts } from "../Fields.ts"
import { type Tool, tool } from "../Tool.ts"

const matching = {
  regex: optional(Schema.Boolean, "As regex, or as plain text"),
  caseSensitive: optional(Schema.Boolean, "Default true"),
}

const Input = Schema.Struct({
  query: optional(Schema.String, "Words or names"),
  pattern: optional(Texts, "Exact text or regex"),
  exact: Schema.optionalKey(
    Schema.Union([Schema.Struct({ pattern: Texts, ...matching }), Schema.Boolean, Schema.String]),
  ),
  ...matching,
  target: optional(Schema.Literals(["code", "docs"]), "Default both"),
  path: optional(Schema.String, "Path prefix"),
  globs: optional(Texts, "Like *.ts"),
  tags: optional(Texts, "Front matter tags"),
  limit: optional(Schema.Int, "Default 10"),
  threshold: optional(Schema.Finite, "Share of best score"),
  compact: optional(Schema.Boolean, "Matching lines only"),
  contextLines: optional(Schema.Int, "With compact"),
  hops: optional(Schema.Int, "Add callers and callees, 0-2"),
  ignoreCase: optional(Schema.Boolean, "Default false"),
  // A model that knows another search tool spells out what this one does anyway.
  "-n": optional(Schema.Boolean, "Ignored"),
  output_mode: optional(Schema.Literal("content"), "Ignored"),
  rerank: optional(Schema.Boolean, "Ignored"),
  ...handle,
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

export const codeSearch: Tool<Packs> = tool({
  name: "code_search",
  description:
    "query beats grep when unsure of the name: it gives whole declarations, best first. pattern lists every matching line, as grep -n does.",
  input: Input,
  unlisted: [
    ...["exact", "regex", "caseSensitive", "target", "tags", "limit", "threshold", "compact", "contextLines", "hops"],
    ...["ignoreCase", "-n", "output_mode", "rerank", "sessionId", "tokenBudget"],
  ],
  aliases: {
    ...{ patterns: "pattern", glob: "globs", include: "globs", context: "contextLines", "-C": "contextLines" },
    ...{ "-i": "ignoreCase", head_limit: "limit", max_results: "limit", maxResults: "limit" },
  },
  annotations: READS,
  run: (input) => Packs.use((packs) => packs.search(requestOf(input))),
})
