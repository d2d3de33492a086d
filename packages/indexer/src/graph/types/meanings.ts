import type { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import { isTest } from "../../basics/purpose.ts"
import type { Codebase, Node } from "../Codebase.ts"
import type { Edge, Site } from "../edges.ts"
import type { Answer, checkerOf, Place } from "./checker.ts"
import type { Classes } from "./classes.ts"
import { type File, isType } from "./File.ts"
import type { Inference } from "./inference.ts"
import type { Sources } from "./sources.ts"
import { type Instance, instanceOf } from "./Values.ts"

/** What a name stands for, on one of the values that its receiver may be. */
export interface Meaning {
  /** Undefined for a variable, and for what lies outside the repository. */
  readonly member?: Node | undefined
  /** The receiver's type, where the value may be of a subtype. */
  readonly openType?: Node | undefined
  /** The receiver has no such member of its own, so an extension may be meant. */
  readonly isForeign?: boolean
}

/** Undefined among them stands for a doubt. */
export type Meanings = ReadonlyArray<Meaning | undefined>

/** A line whose receiver could not be inferred, with what its name alone would give. */
export interface Doubt extends Place {
  readonly site: Site
  readonly guesses: ReadonlyArray<Edge>
}

/** For one request, in processor time, so that a busy machine gives the same answer. */
const MOST_MILLISECONDS = { inference: 5000, checker: 2000 }

const MOST_UNGUESSED_FILES = 30

/** A line with more uses of one name is generated. */
const MOST_ON_A_LINE = 20

/** Thousands of nested brackets overflow the stack, and are then of no known type. */
const unlessTooDeep = (defect: unknown) => (defect instanceof RangeError ? Effect.succeed([]) : Effect.die(defect))

const now = (): number => process.threadCpuUsage().user / 1000

export function meaningsOf(codebase: Codebase, classes: Classes, inference: Inference, sources: Sources) {
  const start = now()
  let checked = 0
  let checker: ReturnType<typeof checkerOf> | undefined
  /** How many places were left in doubt for lack of time. */
  const unsettled = { count: 0 }

  const onInstance = Effect.fnUntraced(function* (instance: Instance, { tokens }: File, at: number) {
    const { isDynamic } = tokens.dialect
    const found = yield* classes.lookUp(instance, tokens.text(at), tokens.isCalled(at))
    const openType = instance.isExact ? undefined : instance.type
    if (found && "owner" in found) return { member: "node" in found ? found.node : undefined, openType }
    const isKnown = found !== undefined || (!isDynamic && !(yield* classes.lineageOf(instance)).includes(undefined))
    return isKnown ? { openType, isForeign: true } : undefined
  })

  /** `isMember` tells whether the name follows a receiver, where a line has it in both ways. */
  const inferred = Effect.fnUntraced(function* (
    { path, line, name }: Place,
    isMember: boolean,
  ): Effect.fn.Return<Meanings, SoleraError> {
    const hasTime = now() - start - checked < MOST_MILLISECONDS.inference
    if (!hasTime) unsettled.count++
    const file = hasTime ? yield* sources.fileAt(path) : undefined
    if (file === undefined) return [undefined]
    const { tokens } = file
    const all = tokens.places(name, [line, line])
    const fitting = all.filter((at) => (tokens.text(at - 1) === ".") === isMember)
    const meanings: Array<Meaning | undefined> = []
    const places = fitting.length > 0 || !isMember ? fitting : all
    for (const at of places.length > MOST_ON_A_LINE ? [] : places) {
      const receivers = yield* Effect.catchDefect(inference.receiverOf(file, at), unlessTooDeep)
      if (receivers === "variable") meanings.push({})
      else
        for (const value of receivers.length > 0 ? receivers : [undefined]) {
          const isClass = value?.is === "callable" && isType(value.node.declaration)
          const instance = isClass ? instanceOf(value.node, true) : value
          if (instance?.is === "instance") meanings.push(yield* onInstance(instance, file, at))
          else meanings.push(instance?.is === "outside" ? { isForeign: true } : undefined)
        }
    }
    return meanings.length > 0 ? meanings : [undefined]
  })

  /** A member of a type that is written in place has no node, and any object may be given for its methods. */
  const fromAnswer = Effect.fnUntraced(function* (name: string, answer: Answer) {
    const meanings: Array<Meaning | undefined> = answer ? [] : [undefined]
    for (const { path, line, isData } of answer ?? []) {
      const named = (yield* codebase.symbols(path)).byName.get(name)
      const declaration = named?.findLast(({ lines, isLocal }) => !isLocal && lines[0] <= line && line <= lines[1])
      const member = declaration && { path, declaration }
      meanings.push(member ? { member, openType: yield* classes.ownerOf(member) } : isData ? {} : undefined)
    }
    return meanings
  })

  /** What TypeScript's checker makes of those places that are in its languages, tests last. */
  const settled = Effect.fnUntraced(function* (all: ReadonlyArray<Doubt>) {
    const isScript = (language: string) => /^(?:typescript|tsx|javascript)$/.test(language)
    const scripts = new Set(yield* codebase.languages.among([...new Set(all.map(({ path }) => path))], isScript))
    const [guessed, others] = [true, false].map((has) =>
      all.filter((it) => scripts.has(it.path) && it.guesses.length > 0 === has),
    )
    // A call that no name led to is worth the checker's time only where there are few.
    const isFew = new Set(others?.map(({ path }) => path)).size <= MOST_UNGUESSED_FILES
    const places = [...(guessed ?? []), ...((isFew && others) || [])].sort(
      (a, b) => Number(isTest(a.path)) - Number(isTest(b.path)),
    )
    const meanings = new Map<Place, Meanings>()
    if (places.length > 0 && checked < MOST_MILLISECONDS.checker) {
      checker ??= (yield* Effect.promise(() => import("./checker.ts"))).checkerOf(codebase, sources)
      const before = now()
      const answers = yield* checker(places, () => checked + now() - before < MOST_MILLISECONDS.checker)
      checked += now() - before
      for (const [place, answer] of answers) meanings.set(place, yield* fromAnswer(place.name, answer))
    }
    unsettled.count += places.filter((it) => it.guesses.length > 0 && !meanings.has(it)).length
    return meanings
  })

  return { inferred, settled, unsettled, isFresh: () => checked === 0 && unsettled.count === 0 }
}
