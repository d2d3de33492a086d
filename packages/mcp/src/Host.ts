import { setTimeout as pause } from "node:timers/promises"
import { SoleraError } from "@solera/core"
import { Handle, oneLine } from "@solera/core/internal"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import * as Schema from "effect/Schema"
import type { Tool, Toolkit, ToolReply } from "./Tool.ts"

/** What is known of one call, besides its arguments. */
export interface Call {
  readonly clientName?: string | undefined
  /** The session of the calling agent, which a hook may add to the arguments as `soleraSession`. No tool sees that. */
  readonly conversation?: string | undefined
  /** The request's `_meta`. */
  readonly meta?: unknown
  /** Present when the client can be asked which folders it has open. */
  readonly roots?: (() => Promise<ReadonlyArray<string>>) | undefined
  /** Aborting it stops the work. */
  readonly signal?: AbortSignal | undefined
  /** Present when the client asked to hear of progress. */
  readonly progress?: ((done: number, total: number, message: string) => void) | undefined
}

export interface ToolResult {
  /** An MCP tool result. A failure is one too, so that the model reads its cause and next step. */
  readonly result: { content: Array<{ type: "text"; text: string }>; isError?: true }
  /**
   * Call it once the result is written to the client, and never if it was not. Or hand it the write while that is under
   * way: it confirms if the write succeeds, rejects if it fails, and holds back the client's next call meanwhile.
   */
  readonly confirm: (written?: Promise<unknown>) => Promise<void>
  /** Call it when a cancellation arrives for a result that was written, since the client has thrown that away. */
  readonly retract: () => Promise<void>
}

export interface HostOptions<R> {
  readonly toolkits: ReadonlyArray<Toolkit<NoInfer<R>>>
  /** Built at the first call, so that listing tools never waits for it. */
  readonly layer: Layer.Layer<R, SoleraError>
  /** Wraps every call, for instance to fit the reply to the client. */
  readonly around?: (
    run: Effect.Effect<ToolReply, SoleraError, R>,
    call: Call,
  ) => Effect.Effect<ToolReply, SoleraError, R>
}

/** Toolkits with their services, behind promises: all that a transport needs. */
export interface Host {
  /** As `tools/list` gives them. */
  readonly tools: Array<Omit<Tool<never>, "call">>
  /** Never rejects. */
  readonly call: (name: string, input: unknown, call?: Call) => Promise<ToolResult>
  readonly close: () => Promise<void>
}

const MOST_HOLD_MILLISECONDS = 2000

const namesSession = Schema.is(Schema.Struct({ soleraSession: Handle.fields.sessionId }))

const refusal = (error: unknown): ToolResult => {
  const text =
    error instanceof SoleraError
      ? `${error.message} ${error.hint}`
      : `Solera failed: ${String(error)}. Ask again, or read the files directly.`
  return {
    result: { content: [{ type: "text", text: oneLine(text) }], isError: true },
    confirm: async (written) => void (await written),
    retract: async () => {},
  }
}

export const host = <R>({ toolkits, layer, around = (run) => run }: HostOptions<R>): Host => {
  let runtime = ManagedRuntime.make(layer)
  const tools = new Map(toolkits.flatMap((toolkit) => toolkit.tools).map((tool) => [tool.name, tool]))
  // A client can answer faster than its last turn is confirmed. Its next turn must still start from that one.
  let confirming: Promise<unknown> = Promise.resolve()

  return {
    tools: Array.from(tools.values(), ({ call: _call, ...facts }) => facts),
    async call(name, input, call = {}) {
      const tool = tools.get(name)
      if (tool === undefined) {
        const hint = `The tools are ${[...tools.keys()].join(", ")}.`
        return refusal(new SoleraError({ code: "usage", message: `There is no tool named ${name}.`, hint }))
      }
      await confirming
      const used = runtime
      const built = await used.runPromiseExit(Effect.void)
      if (Exit.isFailure(built)) {
        // The cause may be mended by the next call, and no client restarts a server for that.
        if (runtime === used) runtime = ManagedRuntime.make(layer)
        await used.dispose()
        return refusal(Cause.squash(built.cause))
      }
      const { soleraSession: conversation, ...fields } = namesSession(input) ? input : { soleraSession: undefined }
      const run =
        conversation === undefined
          ? around(tool.call(input), call)
          : around(tool.call(fields), { ...call, conversation })
      const exit = await runtime.runPromiseExit(run, { signal: call.signal })
      if (Exit.isFailure(exit)) return refusal(Cause.squash(exit.cause))
      const { text, confirm = Effect.void, retract = Effect.void } = exit.value
      return {
        result: { content: [{ type: "text", text }] },
        async confirm(written) {
          const done = Promise.resolve(written).then(() => runtime.runPromiseExit(confirm))
          // A client that has stopped reading must not hold up the others.
          const soon = Promise.race([done, pause(MOST_HOLD_MILLISECONDS, undefined, { ref: false })])
          confirming = Promise.allSettled([confirming, soon]).then(() => {})
          await done
        },
        async retract() {
          confirming = confirming.then(() => runtime.runPromiseExit(retract))
          await confirming
        },
      }
    },
    async close() {
      await confirming
      await runtime.dispose()
    },
  }
}

/** @deprecated Use `ToolResult`. */
export type Answer = ToolResult
