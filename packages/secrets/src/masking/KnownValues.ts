import { partsOf } from "./Parts.ts"
import type { Detector } from "./Span.ts"

/** A value that is known to be secret. Its mask reads `[masked:NAME]`. */
export type KnownValue = readonly [name: string, value: string]

export const SHORTEST_VALUE = 4
/** Shorter pieces of base64 turn up by chance. */
const SHORTEST_BASE64 = 6
const NOT_SECRET = /^(?:true|false|null|none)$/i

const hex = (code: number, digits: number): string => code.toString(16).padStart(digits, "0")

/** Inside longer text the value may start at any of three offsets; the edge characters depend on its neighbours. */
const base64Forms = (bytes: Buffer): Array<string> => {
  const inner = [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString("base64")
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  )
  const forms = [bytes.toString("base64"), bytes.toString("base64").replace(/=+$/, ""), ...inner]
  return forms
    .filter((form) => form.length >= SHORTEST_BASE64)
    .flatMap((form) => [form, form.replaceAll("+", "-").replaceAll("/", "_"), encodeURIComponent(form)])
}

/** Encoders differ in the punctuation that they leave alone, in how they write a space, and in letter case. */
const urlForms = (bytes: Buffer): Array<string> =>
  ["", "~", "~/", "*", "~!*'()", "~!*'();/?:@&=+$,#"].flatMap((kept) => {
    const form = bytes
      .toString("latin1")
      .replace(/[^\w.-]/g, (char) => (kept.includes(char) ? char : `%${hex(char.charCodeAt(0), 2).toUpperCase()}`))
    return [form, form.replaceAll("%20", "+"), form.replace(/%../g, (escaped) => escaped.toLowerCase())]
  })

const escapedForms = (value: string): Array<string> => {
  const quoted = (text: string) => JSON.stringify(text).slice(1, -1)
  const json = quoted(value)
  const escaping = (chars: RegExp) => json.replace(chars, (char) => `\\u${hex(char.charCodeAt(0), 4)}`)
  const singleQuoted = json.replaceAll('\\"', '"')
  return [
    ...[json, escaping(/[^ -~]/g), escaping(/[<>&]/g)].flatMap((form) => [form, form.replaceAll("/", "\\/")]),
    quoted(json),
    singleQuoted,
    singleQuoted.replaceAll("'", "\\'"),
    // As a shell quotes it, in a trace and for `%q`.
    value.replaceAll("'", "'\\''"),
    value.replace(/[ !"$&'()*,;<>?[\\\]^`{|}]/g, "\\$&"),
  ]
}

const formsOf = (value: string): Set<string> => {
  if (value.length < SHORTEST_VALUE || NOT_SECRET.test(value)) return new Set()
  const bytes = Buffer.from(value)
  const digits = bytes.toString("hex")
  const encoded = [...base64Forms(bytes), digits, digits.toUpperCase(), ...urlForms(bytes), ...escapedForms(value)]
  const lines = value.split(/\r?\n/).filter((line) => line.length >= 16 && !line.startsWith("-----"))
  return new Set([value, ...lines, ...encoded])
}

const GRAM = 4
const STRIDE = 6
/** A form of this length covers a whole gram at one of the sampled positions. */
const SAMPLED = STRIDE + GRAM - 1
/** From this length, a form is also found when line breaks were put into it, as `base64` and `xxd -p` do. */
const WRAPPED = 16

const gramAt = (text: string, at: number): number => {
  let hash = 0
  for (let index = at; index < at + GRAM; index++) hash = Math.imul(hash + text.charCodeAt(index), 0x9e3779b1)
  return hash >>> 16
}

/** Follows `form` from `offset` to one of its ends. Gives the last position matched in the text, or -1. */
const follow = (text: string, start: number, form: string, offset: number, step: 1 | -1): number => {
  let at = start
  for (let index = offset; index >= 0 && index < form.length; index += step, at += step) {
    for (let skipped = 0; text[at] !== form[index]; skipped++, at += step)
      if (skipped === 2 || form.length < WRAPPED || (text[at] !== "\n" && text[at] !== "\r")) return -1
  }
  return at - step
}

/** Finds each of these texts, in one pass however many there are. */
export const formFinder = (forms: Iterable<KnownValue>): Detector => {
  const short: Array<{ form: string; kind: string }> = []
  const grams = new Map<number, Array<{ form: string; kind: string; offset: number }>>()
  for (const [kind, form] of forms) {
    if (form.length < SAMPLED) short.push({ form, kind })
    // Grams from the head are enough: a line break there still leaves a sampled one whole.
    else
      for (let offset = 0; offset + GRAM <= Math.min(form.length, 2 * WRAPPED); offset++) {
        const gram = gramAt(form, offset)
        grams.set(gram, [...(grams.get(gram) ?? []), { form, kind, offset }])
      }
  }
  const present = new Uint8Array(1 << 16)
  for (const gram of grams.keys()) present[gram] = 1

  return (text, found) => {
    for (const { form, kind } of short)
      for (let from = text.indexOf(form); from !== -1; from = text.indexOf(form, from + 1))
        found.push({ from, to: from + form.length, kind })
    if (grams.size === 0) return
    for (let at = 0; at + GRAM <= text.length; at += STRIDE) {
      const gram = gramAt(text, at)
      if (present[gram] === 0) continue
      for (const { form, kind, offset } of grams.get(gram) ?? []) {
        const from = text[at] === form[offset] ? follow(text, at, form, offset, -1) : -1
        const last = from === -1 ? -1 : follow(text, at, form, offset, 1)
        if (last !== -1) found.push({ from, to: last + 1, kind })
      }
    }
  }
}

/** Finds the values, plain or encoded. */
export const knownValueFinder = (values: ReadonlyArray<KnownValue>): Detector =>
  formFinder(
    values.flatMap(([name, value]) =>
      [value, ...partsOf(value)].flatMap((part) => Array.from(formsOf(part), (form): KnownValue => [name, form])),
    ),
  )
