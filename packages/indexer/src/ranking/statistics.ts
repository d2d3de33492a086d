import { derivation, type IndexedText, type Ranking, type Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { LRUCache } from "lru-cache"
import { type Corpus, makeCorpus } from "./corpus.ts"
import { type History, historyOf } from "./history.ts"
import { type Votes, votesOf } from "./votes.ts"

const KEPT_RANKINGS = 16

/** What is known of a snapshot before any task is read. */
export interface Statistics {
  readonly corpus: Corpus
  readonly votes: Votes
  /** By query. It starts empty whenever a file or the commit changes. */
  readonly rankings: LRUCache<string, Ranking>
  /** Git is asked at the start, and waited for only when the answer is needed. */
  readonly dirty: Effect.Effect<ReadonlyArray<string>>
}

interface Known extends Omit<Statistics, "dirty"> {
  readonly files: Snapshot["files"]
  readonly texts: ReadonlyMap<string, IndexedText>
  readonly history: History
}

/** The commit and the index can move on while the files stay, so each part is checked where it is used. */
const statisticsCache = derivation<{ last?: Known }>("statistics", (_, earlier) => ({ ...earlier?.value }))

/** Works out again only what has changed in the worktree since the last time. */
export const statisticsOf = Effect.fnUntraced(function* (snapshot: Snapshot) {
  const { files, git, index } = snapshot
  const cache = snapshot.derive(statisticsCache)
  const { last } = cache
  const asking = yield* Effect.forkChild(
    Effect.orElseSucceed(git.dirty, () => []),
    { startImmediately: true },
  )
  const [history, texts] = yield* Effect.all([historyOf(snapshot, last?.history), index.words.texts], {
    concurrency: 2,
  })
  const corpus = last?.files === files && last.texts === texts ? last.corpus : makeCorpus(files, texts, last?.corpus)
  const { votes, rankings } =
    last?.corpus === corpus && last.history === history
      ? last
      : { votes: votesOf(corpus, history), rankings: new LRUCache<string, Ranking>({ max: KEPT_RANKINGS }) }
  cache.last = { files, texts, history, corpus, votes, rankings }
  const statistics: Statistics = { corpus, votes, rankings, dirty: Fiber.join(asking) }
  return statistics
})
