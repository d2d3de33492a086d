// What became of the code of a stale note.
import type { NoteStore, SoleraError } from "@solera/core"
import { derivation } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as TextDiff from "effect/TextDiff"
import { excerpts } from "../anchors/Excerpt.ts"
import type { Proof } from "../anchors/Proof.ts"
import { hashOf } from "../Hash.ts"
import type { MemoryContext } from "../MemoryContext.ts"
import type { CheckedNote } from "./CheckedNote.ts"

/** The search hashes this much for each line of each version. */
const LONGEST_SEARCHED = 64_000

function excerptIn(text: string, { size, excerptHash }: Proof): string | undefined {
  const lineEnd = /[ \t]*$/my
  for (const { index } of text.matchAll(/^/gm)) {
    lineEnd.lastIndex = index + size
    if (lineEnd.test(text) && hashOf(text.slice(index, index + size)) === excerptHash)
      return text.slice(index, index + size)
  }
  return undefined
}

/** By the excerpt's hash. A search that found nothing is made again at another commit. */
const searches = derivation<Map<string, { readonly commit: string | null; readonly text: string | undefined }>>(
  "anchored texts in git",
  (_, earlier) => earlier?.value ?? new Map(),
)

/** A shared note brings only hashes, so the text that someone else anchored is looked for in git. */
const anchoredText = Effect.fnUntraced(function* ({ snapshot }: MemoryContext, proof: Proof) {
  const [kept] = yield* excerpts.latest([proof.excerptHash])
  if (kept !== undefined || proof.size > LONGEST_SEARCHED) return kept?.text
  const [known, { commit, findInHistory }] = [snapshot.derive(searches), snapshot.git]
  const last = known.get(proof.excerptHash)
  if (last !== undefined && (last.text !== undefined || last.commit === commit)) return last.text
  const text = yield* findInHistory(proof.path, (version) => excerptIn(version, proof))
  known.set(proof.excerptHash, { commit, text })
  return text
})

const SIGNS = { Equal: " ", Delete: "-", Insert: "+" }

export interface Hunk {
  readonly header: string
  readonly lines: ReadonlyArray<string>
}

/** From the anchored text to the present one. Code that is gone shows none, since its file may be ignored by now. */
export const hunksOf = Effect.fnUntraced(function* (
  context: MemoryContext,
  { proof, finding }: CheckedNote["anchors"][number],
  linesAround: number,
): Effect.fn.Return<ReadonlyArray<Hunk>, SoleraError, NoteStore> {
  const before = finding.is === "changed" ? yield* anchoredText(context, proof) : undefined
  if (before === undefined || finding.now === undefined) return []
  const [[from], [to]] = [proof.lines, finding.now.lines]
  const edits = TextDiff.diff(context.mask(before).split("\n"), finding.now.text.split("\n"), { maxEdits: 1000 })
  return TextDiff.hunks(edits, { context: linesAround }).map((hunk) => ({
    header: `@@ -${from + hunk.beforeStart},${hunk.beforeLines} +${to + hunk.afterStart},${hunk.afterLines} @@`,
    lines: hunk.lines.map(({ _tag, text }) => SIGNS[_tag] + text),
  }))
})
