import type { Masking, SoleraError } from "@solera/core"
import type { GitView, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { lastAnswer } from "../basics/memo.ts"
import type { Checkout } from "../git/checkout.ts"
import type { Git, Head } from "../git/Git.ts"
import { compare } from "../tree/comparison.ts"
import { makeChanges } from "../tree/dirty.ts"
import type { Listing } from "../tree/listing.ts"
import { maskedBlob } from "../tree/reading.ts"
import type { Repositories } from "../tree/repository.ts"
import type { Revision } from "./revisions.ts"

interface State extends Head, Revision {
  readonly listing: Listing
  readonly masking: Masking
}

const MOST_VERSIONS = 10

/** History only sharpens a ranking, so what cannot be read is left out. */
const orNone = <A>(list: Effect.Effect<ReadonlyArray<A>, SoleraError>) => Effect.orElseSucceed(list, () => [])

export function makeGitViews(git: Git["Service"], checkout: Checkout | undefined, repositories: Repositories) {
  const changesOf = checkout && makeChanges(git, checkout, repositories)
  const lastDirty = lastAnswer<ReadonlyArray<string>>()
  const lastHidden = lastAnswer<ReadonlyArray<string>>()

  const dirtyIn = Effect.fnUntraced(function* ({ listing, commit, files }: State) {
    const changed = changesOf ? yield* changesOf(commit, files) : []
    return [...new Set([...changed, ...listing.untracked])].filter((path) => files.has(path)).sort()
  })

  const hiddenIn = Effect.fnUntraced(function* ({ files, skipped }: State) {
    const tracked = checkout ? (yield* repositories.tracking(checkout)).paths : []
    const left = new Set(skipped.map((file) => file.path))
    return [...tracked].filter((path) => !files.has(path) && !left.has(path))
  })

  const findInHistory = Effect.fnUntraced(
    function* <A>({ commit, files, masking }: State, path: string, pick: (text: string) => A | undefined) {
      let version = files.has(path) ? commit : undefined
      for (let tried = 0; checkout && version && tried < MOST_VERSIONS; tried++) {
        const bytes = (yield* git.contents(checkout, version, [path])).get(path)
        const found = bytes && pick(maskedBlob(path, bytes, masking))
        if (found !== undefined) return found
        const [change] = yield* git.commitIds(checkout, version, 1, path)
        version = change && (yield* git.resolve(checkout, `${change}^`))
      }
      return undefined
    },
    Effect.orElseSucceed(() => undefined),
  )

  return (state: State, snapshot: () => Snapshot): GitView => {
    const { branch, commit, listing, files, masking } = state
    return {
      branch,
      commit,
      conflicted: listing.conflicted.filter((path) => files.has(path)),
      dirty: lastDirty([files, listing, commit], dirtyIn(state)),
      hidden: lastHidden([files, listing], hiddenIn(state)),
      commitIds: (limit) => (checkout && commit ? orNone(git.commitIds(checkout, commit, limit)) : Effect.succeed([])),
      commits: (ids) =>
        Effect.map(checkout ? orNone(git.commits(checkout, ids)) : Effect.succeed([]), (commits) =>
          commits.map((one) => ({ ...one, subject: masking.mask(one.subject).text })),
        ),
      compare: (comparison) => compare(git, checkout, { snapshot: snapshot(), masking }, comparison),
      findInHistory: (path, pick) => findInHistory(state, path, pick),
    }
  }
}
