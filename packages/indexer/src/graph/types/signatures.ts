// What the head of a declaration says.
import type { Declaration } from "@solera/core/internal"
import { ownNameOf } from "../../basics/terms.ts"
import { type Annotation, annotationAt, annotationBefore } from "./annotations.ts"
import { type Expression, expressionAt } from "./expressions.ts"
import { type Tokens, wordsOf } from "./Tokens.ts"

const INHERITS = wordsOf("extends implements with : , < +")
const ACCESS = wordsOf("public protected private virtual")
const MIXES_IN = wordsOf("include extend prepend use")
const PROPERTY = /^@(?:\w*property|functools)$|^get$/
const MOST_RETURNS = 6

/** The tokens where a declaration's name is declared: one for each overload. */
export function namesOf(tokens: Tokens, { symbol = "", lines, role }: Declaration): Array<number> {
  const name = ownNameOf(symbol)
  const all = [name, `$${name}`].flatMap((word) => tokens.places(word, lines))
  const head = tokens.parent(tokens.from(lines[0]))
  const level = all.filter(
    (at) => tokens.parent(at) === head && (tokens.text(at - 1) !== "." || tokens.dialect.annotation !== "after"),
  )
  const own = level.length > 0 ? level : all
  if (role !== "function" && role !== "member") return own.slice(0, 1)
  const marked = own.filter((at) => /^(?:def|fn|func?)$/.test(tokens.text(at - 1)))
  const called = own.filter((at) => /^[(<[]$/.test(tokens.text(at + 1)))
  return marked.length > 0 ? marked : called.length > 0 ? called : own.slice(0, 1)
}

/** The token after a name and its type parameters. */
function afterName(tokens: Tokens, name: number): number {
  const next = name + 1 + Number(tokens.text(name + 1) === "?")
  if (tokens.text(next) === "<") return Math.max(tokens.angle(next), next - 1) + 1
  return tokens.text(next) === "[" && tokens.touches(next) ? tokens.after(next) : next
}

/** The `(` of the parameters, past `= async function` and the like, or -1. */
function parametersOf(tokens: Tokens, name: number): number {
  let at = afterName(tokens, name)
  while (/^(?:[=:*]|async|function)$/.test(tokens.text(at))) at = afterName(tokens, at)
  return tokens.text(at) === "(" ? at : -1
}

export const arityOf = (tokens: Tokens, name: number): number => tokens.entries(parametersOf(tokens, name)).length

/** It is read like a field. */
export function isGetter(tokens: Tokens, { lines }: Declaration, name: number): boolean {
  for (let at = tokens.from(lines[0]); at < name; at++) if (PROPERTY.test(tokens.text(at))) return true
  return false
}

/** What a function gives: as annotated, else what it returns. */
export function resultOf(
  tokens: Tokens,
  { lines }: Declaration,
  name: number,
  isOwn: (line: number) => boolean,
): Expression {
  const { annotation, isDynamic } = tokens.dialect
  const open = parametersOf(tokens, name)
  let at = open < 0 ? name + 1 : tokens.after(open)
  while (/^(?:async|throws|rethrows)$/.test(tokens.text(at))) at++
  let type: Annotation | undefined
  if (annotation === "after")
    type = tokens.opensLine(at) || tokens.text(at) === "{" ? undefined : annotationAt(tokens, at)
  else if (annotation === "before" && !isDynamic) {
    let start = tokens.text(name - 1) === "get" ? name - 1 : name
    while (tokens.text(start - 1) === ".") start -= 2
    type = annotationBefore(tokens, start)
  } else if (
    tokens.text(at) === "->" ||
    (tokens.text(at) === ":" && !(tokens.dialect.assignsToDeclare && annotation === "colon"))
  )
    type = annotationAt(tokens, at + 1)
  if (type) return { is: "typed", type }
  if (/^=>?$/.test(tokens.text(at)) && tokens.text(at + 1) !== "{") return expressionAt(tokens, at + 1).value
  const returns = isDynamic
    ? tokens.places("return", lines).filter((it) => isOwn(tokens.line(it)) && !tokens.opensLine(it + 1))
    : []
  return {
    is: "either",
    all: returns.length > MOST_RETURNS ? [] : returns.map((it) => expressionAt(tokens, it + 1).value),
  }
}

/** The type parameters of a class or a function, each with its bound. */
export function typeParametersOf(
  tokens: Tokens,
  name: number,
): Array<{ readonly name: string; readonly bound: Annotation | undefined }> {
  const result = tokens.dialect.annotation === "before" ? annotationBefore(tokens, name) : undefined
  const before = (result?.start ?? name) - 1
  const next = name + 1 + Number(tokens.text(name + 1) === "=")
  const open = /^[<[]$/.test(tokens.text(next)) ? next : tokens.text(before) === ">" ? tokens.angle(before) : -1
  return (open < 0 ? [] : tokens.entries(open)).map((entry) => {
    const at = /^(?:in|out|const|reified|[+-])$/.test(tokens.text(entry)) ? entry + 1 : entry
    const isBound = /^(?:extends|:)$/.test(tokens.text(at + 1))
    return {
      name: tokens.text(at),
      bound: isBound ? annotationAt(tokens, at + 2) : tokens.isName(at + 1) ? annotationAt(tokens, at + 1) : undefined,
    }
  })
}

/** What `type Name = …` stands for. */
export function aliasedBy(tokens: Tokens, name: number): Annotation | undefined {
  const at = afterName(tokens, name)
  return tokens.text(at) === "=" ? annotationAt(tokens, at + 1) : undefined
}

/** The types that Go embeds in a struct or an interface, or the one that a type is made from. */
function embeddedIn(tokens: Tokens, at: number): Array<Annotation> {
  if (tokens.text(at + 1) !== "{") return [annotationAt(tokens, at)]
  const embedded: Array<Annotation> = []
  for (let entry = at + 2; entry < tokens.partner(at + 1); entry = tokens.after(entry)) {
    const type = tokens.opensLine(entry) || entry === at + 2 ? annotationAt(tokens, entry) : undefined
    if (type?.name && (tokens.opensLine(type.end) || /^[}"]$/.test(tokens.text(type.end)))) embedded.push(type)
  }
  return embedded
}

/** The traits of each `impl Trait for Name` in a Rust file. */
export function traitsOf(tokens: Tokens, name: string): Array<Annotation> {
  return tokens.places("impl", [1, Number.MAX_SAFE_INTEGER]).flatMap((at) => {
    const trait = annotationAt(tokens, afterName(tokens, at))
    return tokens.text(trait.end) === "for" && ownNameOf(annotationAt(tokens, trait.end + 1).name) === name ? trait : []
  })
}

function listedFrom(tokens: Tokens, start: number): Array<Annotation> {
  const bases: Array<Annotation> = []
  for (
    let at = start;
    INHERITS.has(tokens.text(at)) &&
    !(tokens.text(at) === ":" && tokens.opensLine(at + 1) && tokens.dialect.hasBareCalls);
  ) {
    for (at++; ACCESS.has(tokens.text(at)); ) at++
    const base = annotationAt(tokens, at)
    bases.push(base)
    at = tokens.text(base.end) === "(" ? tokens.after(base.end) : base.end
    if (tokens.text(at) === "by") at = expressionAt(tokens, at + 1).end
  }
  return bases
}

/** What a class or an interface extends, implements or mixes in. */
export function basesOf(tokens: Tokens, declaration: Declaration, isOwn: (line: number) => boolean): Array<Annotation> {
  const [name] = namesOf(tokens, declaration)
  if (name === undefined) return []
  const { annotation, assignsToDeclare, hasSquareGenerics } = tokens.dialect
  let at = afterName(tokens, name)
  if (annotation === "after") return embeddedIn(tokens, at)
  if (assignsToDeclare && hasSquareGenerics)
    return tokens.text(at) === "("
      ? tokens.entries(at).flatMap((it) => (tokens.text(it + 1) === "=" ? [] : annotationAt(tokens, it)))
      : []
  if (tokens.text(at) === "=" && tokens.text(at + 1) === "class") at += tokens.isName(at + 2) ? 3 : 2
  else if (tokens.text(at) === "=") {
    const aliased = annotationAt(tokens, at + 1)
    return (aliased.name === "|" ? aliased.args : [aliased]).filter(({ start }) => tokens.text(start) !== "{")
  }
  while (/^(?:\(|final|private|internal|constructor|@\w+)$/.test(tokens.text(at))) at = tokens.after(at)
  const mixed = [...(assignsToDeclare ? MIXES_IN : [])]
    .flatMap((word) => tokens.places(word, declaration.lines))
    .filter((it) => tokens.opensLine(it) && isOwn(tokens.line(it)))
  return [
    ...listedFrom(tokens, at),
    ...mixed.flatMap((it) => [annotationAt(tokens, it + 1), ...listedFrom(tokens, annotationAt(tokens, it + 1).end)]),
  ]
}

/** The type that the braces around a method are given: `new Shape() {`, `object : Shape {` or `x: Shape = {`. */
export function typesAround(tokens: Tokens, name: number): Array<Annotation> {
  const open = tokens.parent(name)
  const end = tokens.after(open)
  if (tokens.text(open) !== "{") return []
  if (/^(?:as|satisfies)$/.test(tokens.text(end))) return [annotationAt(tokens, end + 1)]
  const before = tokens.text(open - 1) === ")" ? tokens.partner(open - 1) : open - Number(tokens.text(open - 1) === "=")
  const type = annotationBefore(tokens, before)
  return type && /^(?:new|:|extends|implements)$/.test(tokens.text(type.start - 1)) ? [type] : []
}

/** It is called as a member of a type that it does not belong to. */
export function isExtension(tokens: Tokens, declaration: Declaration): boolean {
  const [name = -1] = namesOf(tokens, declaration)
  const around = tokens.parent(name)
  const head =
    around < 0
      ? []
      : [0, 1].flatMap((up) =>
          ["extension", "implicit", "trait"].flatMap((word) =>
            tokens.places(word, [tokens.line(around) - up, tokens.line(around) - up]),
          ),
        )
  const isOnReceiver =
    tokens.text(name - 1) === "." && tokens.dialect.annotation === "colon" && !tokens.dialect.isDynamic
  return (
    isOnReceiver ||
    tokens.text(parametersOf(tokens, name) + 1) === "this" ||
    (head.length > 0 && !tokens.dialect.isDynamic)
  )
}
