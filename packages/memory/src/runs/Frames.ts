import type { SoleraError } from "@solera/core"
import type { FailedRun, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { FailureParser } from "./FailureParser.ts"
import { locationsOf } from "./Locations.ts"

/**
 * Where a command that Solera did not run failed, going by its output. Nothing is stored. A pipe hides an exit code, so
 * a failed test counts whatever that was, and where there is none, so does an error's message.
 */
export const framesOf: (
  snapshot: Snapshot,
  command: { readonly folder: string; readonly output: string; readonly failed: boolean | undefined },
) => Effect.Effect<FailedRun["places"], SoleraError> = Effect.fnUntraced(function* (snapshot, command) {
  const parser = new FailureParser(String)
  const read = parser.reader()
  read(new TextEncoder().encode(command.output))
  read()
  if (parser.tests.length === 0 && !(command.failed ?? parser.messages.length > 0)) return []
  const cwd = yield* Effect.orElseSucceed(snapshot.relative(command.folder), () => "")
  const locations = yield* locationsOf(snapshot, cwd, parser.mentions)
  return locations.map(({ path, item, line }) => ({ path, name: item, line }))
})
