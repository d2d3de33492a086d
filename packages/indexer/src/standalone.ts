// The indexer's answers that need no index and no other service. Nothing here writes a file.
import { join } from "node:path"
import type { Import, Skipped, SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import { Git } from "./git/Git.ts"
import { layerGit } from "./git/layers.ts"
import { itemTexts, parseFile } from "./host/content.ts"
import { MOST_FILE_BYTES } from "./tree/limits.ts"
import { makeLister } from "./tree/listing.ts"
import { locate } from "./tree/place.ts"
import { readText } from "./tree/reading.ts"
import { makeRepositories } from "./tree/repository.ts"
import { skippedByText } from "./tree/skipping.ts"
import { byPath } from "./tree/survey.ts"

/** An exact run of lines: a declaration, a class member, a section, a key, or a window of other text. */
export interface Item {
  /** Unique within the text, and the same after an edit elsewhere in it. */
  readonly name: string
  /** The name that a person would call it by, such as `Cart.total`. The parts of a large declaration share it. */
  readonly symbol: string | undefined
  /** First and last line, 1-based and inclusive. */
  readonly lines: readonly [number, number]
  /** Those lines, joined by `\n`. */
  readonly text: string
}

export interface Cut {
  readonly language: string
  /** In line order. Every line lies in exactly one. */
  readonly items: ReadonlyArray<Item>
  readonly imports: ReadonlyArray<Import>
}

/**
 * Cuts a text into items, as the language of `path` asks. The file need not exist, and the text is not masked. It
 * never fails: what cannot be parsed is cut into windows.
 */
export const cut = (path: string, text: string): Effect.Effect<Cut> =>
  Effect.promise(async () => {
    const plain = text
      .replace(/^\uFEFF/, "")
      .replaceAll("\r\n", "\n")
      .replace(/\n$/, "")
    const { outline } = await parseFile({ path: path.replaceAll("\\", "/"), text: plain })
    const texts = itemTexts(plain, outline)
    const items = outline.spans.map(({ name, symbol, lines }, at) => ({ name, symbol, lines, text: texts?.[at] ?? "" }))
    return { language: outline.language, items, imports: outline.imports }
  })

export interface Files {
  readonly root: string
  /** Relative to the root, with `/`, and sorted. */
  readonly paths: ReadonlyArray<string>
  /** What is not ignored, and still left out. */
  readonly skipped: ReadonlyArray<Skipped>
}

/** The files that Solera would serve, of the repository around `folder`, or of the folder itself if it is in none. */
export const listFiles = (folder: string): Effect.Effect<Files, SoleraError> =>
  Effect.gen(function* () {
    const { root, checkout } = yield* locate(folder)
    const listing = yield* makeLister(root, checkout, makeRepositories(yield* Git))
    const paths: Array<string> = []
    const skipped = [...listing.skipped]
    for (const { path } of listing.files) {
      const read = readText(join(root, path), MOST_FILE_BYTES)
      if (read === undefined) continue
      const reason = "skipped" in read ? read.skipped : skippedByText(path, read.text)
      if (reason === undefined) paths.push(path)
      else skipped.push({ path, reason })
    }
    return { root, paths, skipped: skipped.sort(byPath) }
  }).pipe(Effect.provide(layerGit))
