// The one door by which a dependency's text enters. It is decoded, masked and cut as a repository's file is.
import { lstatSync } from "node:fs"
import { join } from "node:path"
import { type Masking, SoleraError } from "@solera/core"
import type { Outline, Snapshot, SourceFile, Span, Stamp } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { LRUCache } from "lru-cache"
import { parseFile } from "../host/content.ts"
import { cut } from "../host/views.ts"
import { type MaskedFile, readMasked } from "../tree/reading.ts"
import { fits, look } from "../tree/stamp.ts"
import { isOwnFile } from "./contents.ts"
import type { Ecosystem, Package } from "./Ecosystem.ts"
import { makeHiding } from "./hiding.ts"
import type { Installed } from "./packages.ts"

const CACHED_CHARACTERS = 4e6
/** Raise it whenever the same text would get another outline here. */
const VERSION = 1

/** A long doc comment is an item of its own in a repository. Here it is what the reader came for. */
function withDocComments({ spans, ...outline }: Outline): Outline {
  const joined: Array<Span> = []
  for (const span of spans) {
    const last = joined.at(-1)
    const isItsComment = last?.role === "comment" && last.symbol === span.symbol
    if (isItsComment) joined[joined.length - 1] = { ...span, lines: [last.lines[0], span.lines[1]] }
    else joined.push(span)
  }
  return { ...outline, spans: joined }
}

/** What outlives a turn, so that a file which the agent holds costs one `lstat` on the next. */
export type FileCache = LRUCache<string, { readonly stamp: Stamp | null; readonly file: SourceFile }>

export const makeFileCache = (): FileCache =>
  new LRUCache({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: ({ file }) => file.items.reduce((sum, { text }) => sum + text.length + 100, 100),
  })

export type Files = ReturnType<typeof filesOf>

export function filesOf(snapshot: Snapshot, masking: Masking, cache: FileCache) {
  const hiderAt = makeHiding(snapshot)
  const { recall, keep } = snapshot.index.words

  const hiderOf = ({ installedAt, folder }: Package, file: string): string | undefined =>
    hiderAt(join(installedAt, file)) ?? hiderAt(join(folder, file))

  /** The outline of each file that was read is kept, or every hook would load a parser to check what the agent holds. */
  const itemsOf = Effect.fnUntraced(function* (masked: MaskedFile, { forParser }: Ecosystem) {
    const kept = yield* Effect.orElseSucceed(recall(masked.path), () => undefined)
    const mark = `${VERSION} ${masked.hash} `
    if (kept?.startsWith(mark)) return cut(masked, JSON.parse(kept.slice(mark.length)))
    const parsed = yield* Effect.promise(() =>
      parseFile({ path: masked.path, text: forParser?.(masked.text) ?? masked.text }),
    )
    const outline = withDocComments(parsed.outline)
    yield* Effect.ignore(keep(masked.path, mark + JSON.stringify(outline)))
    return cut(masked, outline)
  })

  /** `path` is the name that its items get. */
  const open = Effect.fnUntraced(function* (
    installed: Installed,
    file: string,
    path: string,
  ): Effect.fn.Return<SourceFile, SoleraError> {
    const refuse = (reason: string) =>
      new SoleraError({ code: "usage", message: `${path} ${reason}.`, hint: "Read another file." })
    if (!isOwnFile(installed, file)) return yield* refuse("is no file of that package")
    const hider = hiderOf(installed, file)
    if (hider !== undefined) return yield* refuse(`is hidden by ${hider}`)

    const [absolute, key] = [join(installed.folder, file), [masking.fingerprint, installed.folder, path].join("\0")]
    const [known, stats] = [cache.get(key), look(absolute, lstatSync)]
    if (known && stats && fits(known.stamp, stats)) return known.file
    const read = readMasked(installed.folder, file, masking)
    if (read && "skipped" in read) return yield* refuse(`is left out: ${read.skipped}`)
    const source = read && (yield* itemsOf({ ...read, path }, installed.ecosystem))
    if (read === undefined || source === undefined) return yield* refuse("could not be read")
    cache.set(key, { stamp: read.stamp, file: source })
    return source
  })

  return { open, hiderOf }
}
