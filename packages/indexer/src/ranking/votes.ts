import { HISTORY } from "./constants.ts"
import type { Corpus, File } from "./corpus.ts"
import type { History } from "./history.ts"
import { add, bestOf, inverseFrequency, type Scores } from "./scores.ts"
import type { Weighted } from "./task.ts"

/** One commit, and the files of it that exist now. */
interface Ballot {
  readonly files: ReadonlyArray<File>
  readonly sourceFiles: number
}

/** A history, as it bears on the files that exist now. */
export interface Votes extends Pick<History, "having"> {
  /** Newest first. */
  readonly ballots: ReadonlyArray<Ballot>
  /** By file: the sum of its shares of all commits. */
  readonly changes: Scores
  /** By file: the same, with a share fading as its commit ages. */
  readonly lately: Scores
}

/** The tests and notes that come with a change take nothing from the share of its source. */
const shareOf = (file: File, { files, sourceFiles }: Ballot): number =>
  1 / Math.sqrt(file.purpose === "source" ? sourceFiles : files.length)

function cast(scores: Scores, ballot: Ballot, amount: number): void {
  for (const file of ballot.files) add(scores, file.at, amount * shareOf(file, ballot))
}

export function votesOf(corpus: Corpus, { commits, having }: History): Votes {
  const changes = new Float64Array(corpus.files.length)
  const lately = new Float64Array(corpus.files.length)
  const ballots = commits.map(({ paths, ownAge }, at) => {
    const age = ownAge ?? at
    const files = paths.map((path) => corpus.byPath.get(path)).filter((file) => file !== undefined)
    const ballot = { files, sourceFiles: files.filter((file) => file.purpose === "source").length }
    cast(changes, ballot, 1)
    if (age < 10 * HISTORY.halfLife) cast(lately, ballot, 0.5 ** (age / HISTORY.halfLife))
    return ballot
  })
  return { ballots, having, changes, lately }
}

/** For each term, the commits that have it and what it is worth among commits. */
const byTerm = ({ ballots, having }: Votes, terms: Weighted) =>
  Array.from(terms, ([term, weight]) => {
    const found = having(term).flatMap((age) => ballots[age] ?? [])
    return { found, worth: weight * inverseFrequency(found.length, ballots.length) }
  })

/** The commits whose subjects are most like the task vote for their files. */
export function similarCommits(votes: Votes, terms: Weighted): Scores {
  const likeness = new Map<Ballot, number>()
  for (const { found, worth } of byTerm(votes, terms))
    for (const ballot of found) likeness.set(ballot, (likeness.get(ballot) ?? 0) + worth)
  const scores = new Float64Array(votes.changes.length)
  for (const { one, score } of bestOf(likeness.keys(), HISTORY.voters, (ballot) => likeness.get(ballot) ?? 0))
    cast(scores, one, score ** 2)
  return scores.map(Math.sqrt)
}

/** The files that were changed together with these, each of which shares its strength among its commits. */
export function changedWith({ ballots, changes }: Votes, strengths: ReadonlyMap<File, number>): Scores {
  const scores = new Float64Array(changes.length)
  for (const ballot of strengths.size > 0 ? ballots : [])
    for (const file of ballot.files) {
      const strength = strengths.get(file)
      if (strength === undefined) continue
      const amount = (strength * shareOf(file, ballot)) / (0.5 + (changes[file.at] ?? 0))
      for (const other of ballot.files) if (other !== file) add(scores, other.at, amount * shareOf(other, ballot))
    }
  return scores
}

/** How well the subjects of each file's own commits, taken as one text, match the task. */
export function ownCommits(votes: Votes, terms: Weighted): Scores {
  const scores = new Float64Array(votes.changes.length)
  for (const { found, worth } of byTerm(votes, terms)) {
    const counts = new Map<File, number>()
    for (const ballot of found)
      for (const file of ballot.files) counts.set(file, (counts.get(file) ?? 0) + shareOf(file, ballot))
    for (const [{ at }, count] of counts)
      add(scores, at, (worth * count) / (count + HISTORY.k + (votes.changes[at] ?? 0) * HISTORY.b))
  }
  return scores
}
