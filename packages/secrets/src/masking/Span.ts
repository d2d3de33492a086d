import type { Masked } from "@solera/core"

/** A secret's place in a text: `from` inclusive, `to` exclusive. */
export interface SecretSpan {
  readonly from: number
  readonly to: number
  readonly kind: string
}

/** Adds the secrets of one family to `found`, in any order and in time linear in the text. */
export type Detector = (text: string, found: Array<SecretSpan>) => void

/** Sorts spans and joins those that overlap. Of two that start together, the one found first names the kind. */
const join = (spans: ReadonlyArray<SecretSpan>): Array<SecretSpan> => {
  const joined: Array<SecretSpan> = []
  for (const span of spans.toSorted((a, b) => a.from - b.from)) {
    const last = joined.at(-1)
    if (last === undefined || span.from >= last.to) joined.push(span)
    else if (span.to > last.to) joined[joined.length - 1] = { ...last, to: span.to }
  }
  return joined
}

export const find = (text: string, finders: ReadonlyArray<Detector>): Array<SecretSpan> => {
  const found: Array<SecretSpan> = []
  for (const finder of finders) finder(text, found)
  return join(found)
}

/** Replaces spans from `find`. One that crosses lines becomes a mask on each, so that line numbers hold. */
export const cover = (text: string, spans: ReadonlyArray<SecretSpan>): Masked => {
  if (spans.length === 0) return { text, masks: [] }
  const masks: Array<{ line: number; kind: string }> = []
  let line = 1
  let lineEnd = text.indexOf("\n")
  let copied = 0
  let covered = ""
  for (const { from, to, kind } of spans) {
    covered += text.slice(copied, from)
    covered += text.slice(from, to).replace(/[^\r\n]+/g, (_, offset: number) => {
      for (; lineEnd !== -1 && lineEnd < from + offset; line++) lineEnd = text.indexOf("\n", lineEnd + 1)
      masks.push({ line, kind })
      return `[masked:${kind}]`
    })
    copied = to
  }
  return { text: covered + text.slice(copied), masks }
}
