import * as Effect from "effect/Effect"
import { type Artifact, type Candidate, type Choice, compile, roomIn } from "../pack/Artifact.ts"
import { priceOf } from "../pack/Budget.ts"
import type { Excerpt } from "../pack/Pack.ts"
import type { SoleraError } from "../SoleraError.ts"
import type { SearchRequest } from "../turn/Request.ts"
import type { TurnContext } from "../turn/Turn.ts"
import * as Warning from "../turn/Warning.ts"
import type { Item } from "../worktree/Item.ts"
import { Finder, type Hit, type Match } from "./Finder.ts"
import * as OpenFiles from "./OpenFiles.ts"
import type { RuleFiles } from "./RuleFiles.ts"

const LONGEST_LINE = 240

const clipped = (line: string, column: number): string => {
  if (line.length <= LONGEST_LINE) return line
  const from = Math.max(0, column - LONGEST_LINE / 3)
  return `${from > 0 ? "…" : ""}${line.slice(from, from + LONGEST_LINE).toWellFormed()}… [clipped]`
}

/** These matching lines of an item, with their neighbours inside it. */
const excerptsOf = (item: Item, matches: ReadonlyArray<Match>, around: number): ReadonlyArray<Excerpt> => {
  const [first] = item.lines
  const shown = matches.length > 0 ? matches : [{ line: first, column: 0 }]
  return item.text.split("\n").flatMap((text, at) => {
    const line = first + at
    if (!shown.some((match) => Math.abs(match.line - line) <= around)) return []
    return { line, text: clipped(text, shown.find((match) => match.line === line)?.column ?? 0) }
  })
}

/** Kept free for the warning that names what did not fit. */
const REST_TOKENS = 100
const MOST_NAMED_FILES = 5

/** Pointers to exact matches, in the order given, up to the last line that fits. */
const listing = Effect.fnUntraced(function* (
  openFiles: OpenFiles.OpenFiles,
  hits: ReadonlyArray<Hit>,
  around: number,
  { budget }: TurnContext,
  room: number,
) {
  const choices: Array<Choice> = []
  let [left, listed] = [room, 0]
  for (const hit of hits) {
    const [candidate] = yield* openFiles.candidates([hit], hit.reason)
    if (choices.at(-1)?.item.path !== hit.path) left -= budget.cost(`- ${hit.path}\n`)
    const excerpts = (candidate ? excerptsOf(candidate.item, hit.matches, around) : []).filter(({ line, text }) => {
      left -= budget.cost(`${line}:${text}\n`)
      return left >= 0
    })
    if (candidate && excerpts.length > 0) choices.push({ ...candidate, use: "cut", excerpts, listed: true })
    listed +=
      left >= 0 ? hit.matches.length : hit.matches.filter(({ line }) => line <= (excerpts.at(-1)?.line ?? 0)).length
    if (left < 0) break
  }
  const rest = [
    ...Map.groupBy(hits.flatMap(({ path, matches }) => matches.map(() => path)).slice(listed), (path) => path),
  ]
  const most = rest
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_NAMED_FILES)
    .map(([path, lines]) => `${path} (${lines.length})`)
  const count = rest.reduce((total, [, lines]) => total + lines.length, 0)
  const warning = `Matching lines past the budget: ${count} in ${rest.length} ${rest.length === 1 ? "file" : "files"}. Narrow the search. Most are in ${most.join(", ")}.`
  return { choices, warnings: count > 0 ? [warning] : [] }
})

/** The best hits in order, whole as far as the budget goes. */
export const forSearch = Effect.fn("select.search")(function* (
  request: SearchRequest & { readonly query: string },
  context: TurnContext,
): Effect.fn.Return<Artifact, SoleraError, Finder | RuleFiles> {
  const { snapshot, budget } = context
  const openFiles = yield* OpenFiles.make(snapshot)
  const found = yield* (yield* Finder).find(snapshot, request)
  const hits: Array<{ candidate: Candidate; matches: ReadonlyArray<Match> }> = []
  const isListed = (hit: Hit): boolean => request.compact === true && hit.isExact === true
  for (const hit of found.hits.filter((hit) => !isListed(hit))) {
    for (const candidate of yield* openFiles.candidates([hit], hit.reason))
      hits.push({ candidate, matches: hit.matches })
  }
  const candidates = hits.map(({ candidate }) => candidate)
  const warnings = [
    ...found.warnings,
    ...Warning.aboutFiles(snapshot, `${request.query}\n${request.path ?? ""}`, candidates),
  ]
  const room = roomIn(budget, snapshot, { risks: [], warnings: Warning.within(budget, warnings) })

  const list = yield* listing(
    openFiles,
    found.hits.filter(isListed),
    request.contextLines ?? 0,
    context,
    room - Math.min(REST_TOKENS, room / 4),
  )
  const filled = compile(candidates, budget, request.compact ? 0 : room, candidates.length).choices
  const choices = filled.map((choice, at): Choice => {
    // An item that no restore within this budget could send still shows where it matched.
    const points = request.compact || (request.exact && choice.use === "cut" && priceOf(budget, choice.item) > room)
    return points
      ? { ...choice, excerpts: excerptsOf(choice.item, hits[at]?.matches ?? [], request.contextLines ?? 2) }
      : choice
  })
  const all = [...list.warnings, ...warnings, ...Warning.aboutFiles(snapshot, "", list.choices)]
  return {
    purpose: "search",
    choices: [...list.choices, ...choices],
    risks: [],
    warnings: all,
    weighed: openFiles.hashes(),
  }
})
