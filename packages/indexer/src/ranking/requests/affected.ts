import { type FileChange, Item, type Ranked, type Snapshot, type Span } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { distance } from "../../basics/paths.ts"
import { isTest, purposeOf } from "../../basics/purpose.ts"
import { ownNameOf, termsIn } from "../../basics/terms.ts"
import { familyOf } from "../../graph/families/index.ts"
import { graphOf, type ItemEdge } from "../../graph/index.ts"
import { topicOf } from "../../graph/tests.ts"
import { parseFile } from "../../host/content.ts"
import { symbolsFrom } from "../../outline/symbols.ts"
import { userOf } from "../users.ts"
import { isTelling } from "../vocabulary.ts"
import { usesOfRemoved } from "./removed.ts"
import type { Touched } from "./touched.ts"

const MOST_DECLARATIONS = 30
const MOST_OLD_FILES = 50
/** For each declaration, and of each kind in all. The rest are offered. */
const SENT = { each: 2, all: 5 }
const OFFERED_EACH = 8
/** A longer caller is offered, with the line of its call. */
const LONGEST_SENT_LINES = 40
const MOST_GUESSES = 5
const MOST_EDITS = 200
/** More than one word that no other test has. */
const LEAST_WORD_SCORE = 1.5

export const isTestItem = ({ path, span }: { readonly path: string; readonly span: Span }): boolean =>
  span.role === "test" || isTest(path)

/** Sure edges before guesses, then a file's own tests, then the nearest. */
const nearestFirst = (path: string, edges: ReadonlyArray<ItemEdge>): ReadonlyArray<ItemEdge> => {
  const rankOf = (edge: ItemEdge): number =>
    Number(edge.guessed) * 1e6 + Number(topicOf(edge.path) !== topicOf(path)) * 1e5 + distance(path, edge.path)
  return edges.filter(({ span }) => span.role !== "imports").sort((a, b) => rankOf(a) - rankOf(b))
}

/** In the test file that is named after the item's own, the test that has most of the rarer words of the edits. */
const testByWords = Effect.fnUntraced(function* (snapshot: Snapshot, { item, edits }: Touched) {
  const own = (yield* graphOf(snapshot).tests(item.path)).find(({ path }) => topicOf(path) === topicOf(item.path))
  const file = own && (yield* snapshot.open(own.path))
  if (file === undefined) return []
  const tests = file.outline.spans.flatMap((span, at) =>
    span.role === "test" ? [{ span, terms: new Set(termsIn(file.items[at]?.text ?? "")), score: 0 }] : [],
  )
  for (const term of new Set(
    termsIn(
      edits
        .slice(0, MOST_EDITS)
        .map(({ text }) => text)
        .join("\n"),
    ),
  )) {
    const having = isTelling(term) ? tests.filter(({ terms }) => terms.has(term)) : []
    for (const test of having) test.score += 1 / having.length
  }
  const [best] = tests.filter(({ score }) => score >= LEAST_WORD_SCORE).sort((a, b) => b.score - a.score)
  const edge = best && {
    path: file.path,
    name: best.span.name,
    span: best.span,
    guessed: true,
    only: ownNameOf(item.symbol ?? ""),
  }
  return edge ? [edge] : []
})

