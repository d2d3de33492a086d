import type { Keywords, Query, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import type { Purpose } from "../basics/purpose.ts"
import { wordsIn } from "../basics/terms.ts"
import { DEMOTION } from "./constants.ts"
import { type Hints, hintsOf, lookupsOfHints } from "./hints.ts"
import { lookupsOf, type Matches, match } from "./matches.ts"
import { type Mention, mentionsIn } from "./mentions.ts"
import { type Nearness, NO_NEARNESS, nearnessTo } from "./nearness.ts"
import { type Scores, scoresOf } from "./scores.ts"
import type { Statistics } from "./statistics.ts"
import { readTask, type Task } from "./task.ts"
import { isTelling, PURPOSE_WORDS } from "./vocabulary.ts"

/** All that the signals may look at. */
export interface Clues extends Pick<Statistics, "corpus" | "votes"> {
  readonly uncommitted: ReadonlySet<string>
  readonly task: Task
  readonly matches: Matches
  readonly mentions: ReadonlyArray<Mention>
  readonly hints: Hints
  readonly nearness: Nearness
  /** What the task asks for besides source. */
  readonly wanted: ReadonlySet<Purpose>
  /** How much of its match each file keeps: all of it when it is source or was asked for. */
  readonly kept: Scores
}

export type Request = Omit<Query, "tokenBudget">

/** A command, an option or a member that has such a word says how a fault was met, and not which files to change. */
const COMMAND =
  /`[^`]*`|\b(?:(?:npm|pnpm|yarn|bun)(?: run)?|deno|go|cargo|make|mvn|gradle|dotnet|mix|rake) [\w:-]+|(?:--|\w\.)\w+\(?/gi
const END_OF_CLAUSE =
  /[,;]|[.:?!]\s|\b(?:when|while|after|since|because|during|if|but)\b|(?<=\S+ \S+ \S+) and (?:add|write|update)\b/i
const REPORT = /^(?:I|we)\b(?!(?:'d| would)? (?:need|want|like))|\bmy\b/i
const ORDER = /^(?:add|write|fix)\b.*\b(?:an?|the|more|some|unit) /i
/** A second order, as in "fix the cap, and update the docs". Tests need none, since the nearest one comes anyway. */
const ALSO_DOCS = /\b(?:and|also|then) (?:add|write|update|adjust)\b[^,;.]*\b(?:docs?|documentation|readme|guide)\b/i
/** That of a word in a third of all source files. */
const DOMAIN_RARITY = Math.log(3)

function wantedBy(task: Task, matches: Matches, { taskType }: Request): Set<Purpose> {
  const clause = task.heading.replace(COMMAND, " ").split(END_OF_CLAUSE, 1)[0] ?? ""
  // In a test runner's own source, "test" is a word like any other.
  const isDomainWord = (term: string) => (matches.rarity.get(term) ?? Infinity) < DOMAIN_RARITY && !ORDER.test(clause)
  const asked = REPORT.test(clause) ? [] : wordsIn(clause).filter((term) => !isDomainWord(term))
  const wanted = new Set(asked.flatMap((term) => PURPOSE_WORDS.get(term) ?? []))
  if (task.isAboutDocs) wanted.add("doc")
  if (taskType === "test_repair") wanted.add("test")
  return wanted
}

export function keywordsOf({ matches }: Clues): Keywords {
  const telling = matches.terms.filter(({ term }) => isTelling(term))
  const all = telling.reduce((sum, { weight, rarity }) => sum + weight * rarity, 0)
  return new Map(telling.map(({ term, weight, rarity }) => [term, (weight * rarity) / all]))
}

export const gatherClues = Effect.fnUntraced(function* (snapshot: Snapshot, statistics: Statistics, request: Request) {
  const { corpus, votes } = statistics
  const task = readTask(`${request.task.trim()}\n${request.symbols.join(" ")}`)
  const postings = yield* snapshot.index.words.postings([...lookupsOf(task), ...lookupsOfHints(request)])
  const mentions = mentionsIn(corpus, task.places)
  const hints = hintsOf(corpus, request, postings)
  const matches = match(corpus, task, postings)
  const wanted = wantedBy(task, matches, request)
  const named = new Set(mentions.flatMap(({ file, inTitle, certainty }) => (inTitle && certainty > 0.5 ? [file] : [])))
  const welcome = ALSO_DOCS.test(task.heading) ? new Set<Purpose>([...wanted, "doc"]) : wanted
  const kept = scoresOf(corpus.files, (file) =>
    welcome.has(file.purpose) || named.has(file) || hints.files.get(file) === 1 ? 1 : DEMOTION[file.purpose],
  )
  const uncommitted = new Set(yield* statistics.dirty)
  const clues: Clues = {
    corpus,
    votes,
    uncommitted,
    task,
    matches,
    mentions,
    hints,
    nearness: NO_NEARNESS,
    wanted,
    kept,
  }
  return clues
})

/** The same clues, with what the model that is on makes of the task. */
export const withMeaning = (snapshot: Snapshot, clues: Clues): Effect.Effect<Clues> =>
  Effect.map(nearnessTo(snapshot, clues.corpus, clues.task.cleaned), (nearness) => ({ ...clues, nearness }))
