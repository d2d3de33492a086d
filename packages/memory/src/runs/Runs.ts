import { NoteStore, SoleraError } from "@solera/core"
import { checked, Field, Identifier } from "@solera/core/internal"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import { contextAt, type MemoryContext, type MemoryServices, normalFlags } from "../MemoryContext.ts"
import type { Author } from "../Note.ts"
import { RunRequest } from "../Requests.ts"
import { signed } from "../Signature.ts"
import type { Ended, Launch } from "./Child.ts"
import { FailureParser } from "./FailureParser.ts"
import { locationsOf } from "./Locations.ts"
import { type Run, type RunBody, runs } from "./Run.ts"
import { treeOf, watch } from "./Tree.ts"

const MOST_CHANGED_FILES = 20

const optional = Schema.optional
const { list, words } = Field
const Sha256 = Schema.String.check(Schema.isPattern(/^[0-9a-f]{64}$/i))
const Time = words(60).check(
  Schema.makeFilter((value) => !Number.isNaN(Date.parse(value)) || "Expected an ISO 8601 time"),
)

export const ReportRequest = Schema.Struct({
  ...RunRequest.fields,
  command: words(20_000),
  exitCode: Schema.Int,
  passed: optional(Schema.Boolean),
  files: optional(list(4096, 200)),
  stdoutHash: optional(Sha256),
  stderrHash: optional(Sha256),
  startedAt: optional(Time),
  endedAt: optional(Time),
})

type Setting = Pick<RunBody, keyof typeof RunRequest.fields | "version" | "worktree" | "branch" | "commit">

const settingOf = Effect.fnUntraced(function* (
  { snapshot, mask }: MemoryContext,
  request: typeof RunRequest.Type,
): Effect.fn.Return<Setting, SoleraError> {
  const [{ worktree }, { branch, commit }] = [snapshot, snapshot.git]
  return {
    version: 1,
    kind: request.kind ?? "run",
    framework: request.framework && mask(request.framework),
    sessionId: request.sessionId && mask(request.sessionId),
    environmentScope: request.environmentScope && mask(request.environmentScope),
    featureFlags: normalFlags(request.featureFlags?.map(mask)),
    cwd: yield* snapshot.relative(request.cwd ?? "."),
    ...{ worktree, branch, commit },
  }
})

const keep = Effect.fnUntraced(function* (body: RunBody): Effect.fn.Return<Run, SoleraError, NoteStore> {
  const id = `r${(yield* Identifier.random).slice(1)}`
  // The latest run of a command is its result, so runs keep their order when the clock is set back.
  const [last] = yield* runs.recent(1)
  const at = Math.max(yield* Clock.currentTimeMillis, (last?.at ?? 0) + 1)
  if (yield* (yield* NoteStore).append([runs.record(id, 1, at, body)])) return { id, revision: 1, at, ...body }
  return yield* new SoleraError({ code: "storage", message: `There is a run ${id} already.`, hint: "Try again." })
})

/** Records a result that Solera did not see. It stays marked as reported. */
export const report = Effect.fn("Runs.report")(function* (
  input: typeof ReportRequest.Type,
  author: Author,
): Effect.fn.Return<Run, SoleraError, MemoryServices> {
  const request = yield* checked(ReportRequest, input)
  const context = yield* contextAt(request)
  const now = yield* Clock.currentTimeMillis
  return yield* keep({
    ...(yield* settingOf(context, request)),
    evidence: "reported",
    reportedBy: yield* signed(author, context.mask),
    command: context.mask(request.command),
    exitCode: request.exitCode,
    passed: request.exitCode === 0 && request.passed !== false,
    files: request.files?.map(context.mask),
    stdoutHash: request.stdoutHash,
    stderrHash: request.stderrHash,
    startedAt: new Date(request.startedAt ?? now).toISOString(),
    endedAt: new Date(request.endedAt ?? now).toISOString(),
    tree: yield* treeOf(context.snapshot),
    failedTests: [],
    locations: [],
  })
})

const quoted = (argument: string): string =>
  /^[\w@%+=:,./-]+$/.test(argument) ? argument : `'${argument.replaceAll("'", "'\\''")}'`

/** Notes the state of the tree before a command starts. */
const begin = Effect.fnUntraced(function* (command: ReadonlyArray<string>, request: typeof RunRequest.Type) {
  const before = yield* contextAt(request)
  const setting = yield* settingOf(before, request)
  const changedSince = yield* watch(before.snapshot)
  const startedAt = new Date(yield* Clock.currentTimeMillis).toISOString()
  const failure = new FailureParser(before.mask)

  const record = Effect.fnUntraced(function* ({ exitCode, stdoutHash, stderrHash, cutOff }: Ended) {
    if (cutOff && exitCode !== 0) {
      const message = "Its output was closed early, which may be why it failed."
      return yield* new SoleraError({ code: "failure", message, hint: "Let it write all of its output." })
    }
    const endedAt = new Date(yield* Clock.currentTimeMillis).toISOString()
    const { snapshot, mask } = yield* contextAt(request)
    const passed = exitCode === 0
    return yield* keep({
      ...setting,
      evidence: "observed",
      // Masked before quoting, which could break up a secret, and after, where one spans two arguments.
      command: mask(command.map(mask).map(quoted).join(" ")),
      ...{ exitCode, passed, stdoutHash, stderrHash, startedAt, endedAt },
      tree: yield* treeOf(snapshot),
      changedFiles: (yield* changedSince(snapshot)).slice(0, MOST_CHANGED_FILES),
      failedTests: passed ? [] : failure.tests,
      messages: passed ? undefined : failure.messages,
      locations: passed ? [] : yield* locationsOf(snapshot, setting.cwd, failure.mentions),
    })
  })
  return { failure, record }
})

/** Runs a command in `cwd` and records it. Trouble with the record stops neither the command nor its exit code. */
export const observe = Effect.fn("Runs.observe")(function* (
  command: ReadonlyArray<string>,
  input: typeof RunRequest.Type,
  outputs: Pick<Launch, "stdout" | "stderr">,
): Effect.fn.Return<{ readonly exitCode: number; readonly run: Run | SoleraError }, SoleraError, MemoryServices> {
  const request = yield* checked(RunRequest, input)
  const begun = yield* Effect.result(begin(command, request))
  const failure = Result.getOrUndefined(begun)?.failure
  const { run } = yield* Effect.promise(() => import("./Child.ts"))
  const ended = yield* run({ command, cwd: request.cwd ?? ".", failure, ...outputs })
  const recorded = Effect.flatMap(Effect.fromResult(begun), ({ record }) => record(ended))
  return { exitCode: ended.exitCode, run: yield* Effect.catch(recorded, Effect.succeed) }
})

/** Without what only the store needs. */
export const shown = ({ version: _version, revision: _revision, at: _at, ...run }: Run) => run
