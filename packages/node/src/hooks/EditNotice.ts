// What to tell an agent whose edit changed a signature, or renamed or removed a declaration.
import type { SoleraError } from "@solera/core"
import {
  type DeclarationChange,
  Declarations,
  Graph,
  Observer,
  oneLine,
  type PendingEdits,
  Ranker,
  type RemainingUse,
  type Snapshot,
  Tokenizer,
} from "@solera/core/internal"
import { type Note, Notes } from "@solera/memory"
import * as Effect from "effect/Effect"

const MOST_TOKENS = 300
const MOST = { changes: 8, callers: 200, behind: 10, unchanged: 4, tests: 3, notes: 3 }
const LONGEST = { line: 90, note: 50, caveat: 160 }
const IN_SHORT = "Solera: you changed or removed declarations that other code may use. Check their callers.\n"

interface Impact {
  readonly title: string
  /** The lines that no longer fit it, each with its place. */
  readonly behind: ReadonlyArray<string>
  /** The uses that were left as they were, and of which only a compiler could say more. */
  readonly unchanged: ReadonlyArray<string>
  readonly tests: ReadonlyArray<string>
  /** Why there may be further uses. */
  readonly caveat: string | undefined
}

interface Search {
  readonly uses: ReadonlyArray<RemainingUse>
  readonly warnings: ReadonlyArray<string>
}

const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text

const ask = (snapshot: Snapshot, relation: Graph.Relation, target: string) =>
  Graph.Graph.use(({ query }) => query({ relation, target, limit: MOST.callers, cwd: snapshot.root })).pipe(
    Effect.catch(({ message }) =>
      Effect.succeed<Pick<Graph.Result, "nodes" | "edges" | "more" | "warnings">>({
        nodes: [],
        edges: [],
        more: 0,
        warnings: [message],
      }),
    ),
  )

const callsOf = (snapshot: Snapshot, target: string): Effect.Effect<Search, never, Graph.Graph> =>
  Effect.map(ask(snapshot, "callers", target), ({ nodes, edges, more, warnings }) => ({
    uses: nodes.flatMap(({ path, guessed }, at) => (edges[at]?.lines ?? []).map((line) => ({ path, line, guessed }))),
    warnings: more > 0 ? [`It has more than ${MOST.callers} callers.`] : warnings,
  }))

/** Files with a test that reaches it go before those that only lie among tests. */
const testsOf = (snapshot: Snapshot, target: string): Effect.Effect<Array<string>, never, Graph.Graph> =>
  Effect.map(ask(snapshot, "tests", target), ({ nodes }) => {
    const tests = nodes.filter(({ kind }) => kind === "test")
    return (tests.length > 0 ? tests : nodes).map(({ path }) => path)
  })

const impactOf = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  change: DeclarationChange,
  written: ReadonlySet<string>,
): Effect.fn.Return<Impact | undefined, SoleraError, Graph.Graph | Ranker> {
  const { path, symbol, name, successor } = change
  const declared = (yield* snapshot.index.symbols([path])).get(path)?.declarations.find((it) => it.symbol === symbol)
  // A later edit may have undone it.
  if ((change.is === "removed") !== (declared === undefined)) return undefined
  const linesOf = (file: string) => Effect.map(snapshot.text(file), (text) => text?.split("\n") ?? [])
  const arity = declared && Declarations.signatureOf(declared, yield* linesOf(path))?.arity

  /** A call has followed if it fits only the new parameters, or if these edits wrote it and it is not known to be wrong. */
  const stateOf = (use: RemainingUse, text: ReadonlyArray<string>): "behind" | "unchanged" | "followed" => {
    const call = Declarations.callAt(name, text.slice(use.line - 1))
    const [fitted, fits] = [change.arity, arity].map((one) => call && one && Declarations.accepts(one, call.count))
    if (fitted !== undefined && fits === !fitted) return fits ? "followed" : "behind"
    const own = text.slice(use.line - 1, use.line - 1 + (call?.length ?? 1)).filter((line) => /\w/.test(line))
    return own.some((line) => written.has(Observer.lineKey(use.path, line))) ? "followed" : "unchanged"
  }
  const { uses, warnings }: Search = declared
    ? yield* callsOf(snapshot, `${path}#${symbol}`)
    : { uses: yield* (yield* Ranker).usesOfRemoved(snapshot, change), warnings: snapshot.warnings }
  const rows: Record<ReturnType<typeof stateOf>, Array<string>> = { behind: [], unchanged: [], followed: [] }
  const sureFirst = uses.toSorted((a, b) => Number(a.guessed) - Number(b.guessed))
  for (const [file, those] of Map.groupBy(sureFirst, (use) => use.path)) {
    const text = yield* linesOf(file)
    for (const use of those) {
      const code = clip(text[use.line - 1]?.trim() ?? "", LONGEST.line)
      rows[declared ? stateOf(use, text) : "behind"].push(
        `${file}:${use.line}${use.guessed ? " (guess)" : ""}: ${code}`,
      )
    }
  }

  const heir = declared ? symbol : successor?.symbol
  const tests = [
    ...(heir === undefined ? [] : yield* testsOf(snapshot, `${path}#${heir}`)),
    ...(!declared && uses.length > 0 ? yield* testsOf(snapshot, path) : []),
  ]
  const title = declared
    ? `changed the signature of ${symbol} (${path}:${declared.lines[0]})`
    : `${successor ? `renamed ${symbol} to ${successor.symbol} in` : `removed ${symbol} from`} ${path}`
  return { title, behind: rows.behind, unchanged: rows.unchanged, tests, caveat: warnings[0] }
})

