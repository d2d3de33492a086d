import { SoleraError } from "@solera/core"
import { oneLine, printable } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { Invocation } from "./Invocation.ts"

const UNWRITTEN = "The reply could not be written"

/** The reader stopped early, as `head` does. This goes by the message, which is all that a served command has of the error. */
export const isClosedPipe = (message: string): boolean => message.startsWith(UNWRITTEN) && message.includes("EPIPE")

/** Writes a result. It succeeds only once the text has left the process that was given the command. */
export const print = (text: string): Effect.Effect<void, SoleraError> =>
  Invocation.use(({ streams }) =>
    Effect.tryPromise({
      try: () => streams.output(printable(text.endsWith("\n") ? text : `${text}\n`)),
      catch: (error) =>
        new SoleraError({
          code: "failure",
          message: `${UNWRITTEN}: ${error instanceof Error ? error.message : error}.`,
          hint: "Run the command again.",
        }),
    }),
  )

/** A result as JSON, or as text for a person. */
export const show = <A>(json: boolean, value: A, asText: (value: A) => string): Effect.Effect<void, SoleraError> =>
  print(json ? JSON.stringify(value) : asText(value))

export const warn = (message: string): Effect.Effect<void> =>
  Invocation.useSync(({ streams }) => streams.error(`solera: ${oneLine(message)}\n`))

/** `share` is from 0 to 1. */
export const progressBar = (share: number): string => `[${"#".repeat(Math.min(share, 1) * 20).padEnd(20, "-")}]`

/** Columns padded to their widest cell, or `whenEmpty` when there is no row. */
export const table = (
  head: ReadonlyArray<string>,
  rows: ReadonlyArray<ReadonlyArray<string | number>>,
  whenEmpty: string,
): string => {
  if (rows.length === 0) return whenEmpty
  const cells = [head, ...rows].map((row) => row.map((cell) => oneLine(String(cell))))
  const widths = head.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0))
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n")
}
