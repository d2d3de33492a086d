import { SoleraError } from "@solera/core"
import { checked, Graph } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"

const FLAG = /\s--(depth|limit)(?:=|\s+)(\S+)/g

/** No relation is one of these words. Those that write are here so that they are refused for that. */
const CYPHER =
  /^\s*(?:\/[/*]|(?:match|optional|unwind|with|call|return|create|merge|load|copy|drop|alter|explain|profile)\b)/i

/** The Cypher that a console's text is, also as it would be typed after `solera query`. */
export function cypherIn(text: string): string | undefined {
  const [, , quoted] = /^\s*(?:solera\s+)?query\s+(["'])(.*)\1\s*$/s.exec(text) ?? []
  return quoted ?? (CYPHER.test(text) ? text : undefined)
}

const usage = (message: string): SoleraError =>
  new SoleraError({
    code: "usage",
    message,
    hint: `Write Cypher, or \`RELATION TARGET [--to END] [--depth N] [--limit N]\`. The relations: ${Graph.Relation.literals.join(", ")}.`,
  })

const unquoted = (text: string): string => /^(["'])(.*)\1$/s.exec(text)?.[2] ?? text

/** Reads what follows `solera graph` on a command line. A target with spaces needs no quotes, but may have them. */
export const parse = (line: string): Effect.Effect<Graph.Request, SoleraError> => {
  const flags = Object.fromEntries(Array.from(line.matchAll(FLAG), ([, name, value]) => [name, Number(value)]))
  const [, words = "", end] = /^(.*?)(?:\s--to(?:=|\s+)(.+))?$/s.exec(line.replace(FLAG, "").trim()) ?? []
  const [, relation, rest = ""] = /^(?:(?:solera\s+)?graph\s+)?(\S+)\s*(.*)$/s.exec(words) ?? []
  const target = unquoted(rest)
  const stray = target === rest ? /(?:^|\s)(--\S*)/.exec(rest)?.[1] : undefined
  if (!Schema.is(Graph.Relation)(relation)) return Effect.fail(usage(`There is no relation "${relation ?? ""}".`))
  if (stray !== undefined) return Effect.fail(usage(`${stray} is not a flag with a number.`))
  if (target === "") return Effect.fail(usage(`"${relation}" needs a target: a symbol, a path, note:ID or kind:KIND.`))
  return checked(Graph.Request, { relation, target, to: end && unquoted(end), ...flags })
}
