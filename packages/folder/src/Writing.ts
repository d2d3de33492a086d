import { accessSync, constants, mkdirSync, readFileSync, statSync } from "node:fs"
import { dirname, join } from "node:path"
import { SoleraError } from "@solera/core"
import { Worktrees } from "@solera/core/internal"
import { writeAtomically } from "@solera/text/internal/atomic-write"
import { withLineFeeds } from "@solera/text/internal/decoding"
import * as Effect from "effect/Effect"
import * as TextDiff from "effect/TextDiff"
import { maskOf } from "./Contents.ts"
import * as Guard from "./Guard.ts"
import * as Products from "./Products.ts"

export interface Written {
  /** Where the file really lies, from the root. */
  readonly path: string
  readonly created: boolean
  /** Masked unified-diff hunks. Null when the text that was replaced may not be shown. */
  readonly diff: string | null
  /** Whether the agent can read it back. */
  readonly readable: boolean
}

/** An agent reads lines, so it cannot know of a file's line ends or BOM, and its write must not take them away. */
const inStyleOf = (old: string, content: string): string => {
  const [end = "\n", ...others] = new Set(old.match(/\r\n?|\n/g))
  const lines = end !== "\n" && others.length === 0 ? content.replace(/\r?\n/g, end) : content
  return old.startsWith("\uFEFF") ? lines.replace(/^\uFEFF?/, "\uFEFF") : lines
}

/** A snapshot's text has no final line end, so the diff cannot tell whether the file had one. */
const ended = (text: string): string => text && `${text}\n`

/** Writes one whole file in the folder that `Worktrees` serves. It replaces no text that the agent could not see. */
export const write = Effect.fnUntraced(function* (
  requested: string,
  content: string,
): Effect.fn.Return<Written, SoleraError, Worktrees> {
  const { home } = yield* Worktrees
  const snapshot = yield* home.refresh
  const { root } = snapshot
  const path = yield* Guard.writable(root, requested)
  yield* Products.checkGrants(snapshot, path, content)
  const file = join(root, path)
  const onDisk = <A>(act: () => A) =>
    Effect.try({
      try: act,
      catch: (cause) =>
        new SoleraError({
          code: "storage",
          message: `Cannot write ${path} (${cause instanceof Error && "code" in cause ? cause.code : cause}).`,
          hint: "Nothing was changed. Check the path, its permissions and the free space.",
        }),
    })
  const existing = yield* onDisk(() => statSync(file, { throwIfNoEntry: false }))
  if (existing?.isFile() === false || /[/\\]$/.test(requested))
    return yield* new SoleraError({ code: "usage", message: `"${requested}" is not a file.`, hint: "Name a file." })

  const before = existing === undefined || existing.size === 0 ? "" : yield* snapshot.text(path)
  if (before === undefined && !(yield* Products.list(root)).includes(path))
    return yield* new SoleraError({
      code: "unsafe",
      message: `${path} is ignored or is not text, so it cannot be read or replaced.`,
      hint: "Write another file, or ask the user.",
    })
  const old = before ? yield* onDisk(() => readFileSync(file, "utf8")) : ""
  for (const mask of new Set(content.match(/\[masked:[\w.-]+\]/g)))
    if (before?.includes(mask) && !old.includes(mask))
      return yield* new SoleraError({
        code: "unsafe",
        message: `${mask} stands for a secret in ${path}, which this write would destroy.`,
        hint: "Ask the user to edit the file, or to move the value to secrets.env.",
      })

  const after = withLineFeeds((yield* maskOf(root))(content)).replace(/^\uFEFF|\n$/g, "")
  yield* onDisk(() => {
    if (existing) accessSync(file, constants.W_OK)
    else mkdirSync(dirname(file), { recursive: true })
    writeAtomically(file, inStyleOf(old, content))
  })
  const diff =
    before === undefined
      ? null
      : TextDiff.unified(TextDiff.lines(ended(before), ended(after), { maxEdits: 1000 }), { context: 2 })
  // The file is written, whatever becomes of the index.
  const readable = yield* home.refresh.pipe(
    Effect.map(({ files }) => content === "" || files.has(path)),
    Effect.orElseSucceed(() => true),
  )
  return { path, created: existing === undefined, diff, readable }
})
