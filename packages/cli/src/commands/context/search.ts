import { resolve } from "node:path"
import { Packs } from "@solera/core"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import { commaList, common, handle, many, maybe, toggle } from "../../Flags.ts"
import { textOf } from "../../Input.ts"
import { inRepository } from "../../Repository.ts"
import { deliver } from "./Delivery.ts"

export const search = Command.make(
  "search",
  {
    words: Argument.String("query").pipe(
      Argument.withDescription("Any text; - reads standard input"),
      Argument.atLeast(0),
    ),
    limit: maybe(Flag.Int("limit"), "How many hits, up to 100 (default: 10; all that fit with --exact --compact)"),
    path: maybe(Flag.String("path"), "Only under this path prefix"),
    target: maybe(Flag.Literals("target", ["code", "docs"]), "Only code, or only documents"),
    globs: many("glob", "Only files that match; with a leading !, only those that do not"),
    tags: commaList("tag", "Only Markdown with this tag in its front matter"),
    threshold: maybe(Flag.Finite("threshold"), "Drop hits under this share of the best score, from 0 to 1"),
    pattern: many("exact", "Only items that hold this text, wherever they rank"),
    regex: toggle("regex", "Take --exact, or else the query, as a regular expression"),
    caseSensitive: toggle("case-sensitive", "Match the letter case of --exact, or else of the query"),
    compact: toggle("compact", "Show pointers with their matching lines, not whole items"),
    contextLines: maybe(
      Flag.Int("context-lines"),
      "Lines around each match of --compact (default: 2, or 0 with --exact)",
    ),
    hops: maybe(Flag.Int("hops"), "Add callers and callees, up to 2 steps away"),
    explain: toggle("explain", "Add the reason for each item, outside the budget"),
    ...handle,
    ...common,
  },
  ({ repo, json, explain, words, pattern, regex, caseSensitive, ...request }) =>
    inRepository(
      repo,
      Effect.gen(function* () {
        const query = words.length > 0 ? yield* textOf(words.join(" ")) : undefined
        const isExact = pattern.length > 0 || (query !== undefined && (regex || caseSensitive))
        const exact = isExact
          ? { pattern: pattern.length > 0 ? pattern : [query ?? ""], regex, caseSensitive }
          : undefined
        yield* deliver(
          yield* (yield* Packs).search({ ...request, query, exact, cwd: resolve(repo ?? ".") }),
          json,
          explain,
        )
      }),
    ),
).pipe(Command.withDescription("Search code and documents by words or by exact text"))
