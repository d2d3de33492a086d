import { type Span, spansNamed } from "@solera/core/internal"
import { ownNameOf } from "../basics/terms.ts"
import { NEIGHBOURS } from "./constants.ts"
import { MEANING_ITEM_SIGNALS } from "./meaning-signals.ts"
import { sharePairs } from "./phrases.ts"
import { add, chancesOf, NO_SCORES, relative, type Scores, scoresOf } from "./scores.ts"
import type { Candidate } from "./shortlist.ts"

const perSpan = ({ outline }: Candidate, score: (span: Span, at: number) => number | boolean): Scores =>
  scoresOf(outline.spans, (span, at) => Number(score(span, at)))

const words = ({ clues, file }: Candidate): Scores => relative(clues.matches.words.within(file))

const distinctive = (candidate: Candidate): Scores => candidate.distinctive()

/** Falls with the number of spans that match as well, so that the best few of a long file keep their chances. */
function standout(candidate: Candidate): Scores {
  const scores = distinctive(candidate)
  const asGood = new Map<number, number>()
  for (const [at, score] of scores.toSorted().reverse().entries()) asGood.set(score, at + 1)
  return scores.map((score) => Math.log(scores.length / (asGood.get(score) ?? 1)))
}

const symbol = ({ clues, file }: Candidate): Scores => relative(clues.matches.symbol.within(file))

/** The task names the span with its owner. */
export function member(candidate: Candidate): Scores {
  const { members } = candidate.clues.task
  return members.size === 0 ? NO_SCORES : perSpan(candidate, (span) => members.get(span.symbol ?? "") ?? 0)
}

/** Every part of a declaration shares in it, though only the first holds the name. */
function definition(candidate: Candidate): Scores {
  const scores = candidate.clues.matches.definition.within(candidate.file)
  if (candidate.clues.matches.definition.bestIn(candidate.file) === 0) return NO_SCORES
  const bySymbol = new Map<string | undefined, number>()
  candidate.outline.spans.forEach(({ symbol }, at) => {
    if (symbol && scores[at]) bySymbol.set(symbol, Math.max(bySymbol.get(symbol) ?? 0, scores[at]))
  })
  return perSpan(candidate, ({ symbol }, at) => bySymbol.get(symbol) ?? scores[at] ?? 0)
}

/** A frame may come from another version of the file, so its function's name counts beside its line. */
function frame(candidate: Candidate): Scores {
  const frames = candidate.clues.mentions.filter((mention) => mention.file === candidate.file)
  if (frames.length === 0) return NO_SCORES
  return perSpan(candidate, ({ lines, symbol = "" }) => {
    const isNamed = frames.some((it) => it.symbol === ownNameOf(symbol))
    const here = frames.filter(({ line = 0 }) => lines[0] <= line && line <= lines[1])
    return here.some((it) => it.inTitle) ? 4 : Number(isNamed) + Number(here.length > 0) / 2
  })
}

/** What the best matching spans use of their own file. A name that many spans use counts for less. */
function callee(candidate: Candidate): Scores {
  const scores = words(candidate)
  const users = candidate.users()
  const called = new Map<string, number>()
  candidate.outline.spans.forEach(({ uses, defines }, at) => {
    const strength = (scores[at] ?? 0) ** 4
    for (const use of strength > 0.05 ? uses : [])
      for (const name of use.split(".").filter((name) => name !== "" && !defines.includes(name)))
        called.set(name, Math.max(called.get(name) ?? 0, strength / Math.sqrt(users.get(use) ?? 1)))
  })
  return perSpan(candidate, ({ defines, symbol = "" }) =>
    defines.reduce((most, name) => Math.max(most, called.get(name) ?? 0), called.get(ownNameOf(symbol)) ?? 0),
  )
}

/** It uses what the best matching spans of other files declare. A name that many spans use counts for less. */
function caller(candidate: Candidate): Scores {
  const declared = new Map(
    candidate.leads
      .toReversed()
      .flatMap(({ spans, strength }) =>
        spans.flatMap(({ defines }) => defines.map((name) => [name, strength] as const)),
      ),
  )
  const users = candidate.users()
  const linkOf = (use: string) => (declared.get(ownNameOf(use)) ?? 0) / Math.sqrt(users.get(use) ?? 1)
  return perSpan(candidate, ({ uses }) => uses.reduce((most, use) => Math.max(most, linkOf(use)), 0))
}

/** A change spreads to the items around the one that the task describes, less with each step. */
function neighbour(candidate: Candidate): Scores {
  const [rare, named, defined] = [distinctive(candidate), symbol(candidate), definition(candidate)]
  const chances = chancesOf(
    rare.map(
      (score, at) =>
        NEIGHBOURS.words * (score + (candidate.coverage[at] ?? 0)) +
        NEIGHBOURS.name * ((named[at] ?? 0) + (defined[at] ?? 0)),
    ),
  )
  const near = new Float64Array(chances.length)
  for (let at = 0, above = 0, below = 0; at < near.length; at++) {
    const mirrored = near.length - 1 - at
    add(near, at, above)
    add(near, mirrored, below)
    above = (above + (chances[at] ?? 0)) * NEIGHBOURS.fading
    below = (below + (chances[mirrored] ?? 0)) * NEIGHBOURS.fading
  }
  return relative(near)
}

function hint(candidate: Candidate): Scores {
  if (candidate.clues.hints.files.size + candidate.clues.hints.symbols.length === 0) return NO_SCORES
  const named = new Set(candidate.clues.hints.symbols.flatMap((symbol) => spansNamed(candidate.outline, symbol)))
  return perSpan(
    candidate,
    (span, at) => named.has(span) || candidate.clues.hints.spans.has(candidate.file.firstSpan + at),
  )
}

/** These compare the items of one file. */
export const ITEM_SIGNALS = {
  words,
  distinctive,
  standout,
  coverage: ({ coverage }) => coverage,
  textCoverage: ({ textCoverage }) => relative(textCoverage),
  symbol,
  definition,
  opening: ({ clues, file }) => clues.matches.definition.within(file),
  member,
  wording: ({ clues, outline, pairs }) =>
    relative(sharePairs(clues.task.phrases.text, outline.spans.length, (pair) => pairs.get(pair) ?? [])),
  frame,
  callee,
  caller,
  neighbour,
  ...MEANING_ITEM_SIGNALS,
  hint,
  size: (candidate) => perSpan(candidate, ({ lines }) => Math.log(lines[1] - lines[0] + 1)),
  methods: (candidate) => perSpan(candidate, ({ uses }) => Math.log1p(uses.filter((use) => use[0] === ".").length)),
  exported: (candidate) => perSpan(candidate, (span) => span.exported),
  imports: (candidate) => perSpan(candidate, ({ role }) => role === "imports"),
  comment: (candidate) => perSpan(candidate, ({ role }) => role === "comment"),
  inert: (candidate) => perSpan(candidate, ({ role }) => role === "type" || role === "class"),
} satisfies Record<string, (candidate: Candidate) => Scores>

export type ItemSignal = keyof typeof ITEM_SIGNALS
