// A snapshot's ways to its files. What they keep between snapshots is keyed by content, so it cannot go stale.
import type { SoleraError } from "@solera/core"
import type {
  ContentPart,
  Import,
  IndexStore,
  IndexView,
  Item,
  Outline,
  Snapshot,
  SourceFile,
} from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { LRUCache } from "lru-cache"
import { isManifest } from "../outline/index.ts"
import { symbolsFrom } from "../outline/symbols.ts"
import { hashOf, type MaskedFile, readMasked } from "../tree/reading.ts"
import type { Records } from "../tree/survey.ts"
import { itemTexts, parseFile, shortHash } from "./content.ts"

/** In characters, as stored. A value in memory takes about three times as many bytes. */
const CACHE_SIZES = { outline: 6e6, symbols: 3e6, imports: 2e6, itemHashes: 16e6, files: 6e6 }

export function cut(
  { path, hash, text }: Pick<MaskedFile, "path" | "hash" | "text">,
  outline: Outline,
): SourceFile | undefined {
  const texts = itemTexts(text, outline)
  if (!texts) return undefined
  const kind = isManifest(path) ? "manifest" : "source"
  const items = outline.spans.map(({ name, symbol, lines }, at): Item.Item => {
    const text = texts[at] ?? ""
    return { path, name, kind, lines, symbol, text, hash: hashOf(text) }
  })
  return { path, hash, outline, items }
}

/** Reads one part of the index for some of these files, by path. */
function cachedPart<A extends {}>(
  store: IndexStore["Service"],
  share: number,
  part: ContentPart,
  parse: (text: string) => A,
) {
  const cache = new LRUCache<string, A>({ maxSize: Math.ceil(CACHE_SIZES[part] * share) })
  return Effect.fnUntraced(function* (files: Snapshot["files"], paths: Iterable<string>) {
    const wanted = Array.from(paths, (path) => {
      const hash = files.get(path)
      return { path, hash: hash ?? "", value: hash === undefined ? null : cache.get(hash) }
    })
    const missing = wanted.flatMap(({ hash, value }) => (value === undefined ? hash : []))
    const sized = (text: string) => ({ value: parse(text), size: text.length + 100 })
    const read = missing.length > 0 ? yield* store.read(part, missing, sized) : undefined
    for (const [hash, { value, size }] of read ?? []) cache.set(hash, value, { size })
    const found = new Map<string, A>()
    for (const { path, hash, value = read?.get(hash)?.value } of wanted)
      if (value !== undefined && value !== null) found.set(path, value)
    return found
  })
}

const parse: IndexView["parse"] = (path, text) =>
  Effect.promise(async () => {
    const { outline, symbols } = await parseFile({ path, text })
    return { items: cut({ path, text, hash: "" }, outline)?.items ?? [], symbols: symbolsFrom(symbols) }
  })

type StoredParts = Pick<IndexView, "outline" | "outlines" | "symbols" | "imports" | "words" | "parse">

/** What needs no file on disk. */
export function makeStoredParts(store: IndexStore["Service"], share = 1): (files: Snapshot["files"]) => StoredParts {
  const outlines = cachedPart<Outline>(store, share, "outline", JSON.parse)
  const symbols = cachedPart(store, share, "symbols", (text) => symbolsFrom(JSON.parse(text)))
  const imports = cachedPart<ReadonlyArray<Import>>(store, share, "imports", JSON.parse)
  return (files) => ({
    outline: (path) => Effect.map(outlines(files, [path]), (found) => found.get(path)),
    outlines: (paths) => outlines(files, paths),
    symbols: (paths) => symbols(files, paths),
    imports: (paths) => imports(files, paths),
    words: store.words,
    parse,
  })
}

type Views = Pick<Snapshot, "open" | "text" | "index">

export function makeViews(
  store: IndexStore["Service"],
  share: number,
): (records: Records, files: Snapshot["files"], parsed: number) => Views {
  const partsOf = makeStoredParts(store, share)
  const itemHashes = cachedPart(store, share, "itemHashes", String)
  const opened = new LRUCache<string, SourceFile>({
    maxSize: Math.ceil(CACHE_SIZES.files * share),
    sizeCalculation: ({ items }) => items.reduce((sum, item) => sum + item.text.length + 100, 100),
  })
  /** Of the files that were opened, since those that are only read by name have no record. */
  const encodings = new Map<string, string>()

  const itemsOf = Effect.fnUntraced(function* (file: MaskedFile) {
    // The file itself is at hand, so an index that fails costs only a parse.
    const indexed = partsOf(new Map([[file.path, file.hash]])).outline(file.path)
    const outline = yield* Effect.orElseSucceed(indexed, () => undefined)
    return (outline && cut(file, outline)) ?? cut(file, (yield* Effect.promise(() => parseFile(file))).outline)
  })

  return ({ root, masking, byPath }, files, parsed) => {
    const read = (path: string) => {
      const file = files.has(path) ? readMasked(root, path, masking, byPath.get(path)) : undefined
      if (!file || "skipped" in file) return undefined
      if (file.encoding) encodings.set(path, file.encoding)
      else encodings.delete(path)
      return file
    }

    const open = Effect.fnUntraced(function* (path: string): Effect.fn.Return<SourceFile | undefined, SoleraError> {
      const kept = opened.get(`${files.get(path)} ${path}`)
      if (kept) return kept
      const masked = read(path)
      const file = masked && (opened.get(`${masked.hash} ${path}`) ?? (yield* itemsOf(masked)))
      if (file) opened.set(`${file.hash} ${path}`, file)
      return file
    })

    const findText = Effect.fnUntraced(function* (hash: string, since: number) {
      const among = [...files.keys()].filter((path) => (byPath.get(path)?.changedAt ?? 0) >= since)
      const found: Array<Item.ItemRef> = []
      for (const [path, hashes] of yield* itemHashes(files, among))
        for (const item of (hashes.includes(shortHash(hash)) ? (yield* open(path))?.items : undefined) ?? [])
          if (item.hash === hash) found.push({ path, name: item.name })
      return found
    })

    const encoding = (path: string) => {
      const record = byPath.get(path)
      return (record?.hash === files.get(path) ? record?.encoding : encodings.get(path)) ?? undefined
    }

    return {
      open,
      text: (path) => Effect.sync(() => read(path)?.text),
      index: { ...partsOf(files), parsed, findText, encoding },
    }
  }
}