const isAbout = ({ anchors }: Note, change: DeclarationChange): boolean =>
  anchors.some(
    ({ path, symbol = "", was }) =>
      was === `${change.path}#${change.symbol}` ||
      (path === change.path && (symbol === "" || `${change.symbol}.`.startsWith(`${symbol}.`))),
  )

const firstOf = (all: ReadonlyArray<string>, most: number): ReadonlyArray<string> =>
  all.length > most ? [...all.slice(0, most), `and ${all.length - most} more`] : all

const rowsOf = ({ title, behind, unchanged, caveat }: Impact, most: number): ReadonlyArray<string> => [
  `Solera: you ${title}.${behind.length > 0 ? " These lines have not followed:" : unchanged.length > 0 || caveat ? "" : " No call was found that has not followed."}`,
  ...firstOf(behind, most),
  ...(unchanged.length > 0
    ? ["Unchanged uses, which may still fit:", ...firstOf(unchanged, Math.min(most, MOST.unchanged))]
    : []),
  ...(caveat ? [`Not every use could be checked. ${clip(caveat, LONGEST.caveat)}`] : []),
]

const noticeOf = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  { changes, written }: PendingEdits,
): Effect.fn.Return<string, SoleraError, Graph.Graph | Notes | Ranker | Tokenizer> {
  // Of several changes to one declaration, the first knows what its callers were written for.
  const byDeclaration = Map.groupBy(changes, ({ is, path, symbol }) => `${is} ${path}#${symbol}`)
  const distinct = [...byDeclaration.values()].flatMap((all) => all.slice(0, 1))
  const recalled = Notes.use(({ recall }) => recall({ status: "stale", limit: 100, cwd: snapshot.root }))
  const stale = yield* Effect.orElseSucceed(
    Effect.map(recalled, ({ notes }) => notes),
    () => [],
  )

  const [impacts, notes]: [Array<Impact>, Set<string>] = [[], new Set()]
  for (const change of distinct.slice(0, MOST.changes)) {
    const impact = yield* impactOf(snapshot, change, new Set(written))
    const own = impact ? stale.filter((note) => isAbout(note, change)) : []
    for (const { id, text } of own) notes.add(`${id} "${clip(text.replace(/\s+/g, " "), LONGEST.note)}"`)
    if (impact && impact.behind.length + impact.unchanged.length + impact.tests.length + own.length > 0)
      impacts.push(impact)
  }
  if (impacts.length === 0) return ""

  const urgencyOf = ({ behind, unchanged }: Impact): number => (behind.length > 0 ? 2 : Math.sign(unchanged.length))
  impacts.sort((a, b) => urgencyOf(b) - urgencyOf(a))
  const tests = [...new Set(impacts.flatMap((impact) => impact.tests))]
  const textOf = (shown: number, most: number): string => {
    const others = impacts.length - shown + Math.max(0, distinct.length - MOST.changes)
    const rows = [
      ...impacts.slice(0, shown).flatMap((impact) => rowsOf(impact, most)),
      ...(others > 0 ? [`Changed declarations that are not listed: ${others}`] : []),
      ...(tests.length > 0 ? [`Tests: ${firstOf(tests, Math.min(most, MOST.tests)).join(", ")}`] : []),
      ...(notes.size > 0 ? [`Notes now stale: ${firstOf([...notes], Math.min(most, MOST.notes)).join(", ")}`] : []),
    ]
    return rows.map((row) => `${oneLine(row)}\n`).join("")
  }
  const count = yield* (yield* Tokenizer).load
  for (let shown = impacts.length; shown > 0; shown--) {
    // A few lines of the most urgent are worth more than one line of each.
    for (let most = MOST.behind; most >= (shown > 1 ? 2 : 1); most--)
      if (count(textOf(shown, most)) <= MOST_TOKENS) return textOf(shown, most)
  }
  return IN_SHORT
})

/** Empty when nothing rests on what changed. */
export const editNotice = (snapshot: Snapshot, edits: PendingEdits): ReturnType<typeof noticeOf> =>
  Effect.timeoutOrElse(noticeOf(snapshot, edits), { duration: "8 seconds", orElse: () => Effect.succeed(IN_SHORT) })
