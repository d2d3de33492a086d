import { accessSync, constants, lstatSync, mkdirSync, readFileSync, rmSync } from "node:fs"
import { dirname, join } from "node:path"
import { SoleraError } from "@solera/core"
import { writeAtomically } from "@solera/text/internal/atomic-write"
import { decode, withLineFeeds } from "@solera/text/internal/decoding"
import * as Effect from "effect/Effect"
import { withoutSecrets } from "../backup/Redaction.ts"
import { type MemoryContext, type MemoryServices, maskOfAll } from "../MemoryContext.ts"
import type { NoteBody } from "../notes/NoteRecord.ts"
import { pathFor } from "./FileName.ts"
import { loadMarkdown, type SharedNote, sharedNote } from "./SharedNotes.ts"

const onDisk = <A>(path: string, action: () => A): Effect.Effect<A, SoleraError> =>
  Effect.try({
    try: action,
    catch: (cause) =>
      cause instanceof SoleraError
        ? cause
        : new SoleraError({
            code: "storage",
            message: `${path} cannot be written: ${cause instanceof Error ? cause.message : cause}.`,
            hint: "Check that its folder may be written to, and that the disk has room.",
          }),
  })

/** The file's text, with its own line ends. It throws unless that is what was read, or there was and is no file. */
function unchanged(root: string, path: string, before: SharedNote | undefined): string | undefined {
  const stats = lstatSync(join(root, path), { throwIfNoEntry: false })
  const text = stats?.isFile() ? decode(readFileSync(join(root, path))).text : undefined
  if (before ? text !== undefined && withLineFeeds(text) === before.source : stats === undefined) return text
  const hint = "The file was left as it is. Read the note again."
  throw new SoleraError({ code: "stale", message: `${path} has just been changed.`, hint })
}

/** A place that git would commit and that Solera would read, and so one that no link leads out of the repository. */
const newPath = Effect.fnUntraced(function* ({ snapshot }: MemoryContext, id: string) {
  const taken = snapshot.noteFiles().map(({ path }) => path)
  const path = pathFor(id, snapshot.settings.notesFolder, taken)
  const { is, reason } = yield* snapshot.whyAbsent(path)
  if (is === "missing") return path
  return yield* new SoleraError({
    code: "unsafe",
    message: `The note cannot be shared: ${path} ${reason}.`,
    hint: 'Change that, or name another folder as "notesFolder" in solera.json.',
  })
})

export interface PendingFile {
  readonly path: string
  readonly contentHash: string
  readonly write: Effect.Effect<void, SoleraError>
}

/** Works out a note's file, and fails now for all that can be foreseen. `before` is the file that it replaces. */
export const prepare = Effect.fnUntraced(function* (
  context: MemoryContext,
  id: string,
  body: NoteBody,
  before: SharedNote | undefined,
): Effect.fn.Return<PendingFile, SoleraError, MemoryServices> {
  const { root } = context.snapshot
  const { parse, render } = yield* loadMarkdown
  const mask = yield* maskOfAll
  const refusal = (cause: string, hint: string) =>
    new SoleraError({ code: "usage", message: `The note cannot be shared: ${cause}.`, hint })
  if (mask(id) !== id) return yield* refusal("its id holds a secret", "Write it again under another id.")
  const path = before?.path ?? (yield* newPath(context, id))
  const text = render({ ...withoutSecrets(body, mask), id }, path, before?.source)
  const content = parse(text, path)
  if (typeof content === "string") return yield* refusal(`as a file, ${content}`, "Correct its text.")
  const { contentHash } = sharedNote(content, { path, text, modifiedAt: 0 }, context.mask)
  // To accept a note changes nothing that its file says.
  if (body.action === "accept" && contentHash === before?.contentHash) return { path, contentHash, write: Effect.void }

  const file = join(root, path)
  yield* onDisk(path, () => {
    unchanged(root, path, before)
    mkdirSync(dirname(file), { recursive: true })
    accessSync(dirname(file), constants.W_OK)
  })
  const write = onDisk(path, () =>
    writeAtomically(file, unchanged(root, path, before)?.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text),
  )
  return { path, contentHash, write }
})

export const remove = (root: string, note: SharedNote): Effect.Effect<void, SoleraError> =>
  onDisk(note.path, () => {
    unchanged(root, note.path, note)
    rmSync(join(root, note.path))
  })
