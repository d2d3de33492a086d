// A note's properties are text, so each typed value is kept in one spelling, which Cypher reads.
import type { Type } from "./Table.ts"

const DATE = /^\d{4}-\d\d-\d\d$/
const TIMESTAMP = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i

/** `Date` would take 30 February for a day in March. */
const isDay = (text: string): boolean => DATE.test(text) && new Date(text).toJSON()?.startsWith(text) === true

function timestampOf(text: string): string | undefined {
  const [, day = "", time = "00:00", zone = "Z"] = TIMESTAMP.exec(text) ?? []
  const spelled = isDay(day) ? new Date(`${day}T${time}${zone.toUpperCase()}`).toJSON() : undefined
  return spelled && DATE.test(spelled.slice(0, 10)) ? spelled : undefined
}

/** Digits in a text count too, since JSON cannot hold the largest. */
function integerOf(value: unknown): string | undefined {
  const isWhole = Number.isSafeInteger(value) || (typeof value === "string" && /^-?\d{1,19}$/.test(value))
  const whole = isWhole ? BigInt(String(value)) : undefined
  return whole !== undefined && BigInt.asIntN(64, whole) === whole ? String(whole) : undefined
}

const SPELLINGS: Readonly<Record<Type, (value: unknown) => string | undefined>> = {
  STRING: (value) => (typeof value === "string" ? value.toWellFormed() : undefined),
  INT64: integerOf,
  DOUBLE: (value) => (Number.isFinite(value) ? String(value) : undefined),
  BOOL: (value) => (typeof value === "boolean" ? String(value) : undefined),
  DATE: (value) => (typeof value === "string" && isDay(value) ? value : undefined),
  TIMESTAMP: (value) => (typeof value === "string" ? timestampOf(value) : undefined),
}

export const EXAMPLES: Readonly<Record<Type, string>> = {
  STRING: '"text"',
  INT64: "42, or in quotes past 2^53",
  DOUBLE: "1.5",
  BOOL: "true",
  DATE: '"2030-01-31"',
  TIMESTAMP: '"2030-01-31T12:00:00Z"',
}

/** Undefined for a JSON value that is not of this type. */
export const spelled = (type: Type, value: unknown): string | undefined => SPELLINGS[type](value)

/** The same for a stored text, which `remember` may have set to anything. */
export function respelled(type: Type, text: string): string | undefined {
  if (type === "BOOL") return /^(?:true|false)$/i.test(text) ? text.toLowerCase() : undefined
  return spelled(type, type === "DOUBLE" && text.trim() !== "" ? Number(text) : text)
}
