import { oneLine } from "@solera/core/internal"
import * as Schema from "effect/Schema"
import type { Mask } from "../Alias.ts"
import { collection, type Stored } from "../Collection.ts"
import { describe } from "../MemoryContext.ts"
import { Author } from "../Note.ts"
import { shortened, who } from "../notes/Text.ts"
import { treeKey } from "./Tree.ts"

const Text = Schema.String
const optional = Schema.optional
const NullOr = Schema.NullOr

/** A run. This is a stored format: fields may be added as optional, and nothing else. */
export const RunBody = Schema.Struct({
  version: Schema.Literal(1),
  kind: Schema.Literals(["run", "test"]),
  /** Only Solera's own runner observes. */
  evidence: Schema.Literals(["observed", "reported"]),
  reportedBy: optional(Author),
  command: Text,
  /** Relative to the root. */
  cwd: Text,
  exitCode: Schema.Int,
  passed: Schema.Boolean,
  framework: optional(Text),
  files: optional(Schema.Array(Text)),
  /** SHA-256 of the bytes. */
  stdoutHash: optional(Text),
  stderrHash: optional(Text),
  startedAt: Text,
  endedAt: Text,
  /** A hash of the tree when it ended. */
  tree: Text,
  /** Some of the files that were written during the run. With any, its result speaks for no tree. */
  changedFiles: optional(Schema.Array(Text)),
  worktree: Text,
  branch: NullOr(Text),
  commit: NullOr(Text),
  sessionId: optional(Text),
  environmentScope: optional(Text),
  featureFlags: Schema.Array(Text),
  failedTests: Schema.Array(Text),
  /** What the first failed assertions said, masked. */
  messages: optional(Schema.Array(Text)),
  /** `item` is the name of the item that the line was in. */
  locations: Schema.Array(Schema.Struct({ path: Text, line: Schema.Int, item: Text })),
})
export type RunBody = typeof RunBody.Type
export type Run = Stored<RunBody>

/** Runs of one series answer the same question, so the latest stands for all. */
export const seriesOf = (run: RunBody): string =>
  JSON.stringify([run.evidence, run.command, run.cwd, run.environmentScope, run.featureFlags])

export const runs = collection("run", RunBody, ({ tree }) => [treeKey(tree)])

const some = (list: ReadonlyArray<string>, most: number): string =>
  list.slice(0, most).join("; ") + (list.length > most ? `; and ${list.length - most} more` : "")

/** The command and its result. A report never reads as a result that was seen. */
export function outcomeOf(run: RunBody, mask: Mask): string {
  const limits = [...(run.cwd === "" ? [] : [`in ${run.cwd}`]), ...describe(run).map(mask)]
  // Masked before it is cut, or half a secret would pass.
  const command = shortened(mask(run.command), 200)
  const what = `\`${command}\`${limits.length > 0 ? ` (${limits.join(", ")})` : ""}`
  if (run.evidence === "observed") return `${what} ${run.passed ? "passed" : `failed with exit code ${run.exitCode}`}`
  const reporter = run.reportedBy ? mask(who(run.reportedBy)) : "an agent"
  return `Not observed: ${reporter} reported ${run.passed ? "success" : "failure"} (exit code ${run.exitCode}) of ${what}`
}

export const asText = (run: RunBody, mask: Mask): string =>
  [
    `${outcomeOf(run, mask)}${run.evidence === "observed" ? ", observed on this tree" : ""}.`,
    ...(run.failedTests.length > 0 ? [`Failing: ${some(run.failedTests.map(mask), 5)}`] : []),
    ...(run.locations.length > 0
      ? [
          `At: ${some(
            run.locations.map(({ path, line }) => `${path}:${line}`),
            5,
          )}`,
        ]
      : []),
    // Indented, so that no line of a message can pass for one of those above.
    ...(run.messages ?? []).flatMap((message) =>
      mask(message)
        .split("\n")
        .map((line, at) => `${at === 0 ? "Message:" : " "} ${line}`),
    ),
  ]
    .map(oneLine)
    .join("\n")
