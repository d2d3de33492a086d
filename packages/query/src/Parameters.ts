import { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"

/** The type that the engine gives a value. Undefined for one that it would misread, as it does `[1, 2.5]` and `[]`. */
function typeOf(value: unknown): string | undefined {
  if (typeof value === "number") return Number.isSafeInteger(value) ? "whole" : "fraction"
  if (typeof value === "string" || typeof value === "boolean") return typeof value
  if (Array.isArray(value)) {
    const [type, ...others] = new Set(value.map(typeOf))
    return type !== undefined && others.length === 0 ? `[${type}]` : undefined
  }
  const fields = Object.entries(Predicate.isObject(value) ? value : {}).map(([name, it]) => [name, typeOf(it)])
  return fields.length > 0 && fields.every(([, type]) => type !== undefined) ? JSON.stringify(fields) : undefined
}

/** JSON has rounded such a number already, and it would match another INT64 than the one that was meant. */
const isRounded = (value: unknown): boolean =>
  typeof value === "number"
    ? Number.isInteger(value) && !Number.isSafeInteger(value) && Math.abs(value) <= 2 ** 63
    : value instanceof Object && Object.values(value).some(isRounded)

export function checkParameters(parameters: Readonly<Record<string, unknown>>): Effect.Effect<void, SoleraError> {
  const [rounded] = Object.entries(parameters).find(([, it]) => isRounded(it)) ?? []
  if (rounded !== undefined)
    return new SoleraError({
      code: "usage",
      message: `Parameter ${rounded} has a whole number past 2^53, which JSON cannot hold.`,
      hint: `Give it in quotes, and write CAST($${rounded} AS INT64).`,
    })
  const [name] = Object.entries(parameters).find(([, it]) => it !== null && typeOf(it) === undefined) ?? []
  if (name === undefined) return Effect.void
  return new SoleraError({
    code: "usage",
    message: `Parameter ${name} has a list or an object that is empty, holds null, or mixes types.`,
    hint: "Whole numbers and fractions are two types. Write such a value in the query itself.",
  })
}
