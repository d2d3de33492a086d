import { SoleraError } from "@solera/core"
import { decode } from "@solera/text/internal/decoding"
import * as Effect from "effect/Effect"
import { Invocation } from "./Invocation.ts"

/** All of standard input, decoded as a file is: PowerShell writes UTF-16. */
export const standardInput: Effect.Effect<string, SoleraError> = Invocation.use(({ streams }) =>
  Effect.tryPromise({
    try: async () => decode(await streams.input()).text,
    catch: (error) =>
      new SoleraError({
        code: "usage",
        message: `Standard input cannot be read: ${error instanceof Error ? error.message : error}.`,
        hint: "Pipe in a shorter text, or give it as an argument.",
      }),
  }),
)

/** An argument's text, where `-` stands for standard input. */
export const textOf = (argument: string): Effect.Effect<string, SoleraError> =>
  argument === "-" ? standardInput : Effect.succeed(argument)

const FLAG = /^--?[a-z][\w-]*(?:=|$)/i

/**
 * Any text is a valid task or query, so what opens with a dash must not be taken for a flag: the value of `--task`
 * is joined to it, and prose such as "- first point" moves behind `--`.
 */
export const disambiguated = (args: ReadonlyArray<string>): ReadonlyArray<string> => {
  const end = args.includes("--") ? args.indexOf("--") : args.length
  const [front, operands]: [Array<string>, Array<string>] = [[], []]
  for (const arg of args.slice(0, end)) {
    const last = front.at(-1) ?? ""
    const isProse = arg.startsWith("-") && arg !== "-" && !FLAG.test(arg) && Number.isNaN(Number(arg))
    if (arg.startsWith("-") && (isProse ? TEXT_FLAGS.includes(last) : last === "--task" && !TASKLESS.includes(arg)))
      front.push(`${front.pop()}=${arg}`)
    else (isProse ? operands : front).push(arg)
  }
  operands.push(...args.slice(end + 1))
  return end < args.length || operands.length > 0 ? [...front, "--", ...operands] : front
}

/** Those that are not operands behind `--`. */
export function ownArguments(given: ReadonlyArray<string>): ReadonlyArray<string> {
  const args = disambiguated(given)
  return args.includes("--") ? args.slice(0, args.indexOf("--")) : args
}

const TEXT_FLAGS = ["--task", "--exact"]
// After `--task`, these mean that the task was forgotten.
const TASKLESS = ["--json", "--help", "--session", "--cursor", "--repo", "--token-budget"]
