import { SoleraError } from "@solera/core"
import { oneLine, printable } from "@solera/core/internal"
import * as CliError from "effect/cli/CliError"
import { ownArguments } from "./Input.ts"
import { isClosedPipe } from "./Output.ts"

const EXIT_CODES: Record<SoleraError["code"], number> = {
  usage: 1,
  unsafe: 2,
  stale: 3,
  setup: 3,
  storage: 4,
  failure: 4,
}

/** The parser sets its suggestions on lines of their own. */
const inOneLine = (message: string): string =>
  message
    .replace(
      /\s*Did you mean this\?\s*(.*)$/s,
      (_, names: string) => `. Did you mean ${names.trim().split(/\s+/).join(" or ")}?`,
    )
    .replace(/\s*\n\s*/g, " ")

const asError = (error: unknown): SoleraError => {
  if (error instanceof SoleraError) return error
  if (error instanceof CliError.ShowHelp) {
    // Later mistakes often only follow from the first, as unknown flags do from an unknown command.
    const message = inOneLine(error.errors[0]?.message ?? "")
    return new SoleraError({ code: "usage", message, hint: `See \`${error.commandPath.join(" ")} --help\`.` })
  }
  const message = error instanceof Error ? error.message : String(error)
  return new SoleraError({
    code: "failure",
    message,
    hint: "Try again. If it persists, report it with the output of `solera doctor`.",
  })
}

/** How the command with these arguments ends when it fails. */
export function reportOf(
  error: unknown,
  args: ReadonlyArray<string>,
): { code: number; stdout: string; stderr: string } {
  const { code, message, hint } = asError(error)
  const own = ownArguments(args)
  return {
    // Clients take a hook that fails for one that objects to the prompt.
    code: own[0] === "hook" ? 0 : EXIT_CODES[code],
    stdout: own.includes("--json") ? printable(`${JSON.stringify({ error: { code, message, hint } })}\n`) : "",
    stderr: isClosedPipe(message) ? "" : `solera: ${oneLine(message)}\n${oneLine(hint)}\n`,
  }
}
