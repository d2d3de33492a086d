// What is assumed of the types that languages and libraries bring, whose declarations are not read.
import { wordsOf } from "./Tokens.ts"
import { type Outside, outside, type Values } from "./Values.ts"

/** Types whose members are those of their first argument, or that are awaited to give it. */
export const WRAPPERS =
  wordsOf(`Promise PromiseLike Awaited Awaitable Task ValueTask Future Box Rc Arc Pin Cow Ref RefMut
  shared_ptr unique_ptr Readonly Partial Required NonNullable Omit Pick Final ClassVar Annotated Type type InitVar`)
/** Types that say nothing of a value. */
export const UNTYPED = wordsOf(
  "any unknown object Object Any AnyObject dynamic mixed auto var void Function ReturnType InstanceType typeof keyof",
)
/** TypeScript's own, which are in most signatures and never mean a variable. */
export const KEYWORD_TYPES = wordsOf("string number boolean bigint symbol never null undefined true false readonly")
/** Names in lower case that need no import. */
export const GLOBALS = wordsOf(
  "console document process navigator crypto fetch open sorted reversed iter dict list set str tuple std java javax",
)

const TAKING =
  wordsOf(`get first last pop shift peek poll next remove at find findLast front back top unwrap expect orElse
  orElseThrow getFirst getLast removeFirst removeLast previous setdefault getOrDefault computeIfAbsent getValue borrow
  borrow_mut get_mut First FirstOrDefault Single Last Dequeue Pop Peek firstOrNull value current Value`)
const KEEPING =
  wordsOf(`iterator listIterator stream values iter iter_mut into_iter filter slice sort sorted reverse concat
  clone copy subList toList ToList Where OrderBy as_ref as_mut lock findFirst toSorted Values __enter__`)
const MAPPING = wordsOf("map flatMap mapToObj Select entrySet keySet keys")
/** Types that lead only to their like, whatever they are given. */
const PLAIN = /^(?:str|string|literal|Path|PurePath|URL)$/
/** Functions that give back their first argument, or its elements. */
export const PASSING = wordsOf(
  "sorted reversed list tuple set iter copy deepcopy requireNonNull checkNotNull structuredClone",
)

export function elementOf({ name, args }: Outside): Values {
  if (name === "()") return []
  return (/^(?:Result|Generator|tuple|Tuple|IterableIterator)$/.test(name) ? args[0] : args.at(-1)) ?? []
}

/** A member that is read. */
export function fieldOf(value: Outside, name: string): Values {
  if (value.isStatic) return [{ ...value, name }]
  return TAKING.has(name)
    ? elementOf(value)
    : value.args.length > 0
      ? []
      : outside(PLAIN.test(value.name) ? value.name : "")
}

/** Collections give back what they hold. Any other call can give a value of the repository only if it `isGiven` one. */
export function resultOf(value: Outside, isGiven: boolean): Values {
  const { name, args, isStatic, method } = value
  if (name === "=>" && method === undefined) return args[0] ?? []
  if (isStatic) return /^[A-Z]|^(?:fetch|open)$/.test(method ?? name) || !isGiven ? outside(method ?? name) : []
  if (method === undefined) return []
  if (TAKING.has(method)) return elementOf(value)
  if (KEEPING.has(method)) return outside(name, args)
  if (MAPPING.has(method)) return outside(name, [[]])
  if (/^(?:items|entries)$/.test(method) && args.length === 2) return outside("[]", [outside("()", args)])
  if (PLAIN.test(name)) return outside(name)
  return args.length > 0 || isGiven ? [] : outside()
}
