// A file's encoding is a guess, and a wrong guess turns a known value's bytes into other characters.
import { misreadings } from "@solera/text/internal/decoding"
import { formFinder, type KnownValue, SHORTEST_VALUE } from "./KnownValues.ts"
import { partsOf } from "./Parts.ts"
import type { Detector, SecretSpan } from "./Span.ts"

const BEYOND_ASCII = /[^\0-\x7f]/
/** From this many bytes, a value without its first one still differs from ordinary text. */
const SHORTEST_HEADLESS = 8

/** A last byte that is no character alone may make one with the byte after the value. */
const formsOf = (value: string, from: number): Array<string> =>
  (BEYOND_ASCII.test(value) ? [...misreadings(value, from)] : from > 0 ? [value.slice(from)] : [])
    .map((form) => form.replace(/\uFFFD$/, ""))
    .filter((form) => form.length >= Math.min(SHORTEST_VALUE, value.length - 1) && /[^\uFFFD]/.test(form))

function make(values: ReadonlyArray<KnownValue>): Detector {
  const parts = values.flatMap(([name, value]) =>
    [value, ...partsOf(value)].filter((part) => part.length >= SHORTEST_VALUE).map((part): KnownValue => [name, part]),
  )
  const finderOf = (those: ReadonlyArray<KnownValue>, from: number) =>
    formFinder(those.flatMap(([name, part]) => formsOf(part, from).map((form): KnownValue => [name, form])))
  const whole = finderOf(parts, 0)
  // In a two-byte encoding, a byte before the value can join its first one into a character.
  const headless = finderOf(
    parts.filter(([, part]) => Buffer.byteLength(part) >= SHORTEST_HEADLESS),
    1,
  )
  return (text, found) => {
    whole(text, found)
    const tails: Array<SecretSpan> = []
    headless(text, tails)
    for (const tail of tails) {
      const [before = ""] = /[^\0-\x7f]$/u.exec(text.slice(Math.max(0, tail.from - 2), tail.from)) ?? []
      if (before !== "") found.push({ ...tail, from: tail.from - before.length })
    }
  }
}

/** Finds the values in a text that was read in another encoding than it was saved in. */
export function misreadFinder(values: ReadonlyArray<KnownValue>): Detector {
  // The encodings' tables are slow to load, and no ASCII text was misread.
  let finder: Detector | undefined
  return (text, found) => {
    if (values.length === 0 || !BEYOND_ASCII.test(text)) return
    finder ??= make(values)
    finder(text, found)
  }
}

/** All that a value may be, when the encoding of its own file was a guess. */
export const readingsOf = ([name, value]: KnownValue): ReadonlyArray<KnownValue> =>
  (BEYOND_ASCII.test(value)
    ? [...misreadings(value)].filter((form) => form === value || !form.includes("\uFFFD"))
    : [value]
  ).map((form) => [name, form])
