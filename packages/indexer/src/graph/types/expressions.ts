import { type Annotation, annotationAt } from "./annotations.ts"
import { type Tokens, wordsOf } from "./Tokens.ts"

/** As much of an expression as bears on its type. */
export type Expression =
  | { readonly is: "path"; readonly names: ReadonlyArray<string>; readonly at: number }
  | { readonly is: "member"; readonly of: Expression; readonly name: string }
  | { readonly is: "call"; readonly of: Expression; readonly open: number }
  | { readonly is: "element" | "operated"; readonly of: Expression }
  | { readonly is: "result"; readonly of: Expression; readonly place: number }
  | { readonly is: "typed"; readonly type: Annotation; readonly isExact?: boolean }
  | { readonly is: "either"; readonly all: ReadonlyArray<Expression> }
  | { readonly is: "literal" | "object" | "unknown" }

export const UNKNOWN: Expression = { is: "unknown" }

interface Parsed {
  readonly value: Expression
  /** The token after it. */
  readonly end: number
}

const PREFIXES = wordsOf("await & * mut try const")
const NOTHING = wordsOf("None null undefined nil nullptr")
const ENDS = wordsOf("; , ) ] } { : for if as")
const MOST_TOKENS = 200

const typed = (type: Annotation, end: number, isExact = false): Parsed => ({
  value: { is: "typed", type, isExact },
  end,
})

