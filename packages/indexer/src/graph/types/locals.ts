// Finds the binding that a name means.
import type { Item } from "@solera/core/internal"
import { annotationAt } from "./annotations.ts"
import { type Binding, bindingAt, CONTROL, DECLARATORS, inLoop } from "./bindings.ts"
import { type Expression, UNKNOWN } from "./expressions.ts"
import type { Tokens } from "./Tokens.ts"

/** The token where a name that is declared at another goes out of scope, in a language with braces. */
function scopeEnd(tokens: Tokens, at: number): number {
  let open = tokens.parent(at)
  const isPattern = (it: number) =>
    /^(?:[=:,)\]]|of|in)$/.test(tokens.text(tokens.after(it))) &&
    /^[,:([]$|^(?:const|let|var)$/.test(tokens.text(it - 1))
  while (open >= 0 && (tokens.text(open) === "[" || (tokens.text(open) === "{" && isPattern(open))))
    open = tokens.parent(open)
  const end = open < 0 || tokens.partner(open) < 0 ? tokens.length : tokens.partner(open)
  const isHead = tokens.dialect.hasLiterals && CONTROL.has(tokens.text(tokens.from(tokens.line(at))))
  const isInParentheses = tokens.text(open) === "(" && !/^[=-]>$/.test(tokens.text(at + 1))
  if (!isHead && !isInParentheses) return end
  // A pattern such as `x instanceof Cart cart` holds for the rest of its block.
  if (isInParentheses && (tokens.text(open - 1) === "if" || DECLARATORS.has(tokens.text(open - 1))))
    return scopeEnd(tokens, open)
  let next = isInParentheses ? end + 1 : at
  for (
    ;
    next < tokens.length && tokens.parent(next) === tokens.parent(isInParentheses ? open : at);
    next = tokens.after(next)
  ) {
    const isBody =
      tokens.text(next) === "{" && !/^[:|<]$/.test(tokens.text(next - 1)) && (isInParentheses || !tokens.touches(next))
    if (isBody && tokens.text(tokens.after(next)) !== "else") return tokens.partner(next)
    if (tokens.text(next) === ";" && !isHead) break
  }
  return next
}

/** What several bindings of one name come to, nearest first. An annotation decides, and else every value counts. */
function combined(bindings: ReadonlyArray<Binding>): Expression {
  const stated = bindings.find(({ kind }) => kind === "annotated")
  return stated?.value ?? { is: "either", all: bindings.flatMap(({ value }) => value ?? []) }
}

/** The local variable or parameter that a name means, within the lines of the outermost function around it. */
export function localAt(
  tokens: Tokens,
  at: number,
  lines: Item.Lines,
  isElsewhere: (line: number) => boolean,
): Expression | undefined {
  const { assignsToDeclare, isDynamic } = tokens.dialect
  const places = tokens.places(tokens.text(at), lines).filter((it) => tokens.text(it - 1) !== ".")
  if (places.some((it) => tokens.text(tokens.from(tokens.line(it))) === "global")) return undefined
  const found: Array<Binding> = []
  // A comprehension declares its variable after using it.
  const holds = (open: number) => open >= 0 && open < at && at < tokens.partner(open)
  const later = assignsToDeclare
    ? places.filter((it) => it > at && holds(tokens.parent(it))).flatMap((it) => inLoop(tokens, it) ?? [])
    : []
  if (later.length > 0 && tokens.text(at - 1) !== "in") return combined(later.slice(0, 1))
  for (const place of places.filter((it) => it <= at).reverse()) {
    const binding = bindingAt(tokens, place)
    if (binding && place === at && (binding.kind !== "assigned" || assignsToDeclare)) return UNKNOWN
    if (binding === undefined || binding.end > at) continue
    if (
      assignsToDeclare ? isElsewhere(tokens.line(place)) : binding.kind !== "assigned" && scopeEnd(tokens, place) < at
    )
      continue
    if (binding.kind === "assigned" && !isDynamic) continue
    found.push(binding)
    if (binding.kind !== "assigned") return combined(found)
  }
  return assignsToDeclare && found.length > 0 ? combined(found) : undefined
}

/** What a class keeps under a name that is no declaration: `self.x = …`, or a constructor's `private x: T`. */
export function fieldIn(tokens: Tokens, name: string, lines: Item.Lines): Expression | undefined {
  const bindings = [name, `$${name}`, `@${name}`].flatMap((word) =>
    tokens.places(word, lines).flatMap((at): Binding | [] => {
      const isOwn =
        word[0] === "@" || (tokens.text(at - 1) === "." && /^(?:\$?this|self|cls)$/.test(tokens.text(at - 2)))
      if (isOwn) {
        const isAnnotated = tokens.text(at + 1) === ":" && tokens.opensLine(at - 2) && tokens.dialect.assignsToDeclare
        const binding = isAnnotated || tokens.text(at + 1) === "=" ? bindingAt(tokens, at, true) : undefined
        return binding ?? []
      }
      const open = tokens.parent(at)
      const isMarked =
        tokens.places("private", [tokens.line(at), tokens.line(at)]).length > 0 ||
        /^(?:public|protected|readonly|va[lr]|pub)$/.test(tokens.text(at - 1))
      const isInHead =
        tokens.text(open) === "(" &&
        /^(?:class|record|constructor|__construct)$/.test(
          tokens.text(open - (/^(?:constructor|__construct)$/.test(tokens.text(open - 1)) ? 1 : 2)),
        )
      const isInStruct = tokens.text(open) === "{" && tokens.line(open) <= lines[0] + 3 && tokens.dialect.hasLiterals
      const binding =
        isInHead || isInStruct || (isMarked && tokens.text(open) === "(") ? bindingAt(tokens, at, true) : undefined
      return binding?.kind === "annotated" ? binding : []
    }),
  )
  return bindings.length > 0 ? combined(bindings) : undefined
}

/** The types that the name before a `.` was tested for since a line, as with `instanceof`. It may be of any of them. */
export function narrowedBefore(tokens: Tokens, dot: number, from: number): Array<Expression> {
  const places = tokens.isName(dot - 1) ? tokens.places(tokens.text(dot - 1), [from, tokens.line(dot)]) : []
  return places.flatMap((at) => {
    const isAsked = tokens.text(at + 1) === "," && tokens.text(tokens.parent(at) - 1) === "isinstance"
    const isTested = isAsked || (/^(?:instanceof|is)$/.test(tokens.text(at + 1)) && /^[A-Z]/.test(tokens.text(at + 2)))
    // Java and C# want a cast, and Python's `is` compares.
    const narrows =
      isAsked || (tokens.dialect.annotation === "colon" ? !tokens.dialect.assignsToDeclare : tokens.dialect.isDynamic)
    const type = at < dot - 1 && isTested && narrows ? annotationAt(tokens, at + 2) : undefined
    return (type?.name === "()" ? type.args : type ? [type] : []).map((type): Expression => ({ is: "typed", type }))
  })
}
