// What an embedder is given of a repository.
import type { Documents, Snapshot, Span } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import type { Purpose } from "../basics/purpose.ts"
import { MEANING } from "./constants.ts"
import type { Corpus, File } from "./corpus.ts"

/** Raise it when the texts below change. */
const VERSION = 1

const IN_ORDER: ReadonlyArray<Purpose> = ["source", "doc", "test", "example", "config", "generated"]
/** What a slow embedder has time for. */
const SUMMARISED: ReadonlySet<Purpose> = new Set(["source", "doc", "test", "example"])
const ITEMISED: ReadonlyArray<Purpose> = ["source", "doc"]

const HUMP = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g
const WORD = /[a-z\u00c0-\u1fff\u3040-\ud7ff]{2,30}/g
const MOST_CHARACTERS = 4000

/** Code as a model of prose can read it, in few tokens: its first distinct words, with identifiers split. */
function plainWords(text: string, most: number): string {
  const words = text.slice(0, MOST_CHARACTERS).replace(HUMP, " ").toLowerCase().match(WORD)
  return [...new Set(words)].slice(0, most).join(" ")
}

/** The end of its path, and the names that it declares: of functions, headings or tests. */
function summaryOf({ path }: File, spans: ReadonlyArray<Span>): string {
  const place = path
    .split("/")
    .slice(-3)
    .join(" ")
    .replace(/\.\w+$/, "")
  const names = spans.map(({ symbol }) => symbol ?? "").join(" ")
  return `${plainWords(place, MEANING.words.path)}: ${plainWords(names, MEANING.words.summary)}`
}

function shortened({ name, purpose }: File, { symbol = "" }: Span, text: string): string {
  const body =
    purpose === "doc"
      ? text
          .slice(0, MOST_CHARACTERS)
          .split(/\s+/, MEANING.words.item)
          .join(" ")
          .slice(0, 8 * MEANING.words.item)
      : plainWords(`${symbol} ${text}`, MEANING.words.item)
  return `${plainWords(name, MEANING.words.path)}: ${body}`
}

/** Source, and then documents, as far as all their items are few enough. */
function itemisedIn(byPurpose: ReadonlyMap<Purpose, ReadonlyArray<File>>): ReadonlyArray<Purpose> {
  let items = 0
  return ITEMISED.filter((purpose) => {
    for (const { text } of byPurpose.get(purpose) ?? []) items += text.lengths.length
    return items <= MEANING.mostItems
  })
}

export interface FileDocuments extends Documents {
  readonly files: ReadonlyMap<string, File>
}

/** A file's first text is its summary. Any others follow its items. */
export function fileDocuments(snapshot: Snapshot, corpus: Corpus, slow: boolean): FileDocuments {
  const byPurpose = Map.groupBy(corpus.files, ({ purpose }) => purpose)
  const itemised = new Set(slow ? itemisedIn(byPurpose) : IN_ORDER)
  const files = new Map<string, File>()
  for (const purpose of IN_ORDER.filter((one) => !slow || SUMMARISED.has(one)))
    for (const file of byPurpose.get(purpose) ?? [])
      files.set(`${VERSION} ${Number(itemised.has(purpose))} ${snapshot.files.get(file.path)} ${file.path}`, file)

  const textsIn = Effect.fnUntraced(function* (file: File) {
    if (!itemised.has(file.purpose)) {
      const outline = yield* snapshot.index.outline(file.path)
      return outline && [summaryOf(file, outline.spans)]
    }
    const opened = yield* snapshot.open(file.path)
    if (opened === undefined || opened.hash !== snapshot.files.get(file.path)) return undefined
    const { outline, items } = opened
    const summary = summaryOf(file, outline.spans)
    const textOf = (span: Span, at: number, text = items[at]?.text ?? "") =>
      !slow ? text : span.role === "imports" ? summary : shortened(file, span, text)
    return [summary, ...outline.spans.map((span, at) => textOf(span, at))]
  })

  const textsOf: Documents["textsOf"] = Effect.fnUntraced(function* (keys) {
    const found = new Map<string, ReadonlyArray<string>>()
    for (const key of keys) {
      const file = files.get(key)
      const texts = file && (yield* textsIn(file))
      if (texts) found.set(key, texts)
    }
    return found
  })
  return { collection: "files", keys: [...files.keys()], textsOf, files }
}
