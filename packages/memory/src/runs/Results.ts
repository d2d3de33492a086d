import type { NoteStore, SoleraError } from "@solera/core"
import type { FailedRun } from "@solera/core/internal"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { type MemoryContext, whyElsewhere } from "../MemoryContext.ts"
import { type Run, runs, seriesOf } from "./Run.ts"
import { keyOfTree, onTree } from "./Tree.ts"

type Found<A> = Effect.fn.Return<ReadonlyArray<A>, SoleraError, NoteStore>

const RECENT = 30

/** A run holds for a tree, on whichever branch that tree is checked out. */
export const whyNotHere = ({ environmentScope, featureFlags }: Run, context: MemoryContext): string | undefined =>
  whyElsewhere({ environmentScope, featureFlags }, context)

const lastOfEach = (latestFirst: ReadonlyArray<Run>): ReadonlyArray<Run> =>
  Array.from(Map.groupBy(latestFirst, seriesOf).values(), (series) => series.slice(0, 1)).flat()

/** The last run of each command on the tree as it is now, latest first. */
export const valid = Effect.fnUntraced(function* (context: MemoryContext): Found<Run> {
  if ((yield* runs.ids(1)).length === 0) return []
  const key = keyOfTree(context.snapshot)
  const found = yield* runs.latest((yield* runs.find([key])).get(key) ?? [])
  const here = (yield* onTree(context.snapshot, found)).toSorted((a, b) => b.at - a.at)
  return lastOfEach(here).filter((run) => !run.changedFiles?.length)
})

/**
 * The latest failure, until its command is run again or it expires. Once the tree has changed, only the
 * session that ran it is led there.
 */
export const lastFailure = Effect.fnUntraced(function* (
  context: MemoryContext,
  sessionId: string | undefined,
): Effect.fn.Return<FailedRun | undefined, SoleraError, NoteStore> {
  const { snapshot } = context
  const since = (yield* Clock.currentTimeMillis) - snapshot.settings.expireAfterMinutes * 60_000
  const recent = yield* runs.recent(RECENT)
  const here = recent.filter(
    (run) => run.at >= since && run.worktree === snapshot.worktree && !whyNotHere(run, context),
  )
  const isOwn = (run: Run): boolean => run.sessionId !== undefined && run.sessionId === sessionId
  const unchanged = yield* onTree(snapshot, here)
  const isFresh = (run: Run): boolean => isOwn(run) || unchanged.includes(run)
  const failed = lastOfEach(here).find(
    (run) => run.locations.length + run.failedTests.length > 0 && run.branch === snapshot.git.branch && isFresh(run),
  )
  return (
    failed && {
      places: failed.locations.map(({ path, item, line }) => ({ path, name: item, line })),
      tests: failed.failedTests,
    }
  )
})
