import { hash } from "node:crypto"
import { Notes, type RememberRequest } from "@solera/memory"
import { type MemoryServices, Runs } from "@solera/memory/internal"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { handle, optional, Texts } from "../Fields.ts"
import { type Annotations, type Tool, tool } from "../Tool.ts"
import { narrowing } from "./grape-scope.ts"
import { agent } from "./memory.ts"

// Grape's record tools. Whatever a call says of itself, it is stored as an agent's statement and never as a proof.

const ADDS: Annotations = { destructiveHint: false, openWorldHint: false }

const required = (description: string) => Schema.String.annotate({ description })
const COMPUTED = optional(Schema.String, "Computed here")
const sha256 = (text: string): string => hash("sha256", text, "hex")

const origin = {
  sessionId: optional(Schema.String, "Your session"),
  reportedBy: optional(Schema.String, "Always taken as agent"),
}
const forNotes = {
  ...origin,
  scope: optional(Schema.Record(Schema.String, Schema.Json), "Where it applies: branch, environment, featureFlags"),
  anchors: optional(Texts, "PATH[#SYMBOL] of the code that it is about"),
  cwd: handle.cwd,
}

const keep = Effect.fnUntraced(function* (
  { sessionId, scope, anchors, cwd }: Schema.Struct<typeof forNotes>["Type"],
  note: Pick<RememberRequest, "kind" | "text">,
  facts: Readonly<Record<string, string | undefined>>,
  next = "",
) {
  const all = { ...facts, sessionId, scope: scope && Object.keys(scope).length > 0 ? JSON.stringify(scope) : undefined }
  const properties = Object.fromEntries(Object.entries(all).flatMap(([name, value]) => (value ? [[name, value]] : [])))
  const { limits, remark } = yield* narrowing(scope, cwd)
  const request = { ...note, ...limits, properties, anchors, cwd }
  const { id, revision, warnings = [] } = yield* (yield* Notes).remember(request, yield* agent)
  const stored = `Stored as note ${id}, revision ${revision}: your statement, and no proof.${remark}${next}`
  return { text: [stored, ...warnings].join("\n") }
})

const recordCandidate = tool({
  name: "record_candidate",
  description: "Save something that you believe about the code, as a note.",
  input: Schema.Struct({
    subject: required("What it is about"),
    claimText: required("The statement"),
    claimType: optional(Schema.String, "Its sort"),
    sourceId: optional(Schema.String, "Where you saw it"),
    ...forNotes,
  }),
  annotations: ADDS,
  run: ({ subject, claimText, claimType, sourceId, ...rest }) =>
    keep(rest, { kind: "insight", text: `${subject}: ${claimText}` }, { claimType, sourceId }),
})

const recordUserDecision = tool({
  name: "record_user_decision",
  description: "Save what the user answered to a question, as a note.",
  input: Schema.Struct({
    prompt: required("The question"),
    response: required("The answer"),
    promptHash: COMPUTED,
    responseHash: COMPUTED,
    confirmationChannel: optional(
      Schema.Literals(["cli_prompt", "mcp_user_confirmation", "config_file", "rule_file"]),
      "How it came",
    ),
    confirmedByUser: optional(Schema.Boolean, "False if the user has not confirmed it"),
    confirmedAt: optional(Schema.String, "ISO time"),
    ...forNotes,
  }),
  annotations: ADDS,
  run: ({ prompt, response, confirmationChannel, confirmedByUser = true, confirmedAt, ...rest }) =>
    keep(
      rest,
      {
        kind: confirmedByUser ? "decision" : "question",
        text: `${prompt}\n${confirmedByUser ? "Answer" : "Unconfirmed answer"}: ${response}`,
      },
      { promptHash: sha256(prompt), responseHash: sha256(response), confirmationChannel, confirmedAt },
    ),
})

const requestUserConfirmation = tool({
  name: "request_user_confirmation",
  description: "Save a question that the user must answer, as a note. You must still ask it.",
  input: Schema.Struct({
    prompt: required("The question"),
    promptHash: COMPUTED,
    reason: optional(Schema.String, "Why it matters"),
    ...forNotes,
  }),
  annotations: ADDS,
  run: ({ prompt, reason, ...rest }) =>
    keep(rest, { kind: "question", text: prompt }, { promptHash: sha256(prompt), reason }, " Now ask the user."),
})

const forRuns = {
  command: required("As it was run"),
  exitCode: Schema.Int.annotate({ description: "Its exit code" }),
  cwd: optional(Schema.String, "Where it ran"),
  stdout: optional(Schema.String, "Only its hash is kept"),
  stderr: optional(Schema.String, "Only its hash is kept"),
  commandHash: optional(Schema.String, "Not needed"),
  stdoutHash: optional(Schema.String, "SHA-256, in place of stdout"),
  stderrHash: optional(Schema.String, "SHA-256, in place of stderr"),
  startedAt: optional(Schema.String, "ISO time"),
  endedAt: optional(Schema.String, "ISO time"),
  ...origin,
}

const report = Effect.fnUntraced(function* (
  { stdout, stderr, commandHash: _hash, reportedBy: _by, ...run }: Schema.Struct<typeof forRuns>["Type"],
  test?: Pick<typeof Runs.ReportRequest.Type, "kind" | "passed" | "framework" | "files">,
) {
  const stdoutHash = stdout === undefined ? run.stdoutHash : sha256(stdout)
  const stderrHash = stderr === undefined ? run.stderrHash : sha256(stderr)
  const { id } = yield* Runs.report({ ...run, stdoutHash, stderrHash, ...test }, yield* agent)
  return {
    text: `Stored as run ${id}, marked as reported. For a proof, use \`solera ${test ? "test" : "run"} -- COMMAND\`.`,
  }
})

const recordCommandResult = tool({
  name: "record_command_result",
  description: "Report how a command ended.",
  input: Schema.Struct(forRuns),
  annotations: ADDS,
  run: (run) => report(run),
})

const recordTestResult = tool({
  name: "record_test_result",
  description: "Report how a run of tests ended.",
  input: Schema.Struct({
    ...forRuns,
    passed: optional(Schema.Boolean, "Default: the exit code is 0"),
    testFramework: optional(Schema.String, "Its name"),
    testFiles: optional(Texts, "Paths"),
  }),
  annotations: ADDS,
  run: ({ passed, testFramework: framework, testFiles: files, ...run }) =>
    report(run, { kind: "test", passed, framework, files }),
})

export const records: ReadonlyArray<Tool<Notes | MemoryServices>> = [
  recordCandidate,
  recordCommandResult,
  recordTestResult,
  recordUserDecision,
  requestUserConfirmation,
]
