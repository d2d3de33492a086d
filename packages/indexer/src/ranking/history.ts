import type { Commit, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { LRUCache } from "lru-cache"
import { lazy, memo } from "../basics/memo.ts"
import { termsIn } from "../basics/terms.ts"
import { HISTORY } from "./constants.ts"

export interface PastCommit {
  readonly id: string
  /** The terms of its subject, each between two spaces. */
  readonly terms: string
  readonly paths: ReadonlyArray<string>
  /** In its own repository, where a history joins several. */
  readonly ownAge?: number
}

/** The newest commits that one commit reaches. Each is known by its age, and 0 is the newest. */
export interface History {
  readonly head: string
  readonly commits: ReadonlyArray<PastCommit>
  /** The ages of the commits whose subjects have a term. */
  readonly having: (term: string) => ReadonlyArray<number>
  /** Those that it joins, by the prefix of their paths. */
  readonly parts?: ReadonlyMap<string, History>
}

const MEMO = "history"

const KEPT_TERMS = 1000

function makeHistory(head: string, commits: ReadonlyArray<PastCommit>): History {
  const kept = new LRUCache<string, ReadonlyArray<number>>({ max: KEPT_TERMS })
  // One search through all subjects is several times quicker than one for each.
  const allSubjects = lazy(() => commits.map(({ terms }) => terms).join(""))
  const agesWith = (spaced: string) => {
    const subjects = allSubjects()
    const ages: Array<number> = []
    let [age, end] = [-1, 0]
    for (let at = subjects.indexOf(spaced); at >= 0; at = subjects.indexOf(spaced, end)) {
      while (end <= at) end += commits[++age]?.terms.length ?? 0
      ages.push(age)
    }
    return ages
  }
  return {
    head,
    commits,
    having: (term) => memo<string, ReadonlyArray<number>>(kept, term, () => agesWith(` ${term} `)),
  }
}

/** A sweeping commit says nothing about any one file. */
const digest = ({ id, subject, paths }: Commit): PastCommit =>
  paths.length > HISTORY.mostFiles
    ? { id, terms: "", paths: [] }
    : {
        id,
        terms: ` ${[...new Set(termsIn(subject))].join(" ")} `,
        paths: paths.filter((path) => !/[\t\n]/.test(path)),
      }

const encode = ({ head, commits }: History): string =>
  [head, ...commits.map(({ id, terms, paths }) => [id, terms, ...paths].join("\t"))].join("\n")

function decode(stored = ""): History {
  const [head = "", ...lines] = stored.split("\n")
  const commits = lines.map((line) => {
    const fields = line.split("\t")
    return { id: fields[0] ?? "", terms: fields[1] ?? "", paths: fields.slice(2) }
  })
  return makeHistory(head, commits)
}

/** Asks git only for the commits that neither `earlier` nor the index knows. */
const ownHistoryOf = Effect.fnUntraced(function* (snapshot: Snapshot, earlier: History | undefined) {
  if (snapshot.git.commit === null) return earlier?.head === "" ? earlier : makeHistory("", [])
  const known = earlier ?? decode(yield* snapshot.index.words.recall(MEMO))
  if (known.head === snapshot.git.commit) return known
  const ids = yield* snapshot.git.commitIds(HISTORY.commits)
  const byId = new Map(known.commits.map((commit) => [commit.id, commit]))
  for (const commit of yield* snapshot.git.commits(ids.filter((id) => !byId.has(id))))
    byId.set(commit.id, digest(commit))
  const commits = ids.flatMap((id) => byId.get(id) ?? [])
  const history = makeHistory(snapshot.git.commit, commits)
  // An index that cannot be written costs only time.
  if (commits.length > 0) yield* Effect.ignore(snapshot.index.words.keep(MEMO, encode(history)))
  return history
})

/** That of each repository in the snapshot, or the main one's files would be favoured for having a past. */
export const historyOf = Effect.fnUntraced(function* (snapshot: Snapshot, earlier: History | undefined) {
  if (snapshot.parts === undefined) return yield* ownHistoryOf(snapshot, earlier)
  const parts = new Map<string, History>()
  for (const { prefix, snapshot: part } of snapshot.parts)
    parts.set(prefix, yield* ownHistoryOf(part, earlier?.parts?.get(prefix)))
  const head = Array.from(parts, ([prefix, { head }]) => prefix + head).join()
  if (earlier?.head === head) return earlier
  const commits = [...parts].flatMap(([prefix, { commits }]) =>
    commits.map((commit, ownAge) => ({ ...commit, ownAge, paths: commit.paths.map((path) => prefix + path) })),
  )
  const joined: History = { ...makeHistory(head, commits), parts }
  return joined
})
