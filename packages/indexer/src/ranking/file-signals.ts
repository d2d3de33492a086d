import { memo } from "../basics/memo.ts"
import type { Folder } from "../basics/purpose.ts"
import { wordsIn } from "../basics/terms.ts"
import type { Clues } from "./clues.ts"
import { LINKS } from "./constants.ts"
import type { File } from "./corpus.ts"
import { MEANING_FILE_SIGNALS } from "./meaning-signals.ts"
import type { Mention } from "./mentions.ts"
import { bestOf, largest, NO_SCORES, relative, type Scores, scoresOf, times } from "./scores.ts"
import { changedWith, ownCommits, similarCommits } from "./votes.ts"

const perFile = ({ corpus }: Clues, score: (file: File) => number): Scores => scoresOf(corpus.files, score)

/** Scaled to the best file, after tests, documents and the like have lost part of their match. */
const compared = (clues: Clues, scores: Scores): Scores => relative(times(scores, clues.kept))

/** How much of a file's name the task says. A shortened word counts too, as `auth` does for `authentication`. */
function fileName(clues: Clues): Scores {
  const { title, text } = clues.task
  const byStart = Map.groupBy(title.keys(), (term) => term.slice(0, 3))
  const isShortened = (word: string) =>
    byStart.get(word.slice(0, 3))?.some((it) => it.startsWith(word) || word.startsWith(it))
  const said = (word: string) => (title.has(word) ? 1 : isShortened(word) ? 0.7 : text.has(word) ? 0.6 : 0)
  // Most names share not even the start of a word with the task, and need not be split.
  const starts = [...title.keys(), ...text.keys()].map((term) => term.slice(0, 3).replace(/(?<=..)y/, ""))
  const mayMatch = new RegExp([...new Set(starts), "[^ -~]"].join("|"), "i")
  const share = (words: ReadonlyArray<string>) => words.reduce((sum, word) => sum + said(word), 0) / (words.length || 1)
  return times(
    perFile(clues, ({ name }) => (mayMatch.test(name) ? share(wordsIn(name)) : 0)),
    clues.kept,
  )
}

function folder(clues: Clues): Scores {
  const worth = (term: string) => (clues.task.text.get(term) ?? 0) * (clues.matches.rarity.get(term) ?? 1)
  const known = new Map<Folder, number>()
  const scoreOf = ({ folder }: File) =>
    memo(known, folder, () => folder.terms.reduce((sum, term) => sum + worth(term), 0))
  return compared(clues, perFile(clues, scoreOf))
}

/** A score for the few files that have one. The highest counts. */
function sparse({ corpus }: Clues, entries: Iterable<readonly [File | undefined, number]>): Scores {
  const all = [...entries]
  const scores = all.length > 0 ? new Float64Array(corpus.files.length) : NO_SCORES
  for (const [file, score] of all) if (file) scores[file.at] = Math.max(scores[file.at] ?? 0, score)
  return scores
}

const mentioned = (clues: Clues, mentions: ReadonlyArray<Mention>): Scores =>
  sparse(
    clues,
    mentions.map(({ file, certainty }) => [file, certainty]),
  )

/** A bare `package.json` may mean any such file, and not the repository's own. */
const isNamed = ({ inTitle, file, path }: Mention): boolean =>
  inTitle && (file.purpose !== "config" || path.includes("/"))

/** The more files have changed, the less it says of each. */
function uncommitted(clues: Clues): Scores {
  const score = Math.min(1, Math.sqrt(5 / clues.uncommitted.size))
  return times(
    sparse(
      clues,
      [...clues.uncommitted].map((path) => [clues.corpus.byPath.get(path), score]),
    ),
    clues.kept,
  )
}

/** Counts against a file that was not asked for, but fades where it matches far better than any source does. */
function notSource({ kept, matches }: Clues): Scores {
  const { best } = matches.words
  const rival = 1.5 * largest(times(best, kept.map(Math.floor)))
  return best.map((match, at) => (kept[at] === 1 ? 0 : match > rival ? (rival / match) ** 2 : 1))
}

const CHANGELOG = /^(?:change(?:s|log)|history|news|releases?)$/i

/** Code has definitions, logic and history to speak for it. A changelog names everything, so it must be asked for. */
function docs(clues: Clues): Scores {
  if (!clues.task.isAboutDocs) return NO_SCORES
  const wantsChangelog = clues.task.title.has("changelog")
  return perFile(clues, ({ purpose, name }) => Number(purpose === "doc" && CHANGELOG.test(name) === wantsChangelog))
}

/** A test is worded like a report, and history says which source it is about. */
function changedWithTest(clues: Clues): Scores {
  const { words } = clues.matches
  const scoreOf = (file: File) => (file.purpose === "test" ? words.bestIn(file) : 0)
  const tests = bestOf(clues.corpus.files, LINKS.voters, scoreOf).filter(({ score }) => score > 0)
  const [bestTest, best] = [tests[0]?.score ?? 1, largest(words.best)]
  const strengths = new Map(tests.map(({ one, score }) => [one, (score / bestTest) ** 3 * (score / best)]))
  return times(changedWith(clues.votes, strengths).map(Math.sqrt), clues.kept)
}

/** Cheap enough for every file. Each gives about 0 to 1. */
export const FILE_SIGNALS = {
  title: (clues) => compared(clues, clues.matches.title),
  words: (clues) => compared(clues, clues.matches.text),
  bestItem: (clues) => compared(clues, clues.matches.words.best),
  symbol: (clues) => compared(clues, clues.matches.symbol.best),
  definition: (clues) => times(clues.matches.definition.best, clues.kept),
  fileName,
  folder,
  mention: (clues) => mentioned(clues, clues.mentions),
  named: (clues) => mentioned(clues, clues.mentions.filter(isNamed)),
  similarCommits: (clues) => compared(clues, similarCommits(clues.votes, clues.task.text)),
  ownCommits: (clues) => compared(clues, ownCommits(clues.votes, clues.task.title)),
  changedWithTest,
  recent: (clues) => compared(clues, clues.votes.lately.map(Math.log1p)),
  ...MEANING_FILE_SIGNALS,
  uncommitted,
  hint: (clues) => sparse(clues, clues.hints.files),
  wanted: (clues) =>
    clues.wanted.size === 0 ? NO_SCORES : perFile(clues, (file) => Number(clues.wanted.has(file.purpose))),
  docs,
  notSource,
} satisfies Record<string, (clues: Clues) => Scores>

export type FileSignal = keyof typeof FILE_SIGNALS
