import { existsSync, lstatSync } from "node:fs"
import { basename, dirname, join } from "node:path"
import type { SoleraError } from "@solera/core"
import { checkoutAt, Git, layerGit, type Place, relocate } from "@solera/indexer/internal"
import { layerStateLocated, StateDb, type StateLocation } from "@solera/storage/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"

const look = (path: string) => lstatSync(path, { throwIfNoEntry: false })

/** Whether the state in this folder is the user's own. A clone can bring only tracked files, none older than itself. */
const isOwn = Effect.fnUntraced(function* (folder: string) {
  const checkout = checkoutAt(dirname(folder))
  if (checkout === undefined) return false
  const born = (path: string): number => look(path)?.birthtimeMs || Number.NaN
  if (born(join(folder, "state.db")) < born(checkout.commonFolder)) return true
  const tracked = Git.use((git) => git.tracked(checkout)).pipe(Effect.provide(layerGit))
  // Some file systems take other spellings for the same folder.
  const isInside = (path: string): boolean => /^\.solera(?:\/|$)/i.test(path.normalize("NFKC"))
  return yield* Effect.match(tracked, { onFailure: () => false, onSuccess: ({ paths }) => ![...paths].some(isInside) })
})

/** Where the state belongs now, and where it was kept before `git init`, within reach of `git clean`. */
function locator(start: Place): Effect.Effect<StateLocation, SoleraError> {
  const verdicts = new Map<string, boolean>()
  let place = start
  return Effect.gen(function* () {
    // The state outlives a linked worktree.
    const isShared = place.checkout !== undefined && place.checkout.gitFolder !== place.checkout.commonFolder
    if (!isShared || !existsSync(join(dirname(place.stateFolder), "HEAD"))) place = yield* relocate(place)
    const { checkout, indexFolder, stateFolder } = place
    const main = checkout && join(dirname(checkout.commonFolder), basename(indexFolder))
    const earlier: Array<string> = []
    for (const folder of new Set(main === undefined ? [] : [indexFolder, main])) {
      const file = existsSync(join(folder, "state.db")) ? look(join(folder, "state.db")) : undefined
      if (!file?.isFile() || !look(folder)?.isDirectory()) continue
      if (checkoutAt(dirname(folder))?.commonFolder !== checkout?.commonFolder) continue
      const key = `${file.ino} ${file.birthtimeMs}`
      verdicts.set(key, verdicts.get(key) ?? (yield* isOwn(folder)))
      if (verdicts.get(key)) earlier.push(folder)
    }
    return { folder: stateFolder, earlier }
  })
}

/** The repository's `state.db`. State from before `git init` is moved at once, whatever the caller goes on to do. */
export function layerLocalState(place: Place): Layer.Layer<StateDb> {
  const locate = locator(place)
  const move = Effect.flatMap(locate, ({ earlier }) =>
    earlier.length > 0 ? StateDb.use(({ read }) => read(() => Effect.void)) : Effect.void,
  )
  return Layer.provideMerge(Layer.effectDiscard(Effect.ignore(move)), layerStateLocated(locate))
}