/** The callers and the tests of changed declarations, less the `known` items. A private helper is tested through its callers. */
export const usersOf = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  touched: ReadonlyArray<Touched>,
  known: ReadonlySet<string>,
) {
  const graph = graphOf(snapshot)
  const callersOf = Effect.fnUntraced(function* (path: string, span: Span, names: ReadonlyArray<string>) {
    const { spans = [] } = (yield* snapshot.index.outline(path)) ?? {}
    const isHead = (it: Span) => it.part === 0 && it.symbol === span.symbol && it.lines[0] <= span.lines[0]
    const head = (span.role !== "comment" && spans.findLast(isHead)) || span
    const found: Array<ItemEdge> = []
    for (const only of names.length > 0 ? names : head.defines.slice(0, 1))
      for (const edge of yield* graph.items.callers({ path, name: head.name }, only)) found.push({ ...edge, only })
    // A method such as `fetch` is called on all sorts of things, so a guess from afar counts only if there are few.
    if (found.filter(({ guessed }) => guessed).length <= MOST_GUESSES) return nearestFirst(path, found)
    const isLikely = (edge: ItemEdge) =>
      !edge.guessed || topicOf(edge.path) === topicOf(path)
        ? Effect.succeed(true)
        : Effect.map(graph.imports(edge.path), (imports) => imports.some((it) => it.path === path))
    return nearestFirst(path, yield* Effect.filter(found, isLikely))
  })

  const [seen, users, sent] = [new Set(known), [] as { ranked: Ranked; round: number }[], { calls: 0, tests: 0 }]
  for (const one of touched
    .filter(({ span }) => span.role !== "test" && span.role !== "imports")
    .slice(0, MOST_DECLARATIONS)) {
    const { item, span, names } = one
    const edges = yield* callersOf(item.path, span, names)
    const calls = edges.filter((edge) => !isTestItem(edge) && purposeOf(edge.path) === "source")
    const tests = edges.filter(isTestItem)
    for (const caller of tests.length === 0 ? calls.filter((edge) => !edge.guessed).slice(0, 3) : [])
      tests.push(...(yield* callersOf(caller.path, caller.span, [])).filter(isTestItem))
    tests.unshift(...(yield* testByWords(snapshot, one)))
    for (const [kind, list] of [
      ["calls", calls],
      ["tests", tests],
    ] as const) {
      for (const [round, edge] of list.slice(0, kind === "calls" ? OFFERED_EACH : OFFERED_EACH / 2).entries()) {
        if (seen.has(Item.keyOf(edge))) continue
        seen.add(Item.keyOf(edge))
        const isShort = edge.span.lines[1] - edge.span.lines[0] < LONGEST_SENT_LINES
        const isSure = !edge.guessed || topicOf(edge.path) === topicOf(item.path) || list.length === 1
        const weak = !(isShort && isSure && round < SENT.each && sent[kind]++ < SENT.all)
        const reason = `${edge.guessed ? "probably " : ""}${kind === "calls" ? "uses" : "tests"} ${edge.only}`
        users.push({ ranked: yield* userOf(snapshot, edge, edge.only ?? "", reason, weak), round })
      }
    }
  }
  return users.sort((a, b) => a.round - b.round).map(({ ranked }) => ranked)
})

/** The code that still uses a top-level name which the changes took away. */
export const usersOfRemoved = Effect.fnUntraced(function* (snapshot: Snapshot, changes: ReadonlyArray<FileChange>) {
  const removed = new Map<string, string>()
  const shrunk = changes.filter(({ path }) => familyOf(path) && purposeOf(path) === "source").slice(0, MOST_OLD_FILES)
  for (const { path, before, after = "" } of shrunk) {
    // Parsing is spared where every word is still there, and a name that is still used in its file may be an import now.
    const words = new Set(after.match(/[\w$]+/g))
    if (before === undefined || before.match(/[\w$]+/g)?.every((word) => words.has(word))) continue
    const { symbols } = yield* Effect.promise(() => parseFile({ path, text: before }))
    for (const { name, owner, role } of symbolsFrom(symbols).declarations)
      if (name !== "" && !words.has(name) && owner === "" && role !== "test") removed.set(name, path)
  }
  const [items, warnings]: [Array<Ranked>, Array<string>] = [[], []]
  for (const [name, from] of removed) {
    const uses = yield* usesOfRemoved(snapshot, { path: from, symbol: name, name })
    const users: Array<Item.ItemRef> = []
    for (const [path, { spans }] of yield* snapshot.index.outlines(uses.map((use) => use.path))) {
      const using = spans.filter(({ lines }) =>
        uses.some((it) => it.path === path && lines[0] <= it.line && it.line <= lines[1]),
      )
      const code = using.filter(({ role }) => role !== "imports")
      users.push(...(code.length > 0 ? code : using).map((span) => ({ path, name: span.name })))
    }
    const [first, ...others] = new Set(users.map(({ path }) => path))
    const who = others.length === 0 ? `${first} still uses` : `${first} and ${others.length} more still use`
    if (first && warnings.length < 5) warnings.push(`${name} is gone from ${from}, but ${who} that name.`)
    for (const [at, user] of users.slice(0, OFFERED_EACH).entries())
      items.push(yield* userOf(snapshot, user, name, `uses ${name}, which is gone`, at >= SENT.each))
  }
  return { items, warnings }
})
