import {
  CacheShare,
  IndexStore,
  makeDerivedCache,
  type Snapshot,
  type Status,
  type Worktree,
} from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { lazy } from "../basics/memo.ts"
import { nameOf } from "../git/checkout.ts"
import { Git, type Head } from "../git/Git.ts"
import { languagesOf } from "../outline/index.ts"
import { whyAbsent } from "../tree/absence.ts"
import { makeLister } from "../tree/listing.ts"
import { makeNoteReader } from "../tree/note-files.ts"
import { type Place, relativePath } from "../tree/place.ts"
import { makeRepositories } from "../tree/repository.ts"
import { makeSecretFiles } from "../tree/secret-files.ts"
import { nothingIncluded, unmatchedPatterns } from "../tree/unmatched.ts"
import { makeFreshness } from "./freshness.ts"
import { makeGitViews } from "./git-view.ts"
import { makeViews } from "./views.ts"

const NO_HEAD: Head = { branch: null, commit: null }

const partialWarning = ({ files, indexed }: Status["index"]): string =>
  `The index is partial (${indexed} of ${files} files), so relevant code may be missing. What is sent is current.`

/** The one owner of all that is derived from a worktree's files. Every cache of theirs hangs from here. */
export const makeHost = Effect.fnUntraced(function* ({ root, checkout, indexFolder, stateFolder }: Place) {
  const git = yield* Git
  const worktree = nameOf(checkout)
  const repositories = makeRepositories(git)
  const list = makeLister(root, checkout, repositories)
  const freshness = yield* makeFreshness(root, checkout, list, makeSecretFiles(checkout, repositories))
  const viewsOf = makeViews(yield* IndexStore, yield* CacheShare)
  const gitViewOf = makeGitViews(git, checkout, repositories)
  const readNotes = makeNoteReader(root)
  const derived = makeDerivedCache()
  const head = checkout ? repositories.head(checkout) : Effect.succeed(NO_HEAD)

  const refresh = Effect.gen(function* () {
    // HEAD is asked for alongside, and once more at no cost in case it moved during a long wait.
    const [state] = yield* Effect.all([freshness.refresh, head], { concurrency: 2 })
    const { listing, records, current, progress } = state
    const snapshot: Snapshot = {
      root,
      worktree,
      ...current,
      noteFiles: lazy(() => readNotes(listing.notes)),
      settings: listing.settings,
      warnings: [
        ...(progress.indexed < progress.files ? [partialWarning(progress)] : []),
        ...nothingIncluded(listing),
        ...state.warnings,
      ],
      ...viewsOf(records, current.files, state.parsed),
      whyAbsent: (path) => whyAbsent(snapshot, checkout, repositories, path),
      relative: (path) => relativePath(root, path),
      git: gitViewOf({ ...current, ...(yield* head), listing, masking: records.masking }, () => snapshot),
      derive: (derivation) => derived(derivation, snapshot),
    }
    return snapshot
  })

  const status = Effect.gen(function* () {
    const [{ listing, skipped, index, masking }, { branch, commit }] = yield* Effect.all([freshness.coverage, head], {
      concurrency: 2,
    })
    const dirty = checkout !== undefined && (listing.untracked.length > 0 || (yield* git.changed(checkout)).length > 0)
    const left = new Set(skipped.map((file) => file.path))
    const languages = languagesOf(
      listing.files.map((file) => file.path).filter((path) => !left.has(path)),
      listing.settings.languages,
    )
    const warnings = [...nothingIncluded(listing), ...unmatchedPatterns(listing)].map((one) => masking.mask(one).text)
    return { root, worktree, indexFolder, stateFolder, branch, commit, dirty, index, skipped, languages, warnings }
  })

  return { refresh, status } satisfies Worktree
})
