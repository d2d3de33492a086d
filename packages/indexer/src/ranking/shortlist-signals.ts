import type { Role, Span } from "@solera/core/internal"
import { folderOf } from "../basics/paths.ts"
import { ownNameOf } from "../basics/terms.ts"
import type { File } from "./corpus.ts"
import { member } from "./item-signals.ts"
import { sharePairs } from "./phrases.ts"
import { add, largest, relative, type Scores, scoresOf } from "./scores.ts"
import type { Candidate, Lead, Shortlist } from "./shortlist.ts"
import { changedWith } from "./votes.ts"

const LOGIC: ReadonlySet<Role> = new Set(["function", "member", "class"])
const INERT: ReadonlySet<Role | undefined> = new Set(["imports", "comment", "type"])
const WORDS_PER_CALL = 10

function phrases({ clues, candidates }: Shortlist, pairs: ReadonlySet<number>): Scores {
  const holders = (pair: number) => candidates.flatMap((it, at) => (it.pairs.has(pair) ? [at] : []))
  const shares = sharePairs(pairs, candidates.length, holders)
  return scoresOf(candidates, ({ file }, at) => (shares[at] ?? 0) * (clues.kept[file.at] ?? 0))
}

const perSource = ({ candidates }: Shortlist, score: (file: File) => number): Scores =>
  scoresOf(candidates, ({ file }) => (file.purpose === "source" ? score(file) : 0))

/** A file that is not source keeps only a part, unless its kind was asked for. */
const perKept = ({ clues, candidates }: Shortlist, score: (candidate: Candidate) => number): Scores =>
  scoresOf(candidates, (it) => score(it) * (clues.kept[it.file.at] ?? 0))

/** Code that does things calls others, and a table or a list of declarations does not. */
function calls({ file, outline }: Candidate): number {
  const uses = outline.spans.reduce((sum, span) => sum + span.uses.length, 0)
  return Math.min(1, (WORDS_PER_CALL * uses) / (file.text.length + 1))
}

/** A file that matches in two places is about the task, where one place may be chance. */
function secondItem(list: Shortlist): Scores {
  const { words } = list.clues.matches
  const best = largest(perKept(list, ({ file }) => words.bestIn(file))) || 1
  return perKept(list, ({ file, outline }) => {
    const scores = words.within(file).filter((_, at) => !INERT.has(outline.spans[at]?.role))
    return (scores.sort().at(-2) ?? 0) / best
  })
}

function changedWithLead(list: Shortlist): Scores {
  const scores = changedWith(list.clues.votes, new Map(list.leads.map(({ file, strength }) => [file, strength])))
  return perKept(list, ({ file }) => Math.sqrt(scores[file.at] ?? 0))
}

/** Behaviour is changed far more often than types, constants and lists of exports. */
function logic({ file, outline }: Candidate): number {
  const words = outline.spans.reduce(
    (sum, { role }, at) => sum + (LOGIC.has(role) ? (file.text.lengths[at] ?? 0) : 0),
    0,
  )
  return words / (file.text.length + 1)
}

/** Shares the weight of each word of the first line among the candidates that have it. */
function rareWords({ clues, candidates }: Shortlist): Scores {
  const shares = new Float64Array(candidates.length)
  for (const term of clues.matches.terms) {
    const holders = candidates.flatMap((it, at) => (it.hits.has(term) ? [at] : []))
    for (const at of holders) add(shares, at, term.titleWeight / holders.length)
  }
  return scoresOf(candidates, ({ file }, at) => Math.log1p(shares[at] ?? 0) * (clues.kept[file.at] ?? 0))
}

/** For each candidate, its strongest link to one of these leads. */
function linked(
  { candidates }: Shortlist,
  leads: ReadonlyArray<Lead>,
  linkOf: (lead: Lead) => (candidate: Candidate) => number | boolean,
): Scores {
  const links = leads.map((lead) => ({ lead, link: linkOf(lead) }))
  return scoresOf(candidates, (candidate) =>
    Math.max(
      0,
      ...links.map(({ lead, link }) => (lead.file === candidate.file ? 0 : lead.strength * Number(link(candidate)))),
    ),
  )
}

/** Callers are told by their imports: they take a name that the lead's best spans export. */
function callerOf({ spans }: Lead) {
  const names = new Set(spans.flatMap((span) => (span.exported ? [...span.defines, span.symbol?.split(".")[0]] : [])))
  return ({ outline }: Candidate) =>
    outline.imports.some((it) => !it.reexport && it.names.some(({ imported }) => names.has(imported)))
}

function namedBy({ spans }: Lead) {
  const names = new Set(spans.flatMap((span) => span.uses.map(ownNameOf)))
  const isNamed = (span: Span) =>
    span.exported && span.role !== "member" && span.defines.some((name) => names.has(name))
  return ({ outline }: Candidate) => outline.spans.some(isNamed)
}

function subjectOf({ targets }: Lead) {
  return ({ file }: Candidate) => (targets.includes(file.path) ? 1 / (1 + targets.indexOf(file.path)) : 0)
}

/** These need outlines, word pairs or the graph, so only the best files get them. */
export const SHORTLIST_SIGNALS = {
  phrase: (list) => phrases(list, list.clues.task.phrases.title).map(Math.log1p),
  quote: (list) => phrases(list, list.clues.task.phrases.quoted).map(Math.log1p),
  wording: (list) => relative(phrases(list, list.clues.task.phrases.text)),
  textCoverage: (list) => relative(perKept(list, (it) => largest(it.textCoverage))),
  secondItem,
  rareWords,
  member: (list) => scoresOf(list.candidates, (it) => largest(member(it))),
  logic: (list) => scoresOf(list.candidates, logic),
  calls: (list) => perKept(list, calls),
  churn: (list) => perSource(list, (file) => Math.log1p(list.clues.votes.changes[file.at] ?? 0)),
  changedWithLead,
  callee: (list) => linked(list, list.leads, (lead) => (it) => lead.targets.includes(it.file.path)),
  caller: (list) => linked(list, list.leads, callerOf),
  sibling: (list) => linked(list, list.leads, (lead) => (it) => folderOf(it.file.path) === folderOf(lead.file.path)),
  test: (list) => linked(list, list.tests, subjectOf),
  doc: (list) => linked(list, list.docs, namedBy),
} satisfies Record<string, (list: Shortlist) => Scores>

export type ShortlistSignal = keyof typeof SHORTLIST_SIGNALS
