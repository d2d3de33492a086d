import type { SoleraError } from "@solera/core"
import type { Import, IndexStore, Item, Outline, Snapshot, SourceFile } from "@solera/core/internal"
import { ITEM_HASH_LENGTH } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { isManifest } from "../outline/index.ts"
import { itemTexts, outlineOf } from "./content.ts"
import type { Known } from "./indexing.ts"
import { lastAnswer } from "./memo.ts"
import { hashOf, type MaskedFile, readMasked } from "./reading.ts"
import { Recent } from "./recent.ts"

const KEPT_SPANS = 100_000
const KEPT_CHARACTERS = 16_000_000

function cut({ path, hash, text }: MaskedFile, outline: Outline): SourceFile | undefined {
  const texts = itemTexts(text, outline)
  if (!texts) return undefined
  const kind = isManifest(path) ? "manifest" : "source"
  const items = outline.spans.map(({ name, symbol, lines }, at): Item.Item => {
    const text = texts[at] ?? ""
    return { path, name, kind, lines, symbol, text, hash: hashOf(text) }
  })
  return { path, hash, outline, items }
}

/** One column of the index for many files, by path. Only what the last call did not have is read. */
function perFile<A>(read: (hashes: ReadonlyArray<string>) => Effect.Effect<ReadonlyMap<string, A>, SoleraError>) {
  let kept: ReadonlyMap<string, A> = new Map()
  const last = lastAnswer<ReadonlyMap<string, A>>()
  const gather = Effect.fnUntraced(function* (files: Snapshot["files"]) {
    const known = kept
    const missing = [...files.values()].filter((hash) => !known.has(hash))
    const fresh = missing.length > 0 ? yield* read(missing) : undefined
    const [byHash, byPath] = [new Map<string, A>(), new Map<string, A>()]
    for (const [path, hash] of files) {
      const value = known.get(hash) ?? fresh?.get(hash)
      if (value === undefined) continue
      byHash.set(hash, value)
      byPath.set(path, value)
    }
    kept = byHash
    return byPath
  })
  return (files: Snapshot["files"]) => last([files], gather(files))
}

type Access = Pick<Snapshot, "open" | "text" | "encoding" | "outline" | "outlines" | "imports" | "findText">

/** A snapshot's ways to its files. What they keep between snapshots is keyed by content, so it cannot go stale. */
export function makeOpener(store: IndexStore["Service"]): (known: Known, files: Snapshot["files"]) => Access {
  const keptOutlines = new Recent<Outline>(KEPT_SPANS, (outline) => outline.spans.length + 1)
  const keptFiles = new Recent<SourceFile>(KEPT_CHARACTERS, (file) =>
    file.items.reduce((sum, item) => sum + item.text.length + 100, 100),
  )

  const outlinesByHash = Effect.fnUntraced(function* (hashes: Iterable<string>) {
    const found = new Map<string, Outline>()
    const missing: Array<string> = []
    for (const hash of hashes) {
      const outline = keptOutlines.get(hash)
      if (outline) found.set(hash, outline)
      else missing.push(hash)
    }
    for (const [hash, outline] of missing.length > 0 ? yield* store.outlines(missing) : []) {
      keptOutlines.set(hash, outline)
      found.set(hash, outline)
    }
    return found
  })

  const itemsOf = Effect.fnUntraced(function* (file: MaskedFile) {
    // The file itself is at hand, so an index that fails costs only a parse.
    const indexed = yield* Effect.orElseSucceed(outlinesByHash([file.hash]), () => undefined)
    const outline = indexed?.get(file.hash)
    return (outline && cut(file, outline)) ?? cut(file, yield* Effect.promise(() => outlineOf(file)))
  })

  /** Of the files that were opened, since those that are only read by name have no record. */
  const encodings = new Map<string, string>()
  const importsOf = perFile(store.imports)
  const itemHashesOf = perFile(store.itemHashes)
  const lastImports = lastAnswer<ReadonlyMap<string, ReadonlyArray<Import>>>()

  return ({ root, masking, records }, files) => {
    const read = (path: string) => {
      const file = files.has(path) ? readMasked(root, path, masking, records.get(path)) : undefined
      if (!file || "skipped" in file) return undefined
      if (file.encoding) encodings.set(path, file.encoding)
      else encodings.delete(path)
      return file
    }

    const open = Effect.fnUntraced(function* (path: string): Effect.fn.Return<SourceFile | undefined, SoleraError> {
      const kept = keptFiles.get(`${files.get(path)} ${path}`)
      if (kept) return kept
      const masked = read(path)
      const file = masked && (keptFiles.get(`${masked.hash} ${path}`) ?? (yield* itemsOf(masked)))
      if (file) keptFiles.set(`${file.hash} ${path}`, file)
      return file
    })

    const outlines = Effect.fnUntraced(function* (paths: Iterable<string>) {
      const wanted = [...paths].filter((path) => files.has(path))
      const byHash = yield* outlinesByHash(wanted.flatMap((path) => files.get(path) ?? []))
      const found = new Map<string, Outline>()
      for (const path of wanted) {
        const outline = byHash.get(files.get(path) ?? "")
        if (outline) found.set(path, outline)
      }
      return found
    })

    const findText = Effect.fnUntraced(function* (hash: string, since: number) {
      const isRecent = (path: string) => (records.get(path)?.changedAt ?? 0) >= since
      const among = since > 0 ? new Map([...files].filter(([path]) => isRecent(path))) : files
      const start = hash.slice(0, ITEM_HASH_LENGTH)
      const found: Array<Item.ItemRef> = []
      for (const [path, hashes] of yield* itemHashesOf(among))
        for (const item of (hashes.includes(start) ? (yield* open(path))?.items : undefined) ?? [])
          if (item.hash === hash) found.push({ path, name: item.name })
      return found
    })

    return {
      open,
      text: (path) => Effect.sync(() => read(path)?.text),
      encoding(path) {
        const record = records.get(path)
        return (record?.hash === files.get(path) ? record?.encoding : encodings.get(path)) ?? undefined
      },
      outline: (path) => Effect.map(outlines([path]), (found) => found.get(path)),
      outlines,
      imports: lastImports(
        [files],
        Effect.map(importsOf(files), (all) => new Map([...all].filter(([, imports]) => imports.length > 0))),
      ),
      findText,
    }
  }
}
