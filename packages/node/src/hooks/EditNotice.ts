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
import { Notes } from "@solera/memory"
import * as Effect from "effect/Effect"

const MOST_TOKENS = 300
const MOST_CHANGES = 6
const MOST = { lines: 10, tests: 3, notes: 3, callers: 200 }
const LONGEST_LINE = 90

interface Impact {
  readonly title: string
  /** The lines that have not followed, each with its place. */
  readonly lines: ReadonlyArray<string>
  readonly tests: ReadonlyArray<string>
  readonly notes: ReadonlyArray<string>
}

const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text

const ask = (snapshot: Snapshot, relation: Graph.Relation, target: string) =>
  Graph.Graph.use(({ query }) => query({ relation, target, limit: MOST.callers, cwd: snapshot.root })).pipe(
    Effect.orElseSucceed(() => ({ nodes: [], edges: [] })),
  )

const callsOf = (snapshot: Snapshot, target: string): Effect.Effect<Array<RemainingUse>, never, Graph.Graph> =>
  Effect.map(ask(snapshot, "callers", target), ({ nodes, edges }) =>
    nodes.flatMap(({ path, guessed }, at) => (edges[at]?.lines ?? []).map((line) => ({ path, line, guessed }))),
  )

const impactOf = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  change: DeclarationChange,
  written: ReadonlySet<string>,
): Effect.fn.Return<Omit<Impact, "notes"> | undefined, SoleraError, Graph.Graph | Ranker> {
  const { path, symbol, name, successor } = change
  const declared = (yield* snapshot.index.symbols([path])).get(path)?.declarations.find((it) => it.symbol === symbol)
  // A later edit may have undone it.
  if ((change.is === "removed") !== (declared === undefined)) return undefined
  const linesOf = (file: string) => Effect.map(snapshot.text(file), (text) => text?.split("\n") ?? [])
  const arity = declared && Declarations.signatureOf(declared, yield* linesOf(path))?.arity

  /** A call has followed if it fits only the new parameters, or if these edits wrote it and it is not known to be wrong. */
  const hasFollowed = ({ path, line }: RemainingUse, text: ReadonlyArray<string>): boolean => {
    const call = Declarations.callAt(name, text.slice(line - 1))
    const fits = (one: Declarations.Arity | undefined) => call && one && Declarations.accepts(one, call.count)
    const own = text.slice(line - 1, line - 1 + (call?.length ?? 1)).filter((it) => /\w/.test(it))
    if (fits(change.arity) !== undefined && fits(change.arity) !== fits(arity)) return fits(arity) === true
    return own.some((it) => written.has(Observer.lineKey(path, it)))
  }
  const uses = declared
    ? yield* callsOf(snapshot, `${path}#${symbol}`)
    : yield* (yield* Ranker).usesOfRemoved(snapshot, change)
  const lines: Array<string> = []
  const sureFirst = uses.toSorted((a, b) => Number(a.guessed) - Number(b.guessed))
  for (const [file, those] of Map.groupBy(sureFirst, (use) => use.path)) {
    const text = yield* linesOf(file)
    for (const use of those.filter((one) => !declared || !hasFollowed(one, text)))
      lines.push(
        `${use.path}:${use.line}${use.guessed ? " (guess)" : ""}: ${clip(text[use.line - 1]?.trim() ?? "", LONGEST_LINE)}`,
      )
  }

  const heir = declared ? symbol : successor?.symbol
  const targets = [...(heir ? [`${path}#${heir}`] : []), ...(!declared && lines.length > 0 ? [path] : [])]
  const tests = (yield* Effect.forEach(targets, (target) => ask(snapshot, "tests", target))).flatMap(
    ({ nodes }) => nodes,
  )
  const title = declared
    ? `changed the signature of ${symbol} (${path}:${declared.lines[0]})`
    : `${successor ? `replaced ${symbol} with ${successor.symbol} in` : `removed ${symbol} from`} ${path}`
  return { title, lines, tests: [...new Set(tests.map((test) => test.path))] }
})

const listed = (label: string, all: ReadonlyArray<string>, most: number): ReadonlyArray<string> =>
  all.length === 0
    ? []
    : [`${label}: ${all.slice(0, most).join(", ")}${all.length > most ? ` and ${all.length - most} more` : ""}`]

const render = ({ title, lines, tests, notes }: Impact, most: number): ReadonlyArray<string> => [
  `Solera: you ${title}. ${lines.length > 0 ? "These lines have not followed:" : "No call was found that has not followed."}`,
  ...lines.slice(0, most),
  ...(lines.length > most ? [`and ${lines.length - most} more`] : []),
  ...listed("Tests", tests, Math.min(most, MOST.tests)),
  ...listed("Notes now stale", notes, Math.min(most, MOST.notes)),
]

/** Empty when nothing rests on what changed. */
export const editNotice = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  { changes, written }: PendingEdits,
): Effect.fn.Return<string, SoleraError, Graph.Graph | Notes | Ranker | Tokenizer> {
  // Of several changes to one declaration, the first knows what its callers were written for.
  const distinct = Array.from(Map.groupBy(changes, (it) => `${it.is} ${it.path}#${it.symbol}`).values()).flatMap(
    (all) => all.slice(0, 1),
  )
  const recalled = Notes.use(({ recall }) => recall({ status: "stale", limit: 100, cwd: snapshot.root }))
  const { notes: stale } = yield* Effect.orElseSucceed(recalled, () => ({ notes: [] }))
  const impacts: Array<Impact> = []
  for (const change of distinct.slice(0, MOST_CHANGES)) {
    const impact = yield* impactOf(snapshot, change, new Set(written))
    const isOn = ({ path, symbol = "", was }: (typeof stale)[number]["anchors"][number]): boolean =>
      was === `${change.path}#${change.symbol}` ||
      (path === change.path && (symbol === "" || `${change.symbol}.`.startsWith(`${symbol}.`)))
    const notes = stale
      .filter(({ anchors }) => anchors.some(isOn))
      .map(({ id, text }) => `${id} "${clip(text.replace(/\s+/g, " "), 50)}"`)
    if (impact && impact.lines.length + impact.tests.length + notes.length > 0) impacts.push({ ...impact, notes })
  }
  if (impacts.length === 0) return ""

  const count = yield* (yield* Tokenizer).load
  const urgentFirst = impacts.toSorted((a, b) => Number(b.lines.length > 0) - Number(a.lines.length > 0))
  for (let shown = impacts.length; shown > 0; shown--) {
    const others = impacts.length - shown + Math.max(0, distinct.length - MOST_CHANGES)
    const rest = others > 0 ? [`Other declarations that changed: ${others}. Check their callers too.`] : []
    for (let most = MOST.lines; most > 0; most--) {
      const rows = [...urgentFirst.slice(0, shown).flatMap((impact) => render(impact, most)), ...rest]
      const text = rows.map((row) => `${oneLine(row)}\n`).join("")
      if (count(text) <= MOST_TOKENS) return text
    }
  }
  return "Solera: you changed declarations that other code rests on. Check their callers.\n"
})
