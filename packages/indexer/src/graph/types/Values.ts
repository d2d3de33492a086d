import type { Node } from "../Codebase.ts"
import { wordsOf } from "./Tokens.ts"

/** Of a class or an interface, or the object that a variable holds or a function returns. */
export interface Instance {
  readonly is: "instance"
  readonly type: Node
  readonly args: ReadonlyArray<Values>
  /** It cannot be of a subtype. */
  readonly isExact?: boolean | undefined
}

/** Of a type from beyond the repository, which may hold values of the repository's own. */
export interface Outside {
  readonly is: "outside"
  readonly name: string
  readonly args: ReadonlyArray<Values>
  /** The member that was taken from it last, in case that is called next. */
  readonly member?: string
  /** It is a module, a function or a class, whose results may be anything. */
  readonly isStatic?: boolean
}

/** A function or a class itself. A method comes with what it was taken from, and with the type that declares it. */
export interface Callable {
  readonly is: "callable"
  readonly node: Node
  readonly receiver?: Instance | undefined
  readonly owner?: Instance | undefined
}

export type Value = Instance | Outside | Callable | { readonly is: "module" }

/** All that an expression may be. Empty when that is not known. */
export type Values = ReadonlyArray<Value>

export const outside = (name = "", args: ReadonlyArray<Values> = []): Values => [{ is: "outside", name, args }]

/** One that is not known leaves the whole unknown. */
export const either = (all: ReadonlyArray<Values>): Values =>
  all.some((it) => it.length === 0) ? [] : all.flat().slice(0, 12)

/** Types whose members are those of their first argument, or that are awaited to give it. */
export const WRAPPERS =
  wordsOf(`Promise PromiseLike Awaited Awaitable Task ValueTask Future Box Rc Arc Pin Cow Ref RefMut
  shared_ptr unique_ptr Readonly Partial Required NonNullable Omit Pick Final ClassVar Annotated Type type InitVar`)
/** Types that say nothing of a value. */
export const UNTYPED = wordsOf(
  "any unknown object Object Any AnyObject dynamic mixed auto var void ReturnType InstanceType typeof keyof",
)

const TAKING =
  wordsOf(`get first last pop shift peek poll next remove at find findLast front back top unwrap expect orElse
  orElseThrow getFirst getLast removeFirst removeLast previous setdefault getOrDefault computeIfAbsent getValue borrow
  borrow_mut get_mut First FirstOrDefault Single Last Dequeue Pop Peek firstOrNull __enter__ value current Value`)
const KEEPING =
  wordsOf(`iterator listIterator stream values iter iter_mut into_iter filter slice sort sorted reverse concat
  clone copy subList toList ToList Where OrderBy as_ref as_mut lock findFirst toSorted Values`)

export function elementOf({ name, args }: Outside): Values {
  if (name === "()") return []
  return (/^(?:Result|Generator|tuple|Tuple|IterableIterator)$/.test(name) ? args[0] : args.at(-1)) ?? []
}

/** The platform's collections give back what they hold, and its other types lead to none of the repository's. */
export function resultOf(value: Outside, hasArguments: boolean): Values {
  const { member, name, args, isStatic } = value
  if (name === "=>" && member === undefined) return args[0] ?? []
  if (isStatic) return /^[A-Z]/.test(member ?? name) || !hasArguments ? outside(member ?? name) : []
  if (member !== undefined && TAKING.has(member)) return elementOf(value)
  if (member !== undefined && KEEPING.has(member)) return outside(name, args)
  return args.length > 0 || member === undefined ? [] : outside()
}

/** A member that is read and not called. */
export const settled = (value: Value): Values =>
  value.is !== "outside" || value.member === undefined || value.isStatic
    ? [value]
    : TAKING.has(value.member)
      ? elementOf(value)
      : value.args.length > 0
        ? []
        : outside()
