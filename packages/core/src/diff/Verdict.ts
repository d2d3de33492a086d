import * as Effect from "effect/Effect"
import type { SoleraError } from "../SoleraError.ts"
import { Memories } from "../select/Memories.ts"
import { type Belief, sameVersion } from "../session/Holdings.ts"
import { isDependency } from "../worktree/Dependencies.ts"
import { type Item, isInFile, keyOf } from "../worktree/Item.ts"
import { mainOf, partsOf } from "../worktree/Parts.ts"
import type { Snapshot } from "../worktree/Worktrees.ts"

/** What became of a believed item. A belief whose file is byte for byte the same needs none. */
export type Verdict =
  | { readonly is: "same" | "moved" | "changed"; readonly item: Item; readonly fileHash: string }
  | { readonly is: "gone"; readonly reason: string }

const compared = (belief: Belief, item: Item, fileHash: string): Verdict => ({
  is: item.hash !== belief.hash ? "changed" : sameVersion(belief, item) ? "same" : "moved",
  item: { ...item, kind: belief.kind },
  fileHash,
})

// From the surest match to the loosest, so that shifted ordinals read as moves and not as changes.
const MATCHES: ReadonlyArray<(belief: Belief, item: Item) => boolean> = [
  sameVersion,
  (belief, item) => item.hash === belief.hash && item.name === belief.name,
  (belief, item) => item.hash === belief.hash,
  (belief, item) => item.name === belief.name,
]

const whyGone = (snapshot: Snapshot, path: string): string => {
  if (snapshot.files.has(path)) return "removed or renamed"
  if (isDependency(path)) return "no longer in the installed package"
  if (path.startsWith("../") && !partsOf(snapshot).some(({ prefix }) => prefix !== "" && path.startsWith(prefix)))
    return "its repository is not served on this turn"
  const skipped = snapshot.skipped.find((file) => file.path === path)
  return skipped ? `file left out: ${skipped.reason}` : "file deleted, moved or ignored"
}

/** Checks beliefs against the tree. No two of them are taken to have become the same item. */
export const judge = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  beliefs: ReadonlyArray<Belief>,
): Effect.fn.Return<ReadonlyMap<string, Verdict>, SoleraError, Memories> {
  const verdicts = new Map<string, Verdict>()
  const inFiles = beliefs.filter(isInFile)
  const untouched = (belief: Belief): boolean => snapshot.files.get(belief.path) === belief.fileHash
  const claimed = new Set(inFiles.filter(untouched).map(keyOf))
  const doubted = inFiles.filter((belief) => !untouched(belief))
  const claim = (belief: Belief, item: Item, fileHash: string): void => {
    claimed.add(keyOf(item))
    verdicts.set(belief.id, compared(belief, item, fileHash))
  }

  for (const [path, group] of Map.groupBy(doubted, (belief) => belief.path)) {
    const file = yield* snapshot.open(path)
    if (file === undefined) continue
    for (const matches of MATCHES) {
      for (const belief of group.filter(({ id }) => !verdicts.has(id))) {
        const item = file.items.find((item) => matches(belief, item) && !claimed.has(keyOf(item)))
        if (item !== undefined) claim(belief, item, file.hash)
      }
    }
  }

  for (const belief of doubted.filter(({ id }) => !verdicts.has(id))) {
    const copies = belief.hash === "" ? [] : yield* snapshot.index.findText(belief.hash, belief.at)
    const copy = copies.find((ref) => !claimed.has(keyOf(ref)))
    const file = copy && (yield* snapshot.open(copy.path))
    const item = file?.items.find(({ name, hash }) => name === copy?.name && hash === belief.hash)
    if (file !== undefined && item !== undefined) claim(belief, item, file.hash)
    else verdicts.set(belief.id, { is: "gone", reason: whyGone(snapshot, belief.path) })
  }

  const remembered = beliefs.filter((belief) => !isInFile(belief))
  if (remembered.length > 0) {
    const names = remembered.map(({ name }) => name)
    const current = yield* (yield* Memories)
      .current(mainOf(snapshot), names)
      .pipe(Effect.orElseSucceed(() => undefined))
    for (const belief of remembered) {
      const now = current?.get(belief.name) ?? "cannot be checked"
      verdicts.set(belief.id, typeof now === "string" ? { is: "gone", reason: now } : compared(belief, now, ""))
    }
  }
  return verdicts
})
