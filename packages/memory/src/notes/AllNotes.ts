// A worktree's notes lie in three places: the repository's store, the user's own store, and the shared files.
import { NoteStore, SoleraError, type StoredRecord } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { MemoryContext } from "../MemoryContext.ts"
import type { BrokenFile } from "../Note.ts"
import { idOfFile } from "../shared/FileName.ts"
import { type SharedNote, sharedNotesOf } from "../shared/SharedNotes.ts"
import { UserNotes } from "../UserNotes.ts"
import { COPY_KEY, entries, type NoteBody, relinked } from "./NoteRecord.ts"

type Store = NoteStore["Service"]

/** Ids here are those that notes are shown under. */
export interface AllNotes {
  readonly context: MemoryContext
  /** Reads all three places as one store. It writes to the repository's. */
  readonly store: Store
  readonly repository: Store
  readonly shared: ReadonlyMap<string, SharedNote>
  /** The id that each has in the user's store. */
  readonly user: ReadonlyMap<string, string>
  readonly broken: ReadonlyArray<BrokenFile>
  /** Why notes may be missing. */
  readonly warnings: ReadonlyArray<string>
}

/** Past this many, the repository's own notes are not compared in age with the others, and come last. */
const MOST_DATED = 100
const MOST_NAMED = 3

/** Each id by the one that it is shown under: itself, or `PREFIX:ID` where that is taken. */
function shownIds(ids: ReadonlyArray<string>, prefix: string, taken: ReadonlySet<string>): Map<string, string> {
  const own = new Set(ids)
  const free = (id: string): string => (taken.has(id) || own.has(id) ? free(`${prefix}:${id}`) : id)
  return new Map(ids.map((id) => [taken.has(id) ? free(id) : id, id]))
}

const inverted = (map: ReadonlyMap<string, string>) => new Map(Array.from(map, ([key, value]) => [value, key]))

/**
 * A file has no counter, which two branches would both raise and an editor would not. What was last written here has
 * the number and the trust of its copy. Anything else has a number that follows from what it says.
 */
function recordOf(id: string, note: SharedNote, body: NoteBody, stored: StoredRecord | undefined): StoredRecord {
  const copy = stored && entries.read(stored)
  const record = { collection: entries.name, id }
  if (copy?.copyOf?.contentHash !== note.contentHash) {
    const revision = 100_000 + (Number.parseInt(note.contentHash.slice(0, 8), 16) % 900_000)
    return { ...record, revision, createdAt: body.createdAt, body: JSON.stringify(body) }
  }
  const { revision, at, author, accepted, action, by, reason } = copy
  return { ...record, revision, createdAt: at, body: JSON.stringify({ ...body, author, accepted, action, by, reason }) }
}

const skipped = (broken: ReadonlyArray<BrokenFile>): ReadonlyArray<string> => [
  ...broken.slice(0, MOST_NAMED).map(({ path, reason }) => `The shared notes leave out ${path}: ${reason}.`),
  ...(broken.length > MOST_NAMED
    ? [`And ${broken.length - MOST_NAMED} more; \`solera recall --json\` names all.`]
    : []),
]

