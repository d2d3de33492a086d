import {
  type CompileRequest,
  type GraphAnswer,
  type GraphRequest,
  Packs,
  type ReadRequest,
  type Reply,
  Repository,
  type RepositoryStatus,
  type SearchRequest,
  SoleraError,
} from "@solera/core"
import { checked, Handle, Turns } from "@solera/core/internal"
import {
  type Author,
  type ChangeRequest,
  Notes,
  type Recalled,
  type RecallRequest,
  type RememberRequest,
  type Written,
} from "@solera/memory"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as ManagedRuntime from "effect/ManagedRuntime"
import * as Schema from "effect/Schema"
import * as Hooks from "./Hooks.ts"
import { auditPrivacy, type PrivacyReport } from "./Privacy.ts"
import { layerServices, type Options, type Services } from "./Wiring.ts"

/** A pack as data and as the text for a model, with the reason for each of its items. */
export interface PackResult extends Omit<Reply, "confirm" | "retract"> {}

const PromptRequest = Schema.Struct({
  ...Handle.fields,
  /** What the user wrote. Leave it out where a conversation starts or resumes. */
  text: Schema.optional(Schema.String),
})
export type PromptRequest = typeof PromptRequest.Type

/**
 * One repository, behind promises. Each rejects with a `SoleraError`. A turn counts as seen once its promise resolves,
 * so where a reply can be lost on its way to the model, go on by cursor and not by session id.
 */
export interface Solera {
  /** The code for a task, less what the cursor holds. */
  readonly compile: (request: CompileRequest) => Promise<PackResult>
  /** The best hits for a query. */
  readonly search: (request: SearchRequest) => Promise<PackResult>
  /** Items by their place or by their token. */
  readonly read: (request: ReadRequest) => Promise<PackResult>
  /**
   * What to add to a user's prompt unasked: what went stale, the pins that may not be held and, if the prompt clearly
   * matches code, the best items not yet held. Undefined, with no turn stored, when there is nothing to say.
   */
  readonly prompt: (request: PromptRequest) => Promise<PackResult | undefined>
  /** Answers an agent client's hook event, given as JSON, with what `solera hook CLIENT` would print. It may be empty. */
  readonly hook: (client: string, event: string) => Promise<string>
  /** Where a symbol or a file is used, tested or documented, and what it uses. */
  readonly graph: (request: GraphRequest) => Promise<GraphAnswer>
  /** Says that a session's context was compacted: nothing sent so far will be omitted or patched. */
  readonly expire: (sessionId: string) => Promise<void>
  /** Writes a new note, or corrects the one with this `id`. Its author is an agent unless another is named. */
  readonly remember: (request: RememberRequest, author?: Author) => Promise<Written>
  /** Confirms, accepts, retires, revives, supersedes, closes or links a note. Only a person may `accept`. */
  readonly changeNote: (request: ChangeRequest, author?: Author) => Promise<Written>
  /** The notes that match, each checked against the code as it is now. */
  readonly recall: (request?: RecallRequest) => Promise<Recalled>
  /** The root, the branch, how far the index has come, and the files that are left out. */
  readonly status: () => Promise<RepositoryStatus>
  /** What is stored, ignored and masked, and what can leave the machine. It reads every file. */
  readonly auditPrivacy: () => Promise<PrivacyReport>
  /** Waits for the calls under way, then releases the databases and the workers. */
  readonly close: () => Promise<void>
}

const AGENT: Author = { role: "agent", name: "agent", source: "library" }

const failureOf = (cause: unknown): SoleraError => {
  if (cause instanceof SoleraError) return cause
  const message = `Solera failed: ${String(cause)}`
  return Object.assign(new SoleraError({ code: "failure", message, hint: "Its `cause` says where." }), { cause })
}

const seen = ({ confirm, retract: _retract, ...answer }: Reply): Effect.Effect<PackResult> => Effect.as(confirm, answer)

const promptTurn = Effect.fnUntraced(function* (request: PromptRequest) {
  const { text = "", tokenBudget = Hooks.TOKEN_BUDGET, ...handle } = yield* checked(PromptRequest, request)
  const reply = yield* Turns.prompt({ ...handle, tokenBudget }, text)
  return reply && (yield* seen(reply))
})

const hookTurn = Effect.fnUntraced(function* (client: string, event: string) {
  const decode = yield* Hooks.decoderFor(client)
  const hook = decode(yield* checked(Schema.String, event))
  const output: Array<string> = []
  if (hook) yield* Hooks.answer(hook, { cwd: hook.folder, write: (text) => Effect.sync(() => void output.push(text)) })
  return output.join("")
})

/** Opens the repository around `root`. The first turn builds the index. */
export const open = async (options: Options = {}): Promise<Solera> => {
  const runtime = ManagedRuntime.make(layerServices(options))
  const running = new Set<Promise<unknown>>()
  let closed: Promise<void> | undefined

  const run = async <A>(work: Effect.Effect<A, SoleraError, Services>): Promise<A> => {
    if (closed) throw new SoleraError({ code: "usage", message: "This Solera is closed.", hint: "Open another." })
    const call = runtime.runPromiseExit(work)
    running.add(call)
    const exit = await call.finally(() => running.delete(call))
    if (Exit.isFailure(exit)) throw failureOf(Cause.squash(exit.cause))
    return exit.value
  }
  const answer = (turn: (packs: Packs["Service"]) => Effect.Effect<Reply, SoleraError>): Promise<PackResult> =>
    run(Effect.flatMap(Packs.use(turn), seen))

  await run(Effect.void)
  return {
    compile: (request) => answer((packs) => packs.compile(request)),
    search: (request) => answer((packs) => packs.search(request)),
    read: (request) => answer((packs) => packs.read(request)),
    prompt: (request) => run(promptTurn(request)),
    hook: (client, event) => run(hookTurn(client, event)),
    graph: (request) => run(Repository.use(({ graph }) => graph(request))),
    expire: (sessionId) =>
      run(Effect.flatMap(checked(Schema.NonEmptyString, sessionId), (id) => Packs.use((packs) => packs.expire(id)))),
    remember: (request, author = AGENT) => run(Notes.use((notes) => notes.remember(request, author))),
    changeNote: (request, author = AGENT) => run(Notes.use((notes) => notes.change(request, author))),
    recall: (request = {}) => run(Notes.use((notes) => notes.recall(request))),
    status: () => run(Repository.use(({ status }) => status)),
    auditPrivacy: () => run(auditPrivacy(options)),
    close() {
      closed ??= Promise.allSettled(running).then(() => runtime.dispose())
      return closed
    },
  }
}

/** @deprecated Use `PackResult`. */
export type Answer = PackResult
