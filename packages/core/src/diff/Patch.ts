import * as TextDiff from "effect/TextDiff"
import type { Lines } from "../worktree/Item.ts"

interface Placed {
  readonly text: string
  readonly lines: Lines
}

const SIGNS = { Equal: " ", Delete: "-", Insert: "+" }
const LARGEST_SHARE = 0.6

/** Unified-diff hunks in file line numbers. */
export const hunksBetween = (before: Placed, after: Placed, context = 2): string => {
  const edits = TextDiff.diff(before.text.split("\n"), after.text.split("\n"), { maxEdits: 200 })
  return TextDiff.hunks(edits, { context })
    .flatMap((hunk) => [
      `@@ -${before.lines[0] + hunk.beforeStart},${hunk.beforeLines} +${after.lines[0] + hunk.afterStart},${hunk.afterLines} @@`,
      ...hunk.lines.map((line) => SIGNS[line._tag] + line.text),
    ])
    .join("\n")
}

/** The same, or undefined when the new text would be about as short. */
export const patchBetween = (before: Placed, after: Placed): string | undefined => {
  const patch = hunksBetween(before, after)
  return patch !== "" && patch.length < after.text.length * LARGEST_SHARE ? patch : undefined
}
