// How to run each agent client unattended, and how to read what it spent. Subagents count.
import { readdirSync, readFileSync } from "node:fs"
import { homedir } from "node:os"
import { join } from "node:path"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { sum } from "../figures.ts"
import type { Reply } from "../usage/spending.ts"

export interface Spending {
  /** Requests to the model. */
  readonly calls: number
  /** The tokens of those, in any grouping. */
  readonly replies: ReadonlyArray<Reply>
  /** In US dollars, where the client reckons it. */
  readonly cost?: number | undefined
}

export interface Agent {
  /** It takes the prompt on standard input. */
  readonly command: (root: string) => ReadonlyArray<string>
  /** `ask` gives the output of another command of the client. */
  readonly spending: (output: string, ask: (command: ReadonlyArray<string>) => Promise<string>) => Promise<Spending>
}

const { String: Text, Finite: Count, Struct, Literal, optional } = Schema

const parse = <A>(schema: Schema.Decoder<A>, json: string): ReadonlyArray<A> =>
  Option.toArray(Schema.decodeUnknownOption(Schema.fromJsonString(schema))(json))
const linesOf = <A>(schema: Schema.Decoder<A>, output: string): ReadonlyArray<A> =>
  output.split("\n").flatMap((line) => parse(schema, line))

const reply = (model: string, input: number, cacheWrite: number, cacheRead: number, output: number): Reply => ({
  model,
  tokens: { input, cacheWrite, cacheWrite1h: 0, cacheRead, output },
})

const ClaudeMessage = Struct({ type: Literal("assistant"), message: Struct({ id: Text, model: Text }) })
const ClaudeResult = Struct({
  total_cost_usd: Count,
  modelUsage: Schema.Record(
    Text,
    Struct({ inputTokens: Count, cacheCreationInputTokens: Count, cacheReadInputTokens: Count, outputTokens: Count }),
  ),
})

const claudeCode: Agent = {
  command: () => [
    ...["claude", "--print", "--output-format", "stream-json", "--verbose", "--forward-subagent-text"],
    ...["--allowedTools", "Read,Edit,Write,Grep,Glob,Bash,Agent,mcp__solera"],
  ],
  async spending(output) {
    const messages = linesOf(ClaudeMessage, output).filter(({ message }) => message.model !== "<synthetic>")
    const result = linesOf(ClaudeResult, output).at(-1)
    const replies = Object.entries(result?.modelUsage ?? {}).map(([model, it]) =>
      reply(model, it.inputTokens, it.cacheCreationInputTokens, it.cacheReadInputTokens, it.outputTokens),
    )
    return { calls: new Set(messages.map(({ message }) => message.id)).size, replies, cost: result?.total_cost_usd }
  },
}

const CodexThread = Struct({ thread_id: Text })
const CodexModel = Struct({ type: Literal("turn_context"), payload: Struct({ model: Text }) })
const CodexUsage = Struct({
  input_tokens: Count,
  cached_input_tokens: Count,
  cache_write_input_tokens: optional(Count),
  output_tokens: Count,
})
const CodexCount = Struct({
  payload: Struct({
    info: Struct({ total_token_usage: Struct({ total_tokens: Count }), last_token_usage: CodexUsage }),
  }),
})

/** Its output has neither the number of calls nor what subagents spent. Its transcripts, one for each thread, have both. */
const codex: Agent = {
  command: (root) => [
    ...["codex", "exec", "--json", "--sandbox", "workspace-write", "--dangerously-bypass-hook-trust"],
    ...["--config", `projects={${JSON.stringify(root)}={trust_level="trusted"}}`],
  ],
  async spending(output) {
    const id = linesOf(CodexThread, output)[0]?.thread_id
    if (id === undefined) return { calls: 0, replies: [] }
    const folder = join(process.env.CODEX_HOME || join(homedir(), ".codex"), "sessions")
    // Their paths start with the time, and a subagent starts after its parent.
    const paths = readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(".jsonl"))
      .sort()
    const transcripts = paths
      .slice(paths.findIndex((path) => path.includes(id)))
      .map((path) => readFileSync(join(folder, path), "utf8"))
      .filter((text) => text.slice(0, 2000).includes(id))
    const replies = transcripts.flatMap((text) => {
      const model = linesOf(CodexModel, text).at(-1)?.payload.model ?? "unknown"
      // A count is written again when only the rate limits change.
      const counts = new Map(
        linesOf(CodexCount, text).map(({ payload: { info } }) => [
          info.total_token_usage.total_tokens,
          info.last_token_usage,
        ]),
      )
      return Array.from(
        counts.values(),
        ({ input_tokens, cached_input_tokens: read, cache_write_input_tokens: written = 0, output_tokens }) =>
          reply(model, input_tokens - read - written, written, read, output_tokens),
      )
    })
    return { calls: replies.length, replies }
  },
}

const GeminiResult = Struct({
  stats: Struct({
    models: Schema.Record(
      Text,
      Struct({
        api: Struct({ totalRequests: Count }),
        tokens: Struct({ prompt: Count, cached: Count, candidates: Count, thoughts: Count }),
      }),
    ),
  }),
})

const gemini: Agent = {
  command: () => ["gemini", "--output-format", "json", "--approval-mode", "yolo"],
  async spending(output) {
    const models = Object.entries(parse(GeminiResult, output.slice(output.indexOf("{")))[0]?.stats.models ?? {})
    return {
      calls: sum(models.map(([, { api }]) => api.totalRequests)),
      replies: models.map(([model, { tokens: it }]) =>
        reply(model, it.prompt - it.cached, 0, it.cached, it.candidates + it.thoughts),
      ),
    }
  },
}

const OpencodeStep = Struct({
  type: Literal("step-finish"),
  cost: Count,
  tokens: Struct({ input: Count, output: Count, reasoning: Count, cache: Struct({ write: Count, read: Count }) }),
})
const OpencodeTask = Struct({ tool: Literal("task"), state: Struct({ metadata: Struct({ sessionId: Text }) }) })
const OpencodeEvent = Struct({ part: Schema.Unknown })
const OpencodeExport = Struct({ messages: Schema.Array(Struct({ parts: Schema.Array(Schema.Unknown) })) })

const opencode: Agent = {
  command: () => ["opencode", "run", "--format", "json"],
  async spending(output, ask) {
    const parts = linesOf(OpencodeEvent, output).map(({ part }) => part)
    for (const id of new Set(parts.filter(Schema.is(OpencodeTask)).map(({ state }) => state.metadata.sessionId))) {
      const [session] = parse(OpencodeExport, await ask(["opencode", "export", id]))
      parts.push(...(session?.messages.flatMap((message) => message.parts) ?? []))
    }
    const steps = parts.filter(Schema.is(OpencodeStep))
    return {
      calls: steps.length,
      replies: steps.map(({ tokens: it }) =>
        reply("unknown", it.input, it.cache.write, it.cache.read, it.output + it.reasoning),
      ),
      cost: sum(steps.map(({ cost }) => cost)),
    }
  },
}

export const AGENTS: ReadonlyMap<string, Agent> = new Map(
  Object.entries({ "claude-code": claudeCode, codex, gemini, opencode }),
)
