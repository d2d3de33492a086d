import type { Outline, Span, Words } from "@solera/core/internal"
import { definitionTerm, memberTerm, ownNameOf, STOP_WORDS, split, symbolTerm, termsIn } from "./terms.ts"

/** Raise it when `wordsOf` or the word tables or their memos change, so that stored indexes are built again. */
export const VERSION = 5

/** Higher counts hardly change a score, and each distinct one is a token of its own in the index. */
const MOST_COUNTED = 30
const MOST_REMEMBERED = 100_000
const LINE_END = 10

// Every byte of a repository passes through here. So runs are found by hand and known by their hash, which makes no
// string for each word, and terms are counted on shared objects, which spares a lookup for each.

/** A term, and its count in the text being read. */
interface Counter {
  readonly term: string
  readonly once: string
  /** 0 for a word that takes no part in pairs. */
  readonly hash: number
  count: number
}

interface Run {
  readonly text: string
  /** Its words first, then its wholes. */
  readonly counters: ReadonlyArray<Counter>
  readonly words: number
}

const counters = new Map<string, Counter>()
const runs = new Map<number, Run>()

/** The same characters as `RUN`. */
const IN_RUN = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))))
const isInRun = (code: number): boolean => code > 127 || IN_RUN[code] === 1

/** Hashes stay under 2^30, which V8 holds without boxing. */
const mix = (hash: number, value: number): number => Math.imul(hash ^ value, 0x01000193) & 0x3fffffff
const pairOf = (first: number, second: number): number => (Math.imul(first, 0x9e3779b1) + second) & 0x3fffffff || 1

function counterOf(term: string): Counter {
  const known = counters.get(term)
  if (known) return known
  let hash = 1
  for (let at = 0; at < term.length; at++) hash = mix(hash, term.charCodeAt(at))
  const counter = { term, once: `${term}.1`, hash: STOP_WORDS.has(term) ? 0 : hash || 1, count: 0 }
  counters.set(term, counter)
  return counter
}

function runAt(text: string, start: number, end: number, hash: number): Run {
  const known = runs.get(hash)
  if (known?.text.length === end - start && text.startsWith(known.text, start)) return known
  // A slice would keep its whole file alive.
  const own = structuredClone(text.slice(start, end))
  const { words, wholes } = split(own)
  const run = { text: own, counters: [...words, ...wholes].map(counterOf), words: words.length }
  runs.set(hash, run)
  return run
}

/** Catches nearly every repeated pair, at a fraction of the cost of a set. */
const lastPairs = new Int32Array(2048)

/** Adds the pairs of this stretch of text to `pairs`. */
function read(text: string, from: number, to: number, pairs: Array<number>) {
  if (runs.size > MOST_REMEMBERED) for (const remembered of [runs, counters]) remembered.clear()
  const seen: Array<Counter> = []
  lastPairs.fill(0)
  let length = 0
  let before = 0
  for (let at = from; at < to; at++) {
    const start = at
    let hash = 1
    for (; at < to && isInRun(text.charCodeAt(at)); at++) hash = mix(hash, text.charCodeAt(at))
    if (at > start) {
      const run = runAt(text, start, at, hash)
      let words = run.words
      length += words
      for (const counter of run.counters) {
        if (counter.count++ === 0) seen.push(counter)
        if (words-- <= 0 || counter.hash === 0) continue
        const pair = pairOf(before, counter.hash)
        if (before !== 0 && lastPairs[pair >> 19] !== pair) {
          lastPairs[pair >> 19] = pair
          pairs.push(pair)
        }
        before = counter.hash
      }
    }
    if (at < to && text.charCodeAt(at) === LINE_END) before = 0
  }
  const terms = seen.map(({ term, once, count }) => (count === 1 ? once : `${term}.${Math.min(count, MOST_COUNTED)}`))
  for (const counter of seen) counter.count = 0
  return { terms, length }
}

/** The pairs of neighbouring words within the lines of any text, as the index hashes them. */
export function pairsIn(text: string): ReadonlySet<number> {
  const pairs: Array<number> = []
  read(text, 0, text.length, pairs)
  return new Set(pairs)
}

function nameTerms({ symbol = "", defines, members = [] }: Span): Array<string> {
  const terms = new Set([...termsIn(symbol).map(symbolTerm), ...defines.map(definitionTerm)])
  for (const member of members) terms.add(memberTerm(ownNameOf(member)))
  terms.delete(definitionTerm(""))
  return Array.from(terms, (term) => `${term}.1`)
}

/** What the index stores of a masked text, whose lines are joined by `\n`. */
export function wordsOf(text: string, outline: Outline): Words {
  const spans: Array<string> = []
  const lengths: Array<number> = []
  const pairs: Array<number> = []
  let end = 0
  for (const span of outline.spans) {
    const start = end
    for (let line = span.lines[0]; line <= span.lines[1]; line++) end = text.indexOf("\n", end) + 1 || text.length
    const { terms, length } = read(text, start, end, pairs)
    spans.push(terms.concat(nameTerms(span)).join(" "))
    lengths.push(length)
    pairs.push(0)
  }
  return { spans, lengths, pairs: new Uint32Array(pairs) }
}