function parenthesized(tokens: Tokens, open: number): Parsed {
  const end = tokens.after(open)
  const isBeforeOperand = tokens.isName(end) || /^(?:\(|new)$/.test(tokens.text(end))
  const cast = tokens.dialect.annotation === "before" && isBeforeOperand ? annotationAt(tokens, open + 1) : undefined
  if (cast?.end === end - 1) return typed(cast, chainAt(tokens, end).end)
  const inner = expressionAt(tokens, open + (/^:?=$/.test(tokens.text(open + 2)) ? 3 : 1))
  return { value: inner.end === end - 1 ? inner.value : UNKNOWN, end }
}

/** Go's and Rust's ways to make a value: `T{…}`, `[]T{…}`, `new(T)` and `make([]T)`. */
function composite(tokens: Tokens, at: number): Parsed | undefined {
  if (/^(?:new|make)$/.test(tokens.text(at)) && tokens.text(at + 1) === "(")
    return typed(annotationAt(tokens, at + 2), tokens.after(at + 1), true)
  const type = annotationAt(tokens, at)
  const isMade =
    tokens.dialect.annotation === "after" ? tokens.touches(type.end) : /(?:^|\.)[A-Z]\w*[a-z]\w*$/.test(type.name)
  return tokens.text(type.end) === "{" && isMade ? typed(type, tokens.after(type.end), true) : undefined
}

function operandAt(tokens: Tokens, at: number): Parsed {
  const text = tokens.text(at)
  if (PREFIXES.has(text)) return operandAt(tokens, at + 1)
  if (text === "(") return parenthesized(tokens, at)
  const made = tokens.dialect.hasLiterals ? composite(tokens, at) : undefined
  if (made) return made
  if (text === "new") {
    const type = annotationAt(tokens, at + 1)
    const end = tokens.text(type.end) === "(" ? tokens.after(type.end) : type.end
    const hasBody = tokens.text(end) === "{"
    return typed(type, hasBody ? tokens.after(end) : end, !hasBody)
  }
  if (text === "{" && tokens.dialect.isStructural) return { value: { is: "object" }, end: tokens.after(at) }
  if (/^["0[{]$/.test(text)) return { value: { is: "literal" }, end: tokens.after(at) }
  if (NOTHING.has(text)) return { value: { is: "either", all: [] }, end: at + 1 }
  return tokens.isName(at) ? { value: { is: "path", names: [text], at }, end: at + 1 } : { value: UNKNOWN, end: at }
}

/** An operand with the members, calls and indexes after it, up to `limit`. */
function chainAt(tokens: Tokens, start: number, limit = tokens.length): Parsed {
  let { value, end } = operandAt(tokens, start)
  while (end < limit && end > start) {
    const [text, name] = [tokens.text(end), tokens.text(end + 1)]
    const generics = text === "." && name === "<" ? tokens.angle(end + 1) : text === "<" ? tokens.angle(end) : -1
    if (generics >= 0 && text === "." && tokens.isName(generics + 1)) {
      value = { is: "member", of: value, name: tokens.text(generics + 1) }
      end = generics + 2
    } else if (generics >= 0 && /^[(.]$/.test(tokens.text(generics + 1))) end = generics + 1
    else if (text === "." && name === "(") {
      value = tokens.dialect.annotation === "after" ? { is: "typed", type: annotationAt(tokens, end + 2) } : UNKNOWN
      end = tokens.after(end + 1)
    } else if (text === "." && tokens.isName(end + 1)) {
      if (name !== "await")
        value = value.is === "path" ? { ...value, names: [...value.names, name] } : { is: "member", of: value, name }
      end += 2
    } else if (tokens.opensLine(end)) break
    else if (text === "(" || text === "[") {
      const isSlice =
        text === "[" && tokens.places(":", [tokens.line(end), tokens.line(end)]).some((at) => tokens.parent(at) === end)
      if (!isSlice) value = text === "(" ? { is: "call", of: value, open: end } : { is: "element", of: value }
      end = tokens.after(end)
    } else if (/^[!?]$/.test(text) && tokens.touches(end)) {
      if (text === "?" && tokens.dialect.hasLiterals) value = { is: "element", of: value }
      end++
    } else break
  }
  return { value, end }
}

/** The expression that begins at a token. Of operators it knows those that choose between values. */
export function expressionAt(tokens: Tokens, start: number): Parsed {
  const { value, end } = chainAt(tokens, start)
  const either = (first: Expression, at: number): Parsed => {
    const other = expressionAt(tokens, at)
    return { value: { is: "either", all: [first, other.value] }, end: other.end }
  }
  const next = tokens.text(end)
  if (/^(?:as|satisfies)$/.test(next) && !tokens.dialect.assignsToDeclare) {
    if (tokens.text(end + 1) === "const") return { value, end: end + 2 }
    const type = annotationAt(tokens, end + 1)
    return typed(type, type.end)
  }
  if (/^(?:\?\?|\|\||or|\?:)$/.test(next) && end - start < MOST_TOKENS) return either(value, end + 1)
  const isOver = (at: number) =>
    at >= tokens.length ||
    (tokens.opensLine(at) &&
      !/^[?:|&+]/.test(tokens.text(at)) &&
      tokens.parent(at) === tokens.parent(start) &&
      tokens.text(tokens.parent(at)) !== "(")
  if (isOver(end) || (ENDS.has(next) && next !== "if")) return { value, end }
  let at = Math.max(end, start)
  for (; at - start < MOST_TOKENS && !isOver(at) && !/^[;,)\]}]$/.test(tokens.text(at)); at = tokens.after(at)) {
    if (next === "if" && tokens.text(at) === "else") return either(value, at + 1)
    if (tokens.text(at) !== "?") continue
    const first = expressionAt(tokens, at + 1)
    if (tokens.text(first.end) === ":") return either(first.value, first.end + 1)
  }
  return {
    value:
      next === "if"
        ? value
        : /^[-+/%]$/.test(next) && tokens.dialect.isDynamic
          ? { is: "operated", of: value }
          : UNKNOWN,
    end: at,
  }
}

/** What stands before the `.` at a token. */
export function receiverBefore(tokens: Tokens, dot: number): Expression {
  let start = dot
  const endsOperand = (at: number): boolean =>
    tokens.isName(at) ||
    /^[)\]"]$/.test(tokens.text(at)) ||
    (/^[!?]$/.test(tokens.text(at)) && tokens.touches(at) && endsOperand(at - 1))
  for (let steps = 0; steps < MOST_TOKENS; steps++) {
    const [at, text] = [start - 1, tokens.text(start - 1)]
    if (/^[!?]$/.test(text)) start = at
    else if (text === ">" && tokens.angle(at) >= 0)
      start = tokens.angle(at) - Number(tokens.text(tokens.angle(at) - 1) === ".")
    else {
      const isBracket = tokens.partner(at) >= 0 && tokens.partner(at) < at
      start = isBracket ? tokens.partner(at) : at
      const isApplied =
        isBracket &&
        !tokens.opensLine(start) &&
        (endsOperand(start - 1) || (tokens.text(start - 1) === ">" && tokens.touches(start)))
      if (tokens.text(start - 1) === ".") start--
      else if (!isApplied) break
    }
  }
  const { value, end } = chainAt(
    tokens,
    tokens.text(start - 1) === "new" && !tokens.isName(start - 1) ? start - 1 : start,
    dot,
  )
  return end === dot ? value : UNKNOWN
}

/** Whether the name at a token ends an argument or a value, as a callback does. */
export function isHandedOn(tokens: Tokens, at: number): boolean {
  const isTested = /^(?:if|while|len|isinstance)$/.test(tokens.text(tokens.parent(at) - 1))
  return /^[,)\]};]$/.test(tokens.text(at + 1)) ? !isTested : tokens.opensLine(at + 1) && tokens.text(at + 1) !== "."
}