export const allNotesOf = Effect.fnUntraced(function* (
  context: MemoryContext,
): Effect.fn.Return<AllNotes, SoleraError, NoteStore> {
  const [repository, ofUser, files] = [yield* NoteStore, yield* UserNotes, yield* sharedNotesOf(context)]
  const listed = yield* Effect.result(ofUser?.exists() ? ofUser.store.ids(entries.name) : Effect.succeed([]))
  const userIds = Result.getOrElse(listed, () => [])
  const warnings = [
    ...skipped(files.broken),
    ...(Result.isFailure(listed) ? [`Your notes for all repositories are left out. ${listed.failure.message}`] : []),
    ...(ofUser?.exists() ? yield* ofUser.store.losses : []),
  ]
  const facts = { context, repository, broken: files.broken, warnings }
  if (userIds.length + files.notes.length === 0)
    return { ...facts, store: repository, shared: new Map(), user: new Map() }

  // No file may take the place of a person's own note.
  const stored = yield* repository.ids(entries.name)
  const copies = new Set((yield* repository.find(entries.name, [COPY_KEY])).get(COPY_KEY))
  const user = shownIds(userIds, "user", new Set(stored))
  const taken = new Set([...stored.filter((id) => !copies.has(id)), ...user.keys()])
  const ofFile = inverted(
    shownIds(
      files.notes.map(({ id }) => id),
      "shared",
      taken,
    ),
  )
  const shared = new Map(files.notes.map((note) => [ofFile.get(note.id) ?? note.id, note]))
  const ofUserId = inverted(user)
  const personal = userIds.length > 0 ? ofUser?.store : undefined
  const fromUser = (read: (store: Store) => Effect.Effect<ReadonlyArray<StoredRecord>, SoleraError>) =>
    Effect.map(personal ? read(personal) : Effect.succeed([]), (records) =>
      records.map((record) => ({ ...record, id: ofUserId.get(record.id) ?? record.id })),
    )
  const fromFile = (id: string, copy: StoredRecord | undefined): ReadonlyArray<StoredRecord> => {
    const note = shared.get(id)
    return note ? [recordOf(id, note, relinked(note.body, ofFile), copy)] : []
  }

  const latest = Effect.fnUntraced(function* (ids: ReadonlyArray<string>) {
    const own = new Map((yield* repository.latest(entries.name, ids)).map((record) => [record.id, record]))
    return [
      ...[...own.values()].filter(({ id }) => !shared.has(id)),
      ...ids.flatMap((id) => fromFile(id, own.get(id))),
      ...(yield* fromUser((store) =>
        store.latest(
          entries.name,
          ids.flatMap((id) => user.get(id) ?? []),
        ),
      )),
    ]
  })

  const history = Effect.fnUntraced(function* (id: string) {
    const userId = user.get(id)
    if (userId !== undefined) return yield* fromUser((store) => store.history(entries.name, userId))
    const own = yield* repository.history(entries.name, id)
    return [...own, ...fromFile(id, own.at(-1)).filter(({ revision }) => revision !== own.at(-1)?.revision)]
  })

  const ids = yield* Effect.cached(
    Effect.gen(function* () {
      const dated = [
        ...(yield* repository.latest(entries.name, stored.slice(0, MOST_DATED))),
        ...(yield* fromUser((store) => store.latest(entries.name, userIds.slice(0, MOST_DATED)))),
        ...Array.from(shared, ([id, { body }]) => ({ id, createdAt: body.createdAt })),
      ]
      const latestFirst = dated.sort((a, b) => b.createdAt - a.createdAt).map(({ id }) => id)
      return [...new Set([...latestFirst, ...stored, ...user.keys()])]
    }),
  )

  const find = Effect.fnUntraced(function* (keys: ReadonlyArray<string>) {
    const [own, ofPerson] = [
      yield* repository.find(entries.name, keys),
      personal && (yield* personal.find(entries.name, keys)),
    ]
    const having = (key: string): ReadonlyArray<string> => [
      ...(own.get(key) ?? []).filter((id) => !shared.has(id)),
      ...(ofPerson?.get(key) ?? []).flatMap((id) => ofUserId.get(id) ?? []),
      ...files.find(key).flatMap((id) => ofFile.get(id) ?? []),
    ]
    return new Map(keys.map((key) => [key, having(key)] as const).filter(([, those]) => those.length > 0))
  })

  const store: Store = {
    ...repository,
    latest: (collection, those) => (collection === entries.name ? latest(those) : repository.latest(collection, those)),
    history: (collection, id) => (collection === entries.name ? history(id) : repository.history(collection, id)),
    ids: (collection, limit) =>
      collection === entries.name ? Effect.map(ids, (all) => all.slice(0, limit)) : repository.ids(collection, limit),
    find: (collection, keys) => (collection === entries.name ? find(keys) : repository.find(collection, keys)),
  }
  return { ...facts, store, shared, user }
})

/** Runs work for which `entries` has every note of this worktree. It must not be nested. */
export const withAllNotes = <A, R>(
  context: MemoryContext,
  work: (all: AllNotes) => Effect.Effect<A, SoleraError, R>,
): Effect.Effect<A, SoleraError, R | NoteStore> =>
  Effect.flatMap(allNotesOf(context), (all) => Effect.provideService(work(all), NoteStore, all.store))

/** Why the file that would hold this note cannot be read, if there is one. */
export function brokenFileOf({ broken, shared }: AllNotes, id: string, path?: string): SoleraError | undefined {
  const file = shared.has(id) ? undefined : broken.find((one) => one.path === path || idOfFile(one.path) === id)
  const hint = "Mend the file or delete it. Solera does not overwrite it."
  return file && new SoleraError({ code: "unsafe", message: `${file.path} is left out: ${file.reason}.`, hint })
}
