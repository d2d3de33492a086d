import { IndexStore, type Snapshot, type Status, type Worktree } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { nameOf } from "../git/checkout.ts"
import { Git, type Head } from "../git/Git.ts"
import { languagesOf } from "../outline/index.ts"
import { whyAbsent } from "./absence.ts"
import { makeChanges } from "./changes.ts"
import { compare } from "./comparison.ts"
import { makeFreshness } from "./freshness.ts"
import { makeHistory } from "./history.ts"
import { type Listing, makeLister } from "./listing.ts"
import { lastAnswer } from "./memo.ts"
import { makeOpener } from "./opening.ts"
import { type Place, relativePath } from "./place.ts"
import { makeRepositories } from "./repository.ts"
import { makeSecretFiles } from "./secret-files.ts"
import type { Inventory } from "./survey.ts"
import { nothingIncluded, unmatchedPatterns } from "./unmatched.ts"

const NO_HEAD: Head = { branch: null, commit: null }

const partialWarning = ({ files, indexed }: Status["index"]): string =>
  `The index is partial (${indexed} of ${files} files), so relevant code may be missing. What is sent is current.`

export const makeWorktree = Effect.fnUntraced(function* ({ root, checkout, indexFolder, stateFolder }: Place) {
  const git = yield* Git
  const store = yield* IndexStore
  const worktree = nameOf(checkout)
  const repositories = makeRepositories(git)
  const list = makeLister(root, checkout, repositories)
  const freshness = yield* makeFreshness(root, checkout, list, makeSecretFiles(checkout, repositories))
  const accessTo = makeOpener(store)
  const historyOf = makeHistory(git, checkout)
  const lastDirty = lastAnswer<ReadonlyArray<string>>()
  const lastHidden = lastAnswer<ReadonlyArray<string>>()
  const head = checkout ? repositories.head(checkout) : Effect.succeed(NO_HEAD)

  const changesOf = checkout && makeChanges(git, checkout, repositories)

  const dirtyIn = Effect.fnUntraced(function* (
    { untracked }: Listing,
    commit: string | null,
    files: Snapshot["files"],
  ) {
    const changed = changesOf ? yield* changesOf(commit, files) : []
    return [...new Set([...changed, ...untracked])].filter((path) => files.has(path)).sort()
  })

  const hiddenBeside = Effect.fnUntraced(function* ({ files, skipped }: Inventory) {
    const tracked = checkout ? (yield* repositories.tracking(checkout)).paths : []
    const left = new Set(skipped.map((file) => file.path))
    return [...tracked].filter((path) => !files.has(path) && !left.has(path))
  })

  const refresh = Effect.gen(function* () {
    // HEAD is asked for alongside, and once more at no cost in case it moved during a long wait.
    const [state] = yield* Effect.all([freshness.refresh, head], { concurrency: 2 })
    const { branch, commit } = yield* head
    const { listing, known, files } = state
    const snapshot: Snapshot = {
      root,
      worktree,
      branch,
      commit,
      settings: listing.settings,
      files,
      skipped: state.skipped,
      parsed: state.parsed,
      conflicted: listing.conflicted.filter((path) => files.has(path)),
      warnings: [
        ...(state.progress.indexed < state.progress.files ? [partialWarning(state.progress)] : []),
        ...nothingIncluded(listing),
        ...state.warnings,
      ],
      dirty: lastDirty([files, listing, commit], dirtyIn(listing, commit, files)),
      hidden: lastHidden([files, listing], hiddenBeside(state)),
      words: store.words,
      compare: (comparison) => compare(git, checkout, { snapshot, masking: known.masking }, comparison),
      whyAbsent: (path) => whyAbsent(snapshot, checkout, repositories, path),
      relative: (path) => relativePath(root, path),
      ...accessTo(known, files),
      ...historyOf(commit, known.masking),
    }
    return snapshot
  })

  const status = Effect.gen(function* () {
    const [{ listing, skipped, index, masking }, { branch, commit }] = yield* Effect.all([freshness.glance, head], {
      concurrency: 2,
    })
    const dirty = checkout !== undefined && (listing.untracked.length > 0 || (yield* git.changed(checkout)).length > 0)
    const left = new Set(skipped.map((file) => file.path))
    const languages = languagesOf(listing.files.map((file) => file.path).filter((path) => !left.has(path)))
    const warnings = [...nothingIncluded(listing), ...unmatchedPatterns(listing)].map((one) => masking.mask(one).text)
    return { root, worktree, indexFolder, stateFolder, branch, commit, dirty, index, skipped, languages, warnings }
  })

  return { refresh, status } satisfies Worktree
})
