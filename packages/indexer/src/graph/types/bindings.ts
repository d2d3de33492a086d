import { type Annotation, annotationAt, annotationBefore } from "./annotations.ts"
import { type Expression, expressionAt, receiverBefore, UNKNOWN } from "./expressions.ts"
import { type Tokens, wordsOf } from "./Tokens.ts"

/** A place where a name is declared or assigned. */
export interface Binding {
  /** What its annotation says, else what it is given. Undefined when it has neither. */
  readonly value: Expression | undefined
  readonly kind: "annotated" | "declared" | "assigned"
  /** From this token on, the name means it. */
  readonly end: number
}

export const DECLARATORS = wordsOf("const let var val auto mut final late")
const MODIFIERS = wordsOf("public private protected readonly override * ** ... _")
export const CONTROL = wordsOf("if while switch for foreach with match when")
const STATEMENT = wordsOf("package import using namespace goto case delete echo print throw class interface enum")
/** Methods that hand their receiver's elements to a function. */
const ITERATING = wordsOf(`forEach map filter flatMap find findLast some every each anyMatch allMatch noneMatch removeIf
  ifPresent for_each filter_map any all Select Where Any All ForEach First where`)

const typed = (type: Annotation): Binding => ({ value: { is: "typed", type }, kind: "annotated", end: type.end })
const declared = (value: Expression | undefined, end: number): Binding => ({ value, kind: "declared", end })

function given(tokens: Tokens, at: number, wrap = (value: Expression) => value): Binding {
  const { value, end } = expressionAt(tokens, at)
  return declared(wrap(value), end)
}

const element = (of: Expression): Expression => ({ is: "element", of })

/** The names of `a, b, c` around one of them: how many come before it, and the token after the last. */
function listAround(tokens: Tokens, at: number) {
  let [first, end] = [at, at + 1]
  while (tokens.text(first - 1) === "," && tokens.isName(first - 2)) first -= 2
  while (tokens.text(end) === "," && tokens.isName(end + 1)) end += 2
  return { first, end, place: (at - first) / 2, isAlone: end - first === 1 }
}

function isParameterList(tokens: Tokens, open: number): boolean {
  if (tokens.text(open) !== "(" || CONTROL.has(tokens.text(open - 1))) return false
  const name =
    tokens.text(open - 1) === ">"
      ? tokens.angle(open - 1) - 1
      : tokens.text(open - 1) === "]"
        ? tokens.partner(open - 1) - 1
        : open - 1
  const next = tokens.text(tokens.after(open))
  const opens = (at: number) => tokens.dialect.functions.includes(tokens.text(at)) && tokens.text(at - 1) !== "."
  // Kotlin and Ruby write a receiver before the name.
  if (opens(name) || opens(name - 1) || (tokens.text(name - 1) === "." && opens(name - 3))) return true
  const { annotation, isStructural, assignsToDeclare } = tokens.dialect
  if (annotation === "after") return tokens.text(tokens.from(tokens.line(open))) === "func" && tokens.parent(open) < 0
  if (assignsToDeclare) return false
  return (
    next === "=>" ||
    next === "->" ||
    (isStructural === true && (next === "{" || (next === ":" && tokens.text(name - 1) !== "?")))
  )
}

