import { type Masking, SoleraError } from "@solera/core"
import type { Changes, Comparison, FileChange, Skipped, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { fileOf } from "../basics/paths.ts"
import type { Checkout } from "../git/checkout.ts"
import type { Git } from "../git/Git.ts"
import { A_SHARED_NOTE, isNotePath } from "./note-files.ts"
import { maskedBlob } from "./reading.ts"
import { skippedByName } from "./skipping.ts"

const MOST_FILES = 2000

const usage = (message: string, hint: string) => new SoleraError({ code: "usage", message, hint })

/** The commits at both ends. Before a first commit lies an empty tree, which has no id. */
const endsOf = Effect.fnUntraced(function* (git: Git["Service"], checkout: Checkout, comparison: Comparison) {
  const unknown = (revision: string) =>
    usage(
      `"${revision.slice(0, 200)}" names no commit.`,
      "Give a branch, a tag, an id or HEAD~N, or a range such as main...HEAD.",
    )
  const { from, to, fromMergeBase } = comparison
  const end = to ? yield* git.resolve(checkout, to) : to
  if (to && end === undefined) return yield* unknown(to)
  const start = yield* git.resolve(checkout, from)
  if (start === undefined && from !== "HEAD" && from !== `${to}^`) return yield* unknown(from)
  if (!fromMergeBase || start === undefined) return { start, end }
  const tip = end || (yield* git.resolve(checkout, "HEAD"))
  const base = tip && (yield* git.mergeBase(checkout, start, tip))
  if (base) return { start: base, end }
  return yield* usage(`${from} and ${to || "HEAD"} have no commit in common.`, "Compare them with two dots.")
})

/** The files that differ, with both texts. An old text is masked whole, as a file is, and is subject to today's ignore rules. */
export const compare = Effect.fnUntraced(function* (
  git: Git["Service"],
  checkout: Checkout | undefined,
  { snapshot, masking }: { readonly snapshot: Snapshot; readonly masking: Masking },
  comparison: Comparison,
): Effect.fn.Return<Changes, SoleraError> {
  if (checkout === undefined)
    return yield* usage(`${snapshot.root} is not a git repository, so it has no revisions.`, "Give a diff as the task.")
  const { start, end } = yield* endsOf(git, checkout, comparison)
  const tip = end ?? snapshot.git.commit
  const committed = tip === null || tip === start ? [] : yield* git.differing(checkout, start, tip)
  const onDisk = end === undefined ? [...(yield* git.changed(checkout)), ...(yield* snapshot.git.dirty)] : []
  const all = [...new Set([...committed, ...onDisk])].sort()
  if (all.length > MOST_FILES)
    return yield* usage(`${all.length} files differ, and at most ${MOST_FILES} are compared.`, "Give a shorter range.")

  const [paths, skipped]: [Array<string>, Array<Skipped>] = [[], []]
  for (const path of all) {
    const absence = snapshot.files.has(path) ? undefined : yield* snapshot.whyAbsent(path)
    const reason = isNotePath(snapshot.settings, path)
      ? A_SHARED_NOTE
      : (snapshot.skipped.find((file) => file.path === path)?.reason ?? skippedByName(fileOf(path)))
    if (absence === undefined || (absence.is === "missing" && reason === undefined)) paths.push(path)
    else if (absence.is !== "ignored" && reason !== undefined) skipped.push({ path, reason })
  }
  const hidden = all.length - paths.length - skipped.length

  const blobsAt = (commit: string | undefined) =>
    commit === undefined ? Effect.succeed(new Map<string, Buffer>()) : git.contents(checkout, commit, paths)
  const [older, newer] = yield* Effect.all([blobsAt(start), blobsAt(end)], { concurrency: 2 })
  const textOf = (path: string, bytes: Buffer | undefined): string | undefined =>
    bytes && maskedBlob(path, bytes, masking)
  const files: Array<FileChange> = []
  for (const path of paths) {
    const before = textOf(path, older.get(path))
    const after = end === undefined ? yield* snapshot.text(path) : textOf(path, newer.get(path))
    if (before !== after) files.push({ path, before, after })
    else if (before?.includes("[masked:")) skipped.push({ path, reason: "any change lies in what is masked" })
  }
  return { files, skipped, hidden }
})
