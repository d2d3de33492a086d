import { type Tokens, wordsOf } from "./Tokens.ts"

/** A type as it is written. Besides names there are `|` for a union, `[]`, `()` for a tuple and `=>` for a function. */
export interface Annotation {
  /** Empty for one that is not understood. */
  readonly name: string
  readonly args: ReadonlyArray<Annotation>
  readonly start: number
  /** The token after it. */
  readonly end: number
}

const PREFIXES = wordsOf(
  "* & && ? | ... mut const final readonly dyn impl some inout struct class enum out ref extends",
)
const NOTHING = wordsOf("None null undefined void never")

const listAt = (tokens: Tokens, open: number): Array<Annotation> =>
  tokens.entries(open).map((at) => annotationAt(tokens, at))

/** Go's results may have names, as in `(n, m int, err error)`. */
function resultsAt(tokens: Tokens, open: number): Array<Annotation> {
  const entries = tokens.entries(open)
  const isNamed = (at: number): boolean =>
    tokens.isName(at) && !/^[.,)]$|^(?:map|chan|func)$/.test(tokens.text(at + 1)) && !tokens.touches(at + 1)
  const typed = entries.filter(isNamed)
  return entries.map((at) => annotationAt(tokens, typed.length > 0 ? (typed.find((it) => it >= at) ?? at) + 1 : at))
}

function bracketed(tokens: Tokens, start: number): Annotation {
  const [open, end] = [tokens.text(start), tokens.after(start)]
  const { annotation } = tokens.dialect
  const around = (name: string, inner: Annotation): Annotation => ({ name, args: [inner], start, end: inner.end })
  if (open === "[" && annotation === "after") return around("[]", annotationAt(tokens, end))
  if (open === "(" && /^[=-]>$/.test(tokens.text(end)) && tokens.text(start - 2) !== ")")
    return around("=>", annotationAt(tokens, end + 1))
  if (open === "{") return { name: "", args: [], start, end }
  const args = annotation === "after" ? resultsAt(tokens, start) : listAt(tokens, start)
  const [only] = args
  if (only && args.length === 1 && open === "(") return { ...only, start, end }
  return { name: open === "[" && args.length === 1 ? "[]" : "()", args, start, end }
}

function named(tokens: Tokens, start: number): Annotation {
  const word = tokens.text(start)
  if (tokens.dialect.annotation === "after" && /^(?:map|chan|func|struct|interface)$/.test(word)) {
    const next = word === "chan" ? start + 1 : tokens.after(start + 1)
    const isOver = /^(?:struct|interface)$/.test(word) || tokens.opensLine(next) || /^[,){]$/.test(tokens.text(next))
    if (isOver) return { name: "", args: [], start, end: next }
    const inner = annotationAt(tokens, next)
    return { name: word === "func" ? "=>" : "[]", args: [inner], start, end: inner.end }
  }
  let [name, end] = [word, start + 1]
  for (; tokens.text(end) === "." && tokens.isName(end + 1); end += 2) name += `.${tokens.text(end + 1)}`
  const isSquare = tokens.dialect.hasSquareGenerics === true
  const close = tokens.text(end) !== (isSquare ? "[" : "<") ? -1 : isSquare ? tokens.partner(end) : tokens.angle(end)
  return close < 0 ? { name, args: [], start, end } : { name, args: listAt(tokens, end), start, end: close + 1 }
}

function single(tokens: Tokens, from: number): Annotation {
  let start = from
  const isPrefix = (at: number) =>
    PREFIXES.has(tokens.text(at)) && !(tokens.text(at) === "struct" && tokens.text(at + 1) === "{")
  while (isPrefix(start) || (tokens.text(start) === "." && tokens.isName(start + 1))) start++
  let type: Annotation =
    tokens.partner(start) > start
      ? bracketed(tokens, start)
      : tokens.isName(start)
        ? named(tokens, start)
        : tokens.text(start) === '"'
          ? {
              name: (tokens.dialect.assignsToDeclare && tokens.quoted(start)) || "string",
              args: [],
              start,
              end: start + 1,
            }
          : { name: "", args: [], start, end: start }
  for (let end = type.end; end > start && !tokens.opensLine(end); end = type.end) {
    const text = tokens.text(end)
    if (text === "[")
      type = { name: tokens.text(end + 1) === "]" ? "[]" : "", args: [type], start, end: tokens.after(end) }
    else if (text === "...") type = { name: "[]", args: [type], start, end: end + 1 }
    else if (/^[?!]$/.test(text) || (tokens.dialect.annotation === "before" && /^(?:[*&]|&&|const)$/.test(text)))
      type = { ...type, end: end + 1 }
    else break
  }
  return tokens.text(from) === "..." ? { name: "[]", args: [type], start: from, end: type.end } : type
}

/** The type that begins at a token. */
export function annotationAt(tokens: Tokens, start: number): Annotation {
  const parts = [single(tokens, start)]
  const end = () => parts.at(-1)?.end ?? start
  const isJoined = (at: number) => /^[|&]$/.test(tokens.text(at)) && tokens.dialect.isDynamic
  while (isJoined(end())) parts.push(single(tokens, end() + 1))
  const args = parts.filter(({ name }) => !NOTHING.has(name))
  const [only] = args
  return only && args.length === 1 ? { ...only, end: end() } : { name: "|", args, start, end: end() }
}

/** The type that ends just before a token, as in `List<Cart> carts`. */
export function annotationBefore(tokens: Tokens, end: number): Annotation | undefined {
  let start = end - 1
  for (let steps = 0; steps < 20; steps++) {
    const text = tokens.text(start)
    if (text === "]" || text === ">") start = (text === "]" ? tokens.partner(start) : tokens.angle(start)) - 1
    else if (/^(?:[*&?]|&&|\.\.\.|const)$/.test(text)) start--
    else if (/^[.|]$/.test(tokens.text(start - 1)) && tokens.isName(start - 2)) start -= 2
    else break
  }
  const type = tokens.isName(start) ? annotationAt(tokens, start) : undefined
  return type?.end === end ? type : undefined
}