/** The first parameter of a function that is handed to `map` or the like. */
function lambdaParameter(tokens: Tokens, at: number): Binding {
  const start = /^[(|]$/.test(tokens.text(at - 1)) && /^[({]$|^do$/.test(tokens.text(at - 2)) ? at - 1 : at
  const isIterated =
    /^[({]$|^do$/.test(tokens.text(start - 1)) &&
    ITERATING.has(tokens.text(start - 2)) &&
    tokens.text(start - 3) === "."
  return declared(isIterated ? element(receiverBefore(tokens, start - 3)) : UNKNOWN, at + 1)
}

/** `x T`, `var x = …` and `x, err := …`. */
function inGo(tokens: Tokens, at: number): Binding | undefined {
  const { first, end, place, isAlone } = listAround(tokens, at)
  const parent = tokens.parent(at)
  const isVar =
    /^(?:var|const)$/.test(tokens.text(first - 1)) ||
    (/^(?:var|const)$/.test(tokens.text(parent - 1)) && tokens.opensLine(first))
  if (tokens.text(end) === ":=" && tokens.text(end + 1) === "range")
    return given(tokens, end + 2, (of) => (place === 1 ? element(of) : UNKNOWN))
  if (tokens.text(end) === ":=" || (isVar && tokens.text(end) === "=")) {
    const values = [expressionAt(tokens, end + 1)]
    for (let last = values[0]; last && tokens.text(last.end) === ","; last = values.at(-1))
      values.push(expressionAt(tokens, last.end + 1))
    const of = values[0]?.value ?? UNKNOWN
    const value: Expression =
      isAlone || values.length > 1 ? (values[place]?.value ?? UNKNOWN) : { is: "result", of, place }
    return declared(value, values.at(-1)?.end ?? end)
  }
  const isField = tokens.text(parent - 1) === "struct" && (tokens.opensLine(first) || first === parent + 1)
  const isParameter = /^[(,]$/.test(tokens.text(at - 1)) && isParameterList(tokens, parent)
  const hasType = !tokens.opensLine(end) && !/^[.,)"]$/.test(tokens.text(end))
  return (isVar || isField || isParameter) && hasType ? typed(annotationAt(tokens, end)) : undefined
}

export function inLoop(tokens: Tokens, at: number): Binding | undefined {
  const { first, end, place, isAlone } = listAround(tokens, at)
  const head = tokens.text(first - 1) === "(" || DECLARATORS.has(tokens.text(first - 1)) ? first - 2 : first - 1
  const isInHead = /^for(?:each)?$/.test(tokens.text(head)) || /^for(?:each)?$/.test(tokens.text(tokens.parent(at) - 1))
  if (!isInHead) return undefined
  if (tokens.text(at + 1) === ")" && /^(?:as|=>)$/.test(tokens.text(at - 1)))
    return { ...given(tokens, tokens.parent(at) + 1, element), end: at + 1 }
  const next = tokens.text(end) === ")" ? end + 1 : end
  const isOver =
    /^(?:in|of)$/.test(tokens.text(next)) || (tokens.text(next) === ":" && tokens.dialect.annotation === "before")
  return isOver
    ? given(tokens, next + 1, (of) => (isAlone ? element(of) : { is: "result", of: element(of), place }))
    : undefined
}

/** A name in `const { a } = …`, `let (a, b) = …`, `Some(a) => …` or a parameter that is taken apart. */
function inPattern(tokens: Tokens, at: number): Binding | undefined {
  const open = tokens.parent(at)
  if (open < 0 || !/^[,)\]}=]$/.test(tokens.text(at + 1)) || !/^(?:[,:([{]|\.\.\.)$/.test(tokens.text(at - 1)))
    return undefined
  let outer = open
  while (
    /^[,:[{]$/.test(tokens.text(outer - 1)) &&
    /^[[{]$/.test(tokens.text(tokens.parent(outer))) &&
    tokens.text(tokens.after(outer)) !== ";" &&
    outer > open - 60
  )
    outer = tokens.parent(outer)
  const [before, end] = [tokens.text(outer - 1), tokens.after(outer)]
  const isVariant = tokens.dialect.hasLiterals === true && /^[A-Z]/.test(before) && /^=>?$/.test(tokens.text(end))
  const isParameter =
    tokens.text(outer) !== "(" && /^[(,]$/.test(before) && isParameterList(tokens, tokens.parent(outer))
  if (!DECLARATORS.has(before) && !isVariant && !isParameter) return undefined
  const isTaken = outer === open && tokens.text(open) === "{" && tokens.text(at - 1) !== "..."
  const name = tokens.text(tokens.text(at - 1) === ":" ? at - 2 : at)
  const part = (of: Expression): Expression =>
    isTaken ? { is: "member", of, name } : /^(?:Some|Ok)$/.test(before) ? element(of) : UNKNOWN
  if (tokens.text(end) === ":") return declared(part({ is: "typed", type: annotationAt(tokens, end + 1) }), end)
  return tokens.text(end) === "=" ? given(tokens, end + 1, part) : declared(UNKNOWN, end)
}

function annotated(tokens: Tokens, at: number, isField: boolean): Binding | undefined {
  const [before, next] = [tokens.text(at - 1), tokens.text(at + 1)]
  const { annotation, assignsToDeclare, hasBareCalls, hasOpenTypes } = tokens.dialect
  if (annotation === "colon") {
    const colon = next === "!" ? at + 2 : at + 1
    if (!/^\??:$/.test(tokens.text(colon)) || (hasBareCalls && assignsToDeclare)) return undefined
    const isParameter =
      (/^[(,)]$/.test(before) || MODIFIERS.has(before) || /^\w/.test(before)) &&
      isParameterList(tokens, tokens.parent(at))
    const isStatement = assignsToDeclare && tokens.opensLine(at) && tokens.parent(at) < 0
    if (!isField && !isParameter && !isStatement && !DECLARATORS.has(before)) return undefined
    const type = annotationAt(tokens, colon + 1)
    return typed(/^\*\*?$/.test(before) ? { ...type, name: "[]", args: [type] } : type)
  }
  const isEnded = /^(?:[=;,):{]|&&|in|=>|\?)$/.test(next) || (next === "(" && hasOpenTypes && tokens.parent(at) >= 0)
  const type = isEnded && !(before === "?" && next === ":") ? annotationBefore(tokens, at) : undefined
  if (
    type === undefined ||
    DECLARATORS.has(type.name) ||
    STATEMENT.has(type.name) ||
    MODIFIERS.has(type.name) ||
    type.name === "static"
  )
    return undefined
  const isProduct =
    /^(?:[*&?]|&&)$/.test(before) &&
    !/[A-Z]/.test(type.name) &&
    !/^[;{}]$|^(?:struct|const)$/.test(tokens.text(type.start - 1))
  return isProduct || (before === "&&" && !hasOpenTypes) ? undefined : typed(type)
}

/** What the name at a token is bound to there, if it is. With `isField`, it is known to be declared there. */
export function bindingAt(tokens: Tokens, at: number, isField = false): Binding | undefined {
  const [before, next] = [tokens.text(at - 1), tokens.text(at + 1)]
  const { annotation, assignsToDeclare, isDynamic } = tokens.dialect
  if (annotation === "after") return inGo(tokens, at)
  // A constant among operators or in a pattern, as in `A | B | C` or `MAX => …`, looks like a parameter.
  const isConstant = /^[A-Z][A-Z\d_]+$/.test(tokens.text(at)) && !isField && next !== "=" && next !== ":"
  if (isConstant) return undefined
  const stated = annotated(tokens, at, isField) ?? inLoop(tokens, at)
  if (stated) return stated
  const isTypeName = annotation === "before" && !/^[=;,)]$/.test(next)
  if ((DECLARATORS.has(before) && !isTypeName) || (isField && next === "="))
    return next === "=" ? given(tokens, at + 2) : declared(undefined, at + 1)
  if (before === "as" && assignsToDeclare) {
    const start = tokens.from(tokens.line(at))
    if (tokens.text(start) === "except") return typed({ ...annotationAt(tokens, start + 1), end: at + 1 })
    const of: Expression = { is: "member", of: receiverBefore(tokens, at - 1), name: "__enter__" }
    return /^(?:import|from)$/.test(tokens.text(start)) ? undefined : declared({ is: "call", of, open: -1 }, at + 1)
  }
  const list = listAround(tokens, at)
  const [opener, closer] = [tokens.text(list.first - 1), tokens.text(list.end)]
  const isArrow =
    (closer === "=>" && !assignsToDeclare && list.end === at + 1) ||
    (closer === "->" && /^[({,=]$|^return$/.test(opener) && (list.isAlone || opener === "{"))
  if (isArrow || opener === "lambda" || (opener === "|" && closer === "|") || (opener === "{" && closer === "in"))
    return lambdaParameter(tokens, at)
  const isListed = /^[(,]$/.test(before) || MODIFIERS.has(before)
  const isUntyped = isDynamic || /^[=-]>$/.test(tokens.text(tokens.after(tokens.parent(at))))
  if (isListed && isUntyped && /^[,)=]$/.test(next) && isParameterList(tokens, tokens.parent(at)))
    return lambdaParameter(tokens, at)
  const pattern = assignsToDeclare ? undefined : inPattern(tokens, at)
  if (pattern) return pattern
  const isStatement = tokens.opensLine(list.first)
    ? !/^[([]$/.test(tokens.text(tokens.parent(at)))
    : /^[;{]$|^if$/.test(opener)
  if (next !== ":=" && !(closer === "=" && isStatement)) return undefined
  const assigned = given(tokens, list.end + 1, (of) =>
    list.isAlone || next === ":=" ? of : { is: "result", of, place: list.place },
  )
  return { ...assigned, kind: "assigned" }
}
