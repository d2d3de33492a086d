import { derivation, type NoteFile, type Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import { type Mask, maskValue } from "../Alias.ts"
import { withoutSecrets } from "../backup/Redaction.ts"
import type { MemoryContext } from "../MemoryContext.ts"
import type { Author, BrokenFile } from "../Note.ts"
import { entries, type NoteBody } from "../notes/NoteRecord.ts"
import { type Content, contentHashOf } from "./Fields.ts"
import { idOfFile } from "./FileName.ts"

/** Whatever a file claims, anyone who can commit may have written it. */
const REPOSITORY: Author = { role: "agent", name: "repository", source: "file" }

/** One file, parsed and masked. */
export interface SharedNote {
  readonly id: string
  readonly path: string
  /** The file as it was read, not masked. */
  readonly source: string
  /** Of what it says, so that another layout or a comment leaves it the same. */
  readonly contentHash: string
  readonly body: NoteBody
}

export interface SharedNotes {
  readonly notes: ReadonlyArray<SharedNote>
  readonly broken: ReadonlyArray<BrokenFile>
  /** The ids of the notes that have this key. */
  readonly find: (key: string) => ReadonlyArray<string>
}

export const loadMarkdown: Effect.Effect<typeof import("./Markdown.ts")> = Effect.promise(() => import("./Markdown.ts"))

export function sharedNote(
  { id, createdAt, ...said }: Content,
  { path, text: source, modifiedAt }: Extract<NoteFile, { text: string }>,
  mask: Mask,
): SharedNote {
  const made = {
    version: 1,
    author: REPOSITORY,
    accepted: false,
    action: "file",
    by: REPOSITORY,
    createdAt: 0,
  } as const
  const properties = Record.map(said.properties, (value, name) => maskValue(name, value, mask))
  const safe = withoutSecrets({ ...said, ...made, properties }, mask)
  // A date in the future would keep a note among the latest.
  const body = { ...safe, shared: path, createdAt: Math.max(0, Math.min(createdAt ?? modifiedAt, modifiedAt)) }
  return { id, path, source, contentHash: contentHashOf(safe), body }
}

/** A note in a folder that is a link, or that cannot be listed, would be missed in silence. */
const unlisted = ({ skipped, settings: { notesFolder } }: Snapshot): ReadonlyArray<BrokenFile> =>
  skipped.filter(({ path }) => `${notesFolder}/`.startsWith(`${path}/`))

function gathered(all: ReadonlyArray<SharedNote | BrokenFile>): SharedNotes {
  const broken = all.filter((one) => "reason" in one)
  const notes = new Map<string, SharedNote>()
  const isNamesake = ({ id, path }: SharedNote): number => Number(id === idOfFile(path))
  for (const note of all.filter((one) => "id" in one).sort((a, b) => isNamesake(b) - isNamesake(a))) {
    const first = notes.get(note.id)
    if (first) broken.push({ path: note.path, reason: `${first.path} has the same id` })
    else notes.set(note.id, note)
  }
  let byKey: Map<string, Array<string>> | undefined
  const indexed = () => {
    const found = new Map<string, Array<string>>()
    for (const { id, body } of notes.values())
      for (const key of entries.keys(body)) found.get(key)?.push(id) ?? found.set(key, [id])
    return found
  }
  const find = (key: string) => {
    byKey ??= indexed()
    return byKey.get(key) ?? []
  }
  return { notes: [...notes.values()], broken, find }
}

interface Cache {
  maskVersion?: string
  parsed: WeakMap<NoteFile, SharedNote | BrokenFile>
  last?: { readonly files: ReadonlyArray<NoteFile>; readonly shared: SharedNotes }
}

/** It is keyed by the files themselves, so it outlasts any change to the code. */
const caches = derivation<Cache>("shared notes", (_, earlier) => earlier?.value ?? { parsed: new WeakMap() })

export const sharedNotesOf = Effect.fnUntraced(function* ({
  snapshot,
  mask,
  maskVersion,
}: MemoryContext): Effect.fn.Return<SharedNotes> {
  const files = snapshot.noteFiles()
  if (files.length === 0) return gathered(unlisted(snapshot))
  const { parse } = yield* loadMarkdown
  const cache = snapshot.derive(caches)
  if (cache.maskVersion !== maskVersion) Object.assign(cache, { maskVersion, parsed: new WeakMap(), last: undefined })
  if (cache.last?.files === files) return cache.last.shared
  const read = (file: NoteFile): SharedNote | BrokenFile => {
    if ("reason" in file) return file
    const content = parse(file.text, file.path)
    if (typeof content !== "string") return sharedNote(content, file, mask)
    return { path: file.path, reason: mask(content).slice(0, 200).toWellFormed() }
  }
  const shared = gathered(
    files.map((file) => {
      const one = cache.parsed.get(file) ?? read(file)
      cache.parsed.set(file, one)
      return one
    }),
  )
  cache.last = { files, shared }
  return shared
})
