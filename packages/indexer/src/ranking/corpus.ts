import type { IndexedText } from "@solera/core/internal"
import { lazy } from "../basics/memo.ts"
import { type PathFacts, readPath } from "../basics/purpose.ts"

export interface File extends PathFacts {
  /** Its place in any array of one number for each file. */
  readonly at: number
  /** The place of its first span in any array of one number for each span. */
  readonly firstSpan: number
  readonly text: IndexedText
}

/** The files of one snapshot, numbered. All statistics come from here, so texts of other branches count for nothing. */
export interface Corpus {
  readonly files: ReadonlyArray<File>
  readonly byPath: ReadonlyMap<string, File>
  readonly byText: ReadonlyMap<number, ReadonlyArray<File>>
  readonly byName: () => ReadonlyMap<string, ReadonlyArray<File>>
  readonly spans: number
  /** Mean words of a source file and of its spans. */
  readonly fileLength: number
  readonly spanLength: number
}

/** `earlier` lends what it read from its paths. Files that are empty or not indexed yet are left out. */
export function makeCorpus(
  hashes: ReadonlyMap<string, string>,
  texts: ReadonlyMap<string, IndexedText>,
  earlier?: Corpus,
): Corpus {
  const files: Array<File> = []
  const byPath = new Map<string, File>()
  const byText = new Map<number, Array<File>>()
  let spans = 0
  for (const path of [...hashes.keys()].sort()) {
    const text = texts.get(hashes.get(path) ?? "")
    if (!text || text.lengths.length === 0) continue
    const { purpose, name, folder } = earlier?.byPath.get(path) ?? readPath(path)
    const file = { path, purpose, name, folder, at: files.length, firstSpan: spans, text }
    files.push(file)
    byPath.set(path, file)
    const twins = byText.get(text.id)
    if (twins) twins.push(file)
    else byText.set(text.id, [file])
    spans += text.lengths.length
  }
  const source = files.filter((file) => file.purpose === "source")
  const typical = source.length > 0 ? source : files
  const words = typical.reduce((sum, file) => sum + file.text.length, 1)
  const typicalSpans = typical.reduce((sum, file) => sum + file.text.lengths.length, 1)
  const byName = lazy(() => Map.groupBy(files, (file) => file.name))
  return {
    files,
    byPath,
    byText,
    byName,
    spans,
    fileLength: words / (typical.length || 1),
    spanLength: words / typicalSpans,
  }
}
