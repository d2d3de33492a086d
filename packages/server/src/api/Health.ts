import { basename } from "node:path"
import type { SoleraError } from "@solera/core"
import { type Status, Worktrees, withRefreshOptions } from "@solera/core/internal"
import { AgentFolder } from "@solera/folder"
import { embedAll, Inventory, modelState } from "@solera/node/internal"
import * as Effect from "effect/Effect"
import * as HttpApiBuilder from "effect/http-api/HttpApiBuilder"
import type { ConnectedClient } from "../ClientRegistry.ts"
import { hiddenIn } from "./Absence.ts"
import { Api, type Output } from "./contract/index.ts"
import { snapshotOf, worktreeNamed } from "./Worktree.ts"

/** What only the command that serves the page can know. */
export interface ServerInfo {
  /** The root of the agent folder, when one is served. */
  readonly folder: string | undefined
  readonly clients: Effect.Effect<ReadonlyArray<ConnectedClient>>
  readonly ledger: Effect.Effect<Output<"GET /context">, SoleraError>
}

/** A database with its journal. */
const stored = (name: string, folder: string): Output<"GET /health">["storage"][number] => {
  const files = Inventory.filesIn([folder]).filter(({ path }) => basename(path).startsWith(name))
  return { name, folder, bytes: Inventory.bytesOf(files) }
}

export const layer = ({ folder, clients, ledger }: ServerInfo) =>
  HttpApiBuilder.group(Api, "health", (handlers) => {
    // Only its root and name are used, which never change.
    let started: Status | undefined
    return handlers.handleAll({
      "GET /repository": Effect.fnUntraced(function* () {
        const { home, list } = yield* Worktrees
        const worktrees = yield* list
        started ??= yield* home.status
        const { root, worktree } = started
        return { name: basename(worktrees[0]?.root ?? root), worktree, worktrees, folder: folder ?? null }
      }),

      "GET /health": Effect.fnUntraced(function* ({ query: { worktree } }) {
        const status = yield* (yield* worktreeNamed(worktree)).status
        const isRemote = Inventory.databaseOf(process.env) === "postgres"
        const state = isRemote
          ? { name: "PostgreSQL", folder: null, bytes: null }
          : stored("state.db", status.stateFolder)
        const storage = [stored("index.db", status.indexFolder), state]
        return { warnings: [], repositories: [], ...status, storage, clients: yield* clients }
      }),

      "GET /hidden": ({ query: { worktree } }) =>
        snapshotOf(worktree).pipe(withRefreshOptions({ wait: 0 }), Effect.flatMap(hiddenIn)),

      "GET /model": Effect.fnUntraced(function* ({ query: { worktree } }) {
        return yield* modelState(process.env, yield* snapshotOf(worktree).pipe(withRefreshOptions({ wait: 0 })))
      }),

      "POST /sync": Effect.fnUntraced(function* ({ payload: { worktree, vectors } }) {
        const { workspace, status } = yield* worktreeNamed(worktree)
        const snapshot = yield* workspace.pipe(withRefreshOptions({ wait: Number.POSITIVE_INFINITY }))
        const warnings = vectors ? yield* embedAll(snapshot) : []
        return { index: (yield* status).index, warnings }
      }),

      "GET /context": () => ledger,

      "GET /flows": () =>
        folder === undefined ? Effect.succeed({ flows: [], problems: [] }) : AgentFolder.read(folder),
    })
  })
