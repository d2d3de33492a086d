// Snapshots of past commits, read from git's objects. With no checkout and nothing pruned, a second fit is quick.
import { extname } from "node:path"
import type { SoleraError } from "@solera/core"
import {
  IndexStore,
  type Item,
  type makeDerivedCache,
  type Postings,
  Settings,
  type Snapshot,
  type WordIndex,
} from "@solera/core/internal"
import { chunksOf } from "effect/Array"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { fileOf } from "../src/basics/paths.ts"
import { Git } from "../src/git/Git.ts"
import { contentsOf } from "../src/host/content.ts"
import { makeStoredParts } from "../src/host/views.ts"
import { hashOf, INDEX_VERSION } from "../src/tree/reading.ts"
import { mostBytesOf, skippedByName, skippedByText } from "../src/tree/skipping.ts"
import { git } from "./cases.ts"

const FILES_PER_BATCH = 200

interface Blob {
  readonly path: string
  readonly id: string
  readonly hash: string
}

const blobsAt = (clone: string, commit: string): Array<Blob> =>
  Array.from(
    git(clone, ["ls-tree", "-rlz", commit])
      .toString()
      .matchAll(/100\d+ blob (\w+) +(\d+)\t([^\0]+)\0/g),
  )
    .filter(([, , size, path = ""]) => Number(size) <= mostBytesOf(path) && !skippedByName(fileOf(path)))
    .map(([, id = "", , path = ""]) => ({ path, id, hash: hashOf(id + extname(path)) }))

/** Empty for a file that Solera would skip. */
function textsOf(clone: string, blobs: ReadonlyArray<Blob>): Array<Blob & { readonly text: string }> {
  const output = git(clone, ["cat-file", "--batch=%(objectsize)"], blobs.map(({ id }) => `${id}\n`).join(""))
  let at = 0
  return blobs.map((blob) => {
    const start = output.indexOf("\n", at) + 1
    const end = start + Number(output.toString("utf8", at, start))
    const text = output.toString("utf8", start, end).replaceAll("\r\n", "\n").replace(/\n$/, "")
    at = end + 1
    return { ...blob, text: text.includes("\0") || skippedByText(blob.path, text) ? "" : text }
  })
}

/** The index holds every version of every file, so the postings of one commit are filtered once and then kept. */
function wordsAt(words: WordIndex, commit: string, hashes: Iterable<string>): WordIndex {
  const all = [...hashes]
  const postings = Effect.fnUntraced(function* (terms: ReadonlyArray<string>) {
    const kept = new Map<string, Postings | null>(JSON.parse((yield* words.recall(commit)) ?? "[]"))
    const missing = terms.filter((term) => !kept.has(term))
    if (missing.length > 0) {
      const [texts, found] = [yield* words.texts, yield* words.postings(missing)]
      const ids = new Set(all.map((hash) => texts.get(hash)?.id))
      for (const term of missing) {
        const rows = found.get(term)
        const here = (list: ReadonlyArray<number>) => list.filter((_, row) => ids.has(rows?.texts[row]))
        kept.set(term, rows ? { texts: here(rows.texts), spans: here(rows.spans), counts: here(rows.counts) } : null)
      }
      yield* words.keep(commit, JSON.stringify([...kept]))
    }
    return new Map(terms.flatMap((term) => [kept.get(term)].flatMap((rows) => (rows ? [[term, rows] as const] : []))))
  })
  return { ...words, postings, keep: () => Effect.void }
}

const unused = () => Effect.die("Ranking reads only the index, the files and the history.")

const manifests = new Map<string, string>()

/** Has all that ranking reads. Nothing is masked, so it must never reach an agent. */
export const snapshotAt = Effect.fnUntraced(function* (
  clone: string,
  commit: string,
  derived: ReturnType<typeof makeDerivedCache>,
): Effect.fn.Return<Snapshot, SoleraError, IndexStore | Git> {
  const [store, history] = [yield* IndexStore, yield* Git]
  yield* store.check(INDEX_VERSION)
  const blobs = blobsAt(clone, commit)
  const files = new Map(blobs.map(({ path, hash }) => [path, hash]))
  const indexed = yield* store.words.texts
  const fresh = blobs.filter(({ hash }) => !indexed.has(hash))
  for (const batch of chunksOf(fresh, FILES_PER_BATCH)) {
    const contents = yield* Effect.promise(() => contentsOf(textsOf(clone, batch)))
    yield* store.record({ worktree: "", fingerprint: "" }, { contents, files: [], removed: [] })
  }

  // The graph reads every manifest of one name, so they are fetched together.
  const textAt = (path: string): string | undefined => {
    const isKnown = ({ hash }: Blob) => manifests.has(hash)
    if (!manifests.has(files.get(path) ?? "")) {
      const alike = blobs.filter((blob) => fileOf(blob.path) === fileOf(path) && !isKnown(blob))
      for (const { hash, text } of alike.length > 0 ? textsOf(clone, alike) : []) manifests.set(hash, text)
    }
    return manifests.get(files.get(path) ?? "")
  }
  const checkout = { root: clone, gitFolder: clone, commonFolder: clone }
  const none = Effect.succeed([])
  const snapshot: Snapshot = {
    root: clone,
    worktree: "",
    revision: 1,
    changes: { added: [...files.keys()], modified: [], removed: [] },
    files,
    skipped: [],
    noteFiles: () => [],
    settings: Schema.decodeSync(Settings)({}),
    warnings: [],
    open: Effect.fnUntraced(function* (path) {
      const [outline, hash] = [yield* snapshot.index.outline(path), files.get(path) ?? ""]
      const lines = (textAt(path) ?? "").split("\n")
      const items = outline?.spans.map(({ name, lines: range }): Item.Item => {
        const text = lines.slice(range[0] - 1, range[1]).join("\n")
        return { kind: "source", path, name, lines: range, text, hash: "" }
      })
      return outline && items && { path, hash, outline, items }
    }),
    text: (path) => Effect.sync(() => textAt(path)),
    whyAbsent: unused,
    relative: Effect.succeed,
    git: {
      branch: null,
      commit,
      conflicted: [],
      dirty: none,
      hidden: none,
      commitIds: (limit) => Effect.orDie(history.commitIds(checkout, commit, limit)),
      commits: (ids) => Effect.orDie(history.commits(checkout, ids)),
      compare: unused,
      findInHistory: unused,
    },
    index: {
      ...makeStoredParts(store)(files),
      words: wordsAt(store.words, commit, files.values()),
      parsed: fresh.length,
      findText: unused,
      encoding: () => undefined,
    },
    derive: (derivation) => derived(derivation, snapshot),
  }
  return snapshot
})
