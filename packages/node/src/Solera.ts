import {
  type CompileRequest,
  Packs,
  type ReadRequest,
  type Reply,
  Repository,
  type RepositoryStatus,
  type SearchRequest,
  SoleraError,
} from "@solera/core"
import { checked } from "@solera/core/internal"
import {
  type Author,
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
import { layer } from "./Layers.ts"
import type { Options } from "./Wiring.ts"

/** A pack as data and as the text for a model, with the reason for each of its items. */
export interface PackResult extends Omit<Reply, "confirm" | "retract"> {}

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
  /** Says that a session's context was compacted: nothing sent so far will be omitted or patched. */
  readonly expire: (sessionId: string) => Promise<void>
  /** Writes a new note, or corrects the one with this `id`. Its author is an agent unless another is named. */
  readonly remember: (request: RememberRequest, author?: Author) => Promise<Written>
  /** The notes that match, each checked against the code as it is now. */
  readonly recall: (request?: RecallRequest) => Promise<Recalled>
  /** The root, the branch, how far the index has come, and the files that are left out. */
  readonly status: () => Promise<RepositoryStatus>
  /** Waits for the calls under way, then releases the databases and the workers. */
  readonly close: () => Promise<void>
}

const AGENT: Author = { role: "agent", name: "agent", source: "library" }

const failureOf = (cause: unknown): SoleraError => {
  if (cause instanceof SoleraError) return cause
  const message = `Solera failed: ${String(cause)}`
  return Object.assign(new SoleraError({ code: "failure", message, hint: "Its `cause` says where." }), { cause })
}

/** Opens the repository around `root`. The first turn builds the index. */
export const open = async (options: Options = {}): Promise<Solera> => {
  const runtime = ManagedRuntime.make(layer(options))
  const running = new Set<Promise<unknown>>()
  let closed: Promise<void> | undefined

  const run = async <A>(work: Effect.Effect<A, SoleraError, Packs | Notes | Repository>): Promise<A> => {
    if (closed) throw new SoleraError({ code: "usage", message: "This Solera is closed.", hint: "Open another." })
    const call = runtime.runPromiseExit(work)
    running.add(call)
    const exit = await call.finally(() => running.delete(call))
    if (Exit.isFailure(exit)) throw failureOf(Cause.squash(exit.cause))
    return exit.value
  }
  const answer = (turn: (packs: Packs["Service"]) => Effect.Effect<Reply, SoleraError>): Promise<PackResult> =>
    run(Effect.flatMap(Packs.use(turn), ({ confirm, retract: _retract, ...reply }) => Effect.as(confirm, reply)))

  await run(Effect.void)
  return {
    compile: (request) => answer((packs) => packs.compile(request)),
    search: (request) => answer((packs) => packs.search(request)),
    read: (request) => answer((packs) => packs.read(request)),
    expire: (sessionId) =>
      run(Effect.flatMap(checked(Schema.NonEmptyString, sessionId), (id) => Packs.use((packs) => packs.expire(id)))),
    remember: (request, author = AGENT) => run(Notes.use((notes) => notes.remember(request, author))),
    recall: (request = {}) => run(Notes.use((notes) => notes.recall(request))),
    status: () => run(Repository.use(({ status }) => status)),
    close() {
      closed ??= Promise.allSettled(running).then(() => runtime.dispose())
      return closed
    },
  }
}

/** @deprecated Use `PackResult`. */
export type Answer = PackResult
