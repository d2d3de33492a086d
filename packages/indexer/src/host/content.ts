import { createContext, Script } from "node:vm"
import type { Content, Outline } from "@solera/core/internal"
import { wordsOf } from "../basics/words.ts"
import { languageIn, outliner, type Parsed, windows } from "../outline/index.ts"
import { MOST_PARSE_MILLISECONDS } from "../tree/limits.ts"
import { hashOf, type MaskedFile } from "../tree/reading.ts"

export type Job = Pick<MaskedFile, "path" | "text" | "hash"> & Partial<Pick<MaskedFile, "language">>

const MOST_TURNS = 3

let timed: { readonly script: Script; readonly context: { work?: () => void } } | undefined

/**
 * `node:vm` is the one way to stop synchronous code on its own thread. False when it had to. It goes by the clock, so
 * work that got little of that time, on a busy or sleeping machine, is given another turn.
 */
function withinLimit(work: () => void): boolean {
  timed ??= { script: new Script("work()"), context: createContext({}) }
  timed.context.work = work
  const before = process.threadCpuUsage()
  for (let turn = 0; turn < MOST_TURNS; turn++)
    try {
      timed.script.runInContext(timed.context, { timeout: MOST_PARSE_MILLISECONDS })
      return true
    } catch {
      if (process.threadCpuUsage(before).user / 1000 > MOST_PARSE_MILLISECONDS / 2) break
    }
  return false
}

/** A text that takes too long to parse is cut into windows. Files share a timer, since each timer starts a thread. */
async function outlined(files: ReadonlyArray<Job>): Promise<ReadonlyArray<Job & Parsed>> {
  const waiting = await Promise.all(
    files.map(async (file) => ({
      file,
      parse: await outliner(file.path, file.language ?? languageIn(file.path, file.text)),
      // Parsers take a final newline for the end of a line, so a blank last line needs one of its own.
      whole: file.text.endsWith("\n") ? `${file.text}\n` : file.text,
    })),
  )
  const done: Array<Job & Parsed> = []
  const work = () => {
    for (const { file, parse, whole } of waiting.slice(done.length)) done.push({ ...file, ...parse(whole) })
  }
  for (let before = 0; !withinLimit(work); before = done.length) {
    const stopped = waiting[done.length]
    // A parser clears its state at the end of a text, which one that was stopped never reached.
    stopped?.parse("")
    if (stopped && done.length === before) done.push({ ...stopped.file, ...windows(stopped.file.path, stopped.whole) })
  }
  return done
}

export const parseFile = async (file: Omit<Job, "hash">): Promise<Parsed> =>
  (await outlined([{ ...file, hash: "" }]))[0] ?? windows(file.path, "")

/** The text of each span, or undefined when the outline does not tile this text. */
export function itemTexts(text: string, { spans }: Outline): ReadonlyArray<string> | undefined {
  const texts: Array<string> = []
  let line = 1
  let at = 0
  for (const { lines } of spans) {
    if (lines[0] !== line) return undefined
    const start = at
    for (; line <= lines[1]; line++) {
      if (at > text.length) return undefined
      at = text.indexOf("\n", at) + 1 || text.length + 1
    }
    texts.push(text.slice(start, at - 1))
  }
  return at > text.length || text === "" ? texts : undefined
}

/** Enough of an item's hash to find candidates, which are then opened. */
export const shortHash = (hash: string): string => hash.slice(0, 8)

/** All that the index keeps of these files. It runs in a worker as well as on the main thread. */
export const contentsOf = async (files: ReadonlyArray<Job>): Promise<ReadonlyArray<Content>> =>
  (await outlined(files)).map(({ hash, text, outline, symbols }) => ({
    hash,
    size: text.length,
    outline: JSON.stringify(outline),
    symbols: JSON.stringify(symbols),
    imports: JSON.stringify(outline.imports),
    itemHashes: (itemTexts(text, outline) ?? []).map((item) => shortHash(hashOf(item))).join(""),
    words: wordsOf(text, outline),
  }))
