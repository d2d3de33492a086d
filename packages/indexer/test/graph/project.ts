import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { Graph, Memories, Worktrees } from "@solera/core/internal"
import { SecretMasker } from "@solera/secrets"
import { layerIndexMemory } from "@solera/storage/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { onTestFinished } from "vitest"
import { dependenciesOf } from "../../src/graph/index.ts"
import { layerGraph, layerWorktrees, locate } from "../../src/internal.ts"

export async function project(files, notes = []) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "solera-graph-")))
  const write = (files) => {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true })
      writeFileSync(join(root, path), typeof content === "string" ? content : JSON.stringify(content, null, 2))
    }
  }
  write(files)
  const place = await Effect.runPromise(locate(root, { exact: true }))
  const trees = Layer.provide(layerWorktrees(place), [layerIndexMemory, SecretMasker.layer({ envFiles: [] })])
  const memories = Layer.succeed(Memories, { nodes: () => Effect.succeed(notes) })
  const runtime = ManagedRuntime.make(Layer.provideMerge(layerGraph, [trees, memories]))
  onTestFinished(() => runtime.dispose().then(() => rmSync(root, { recursive: true, force: true })))
  const use = (work) => runtime.runPromise(Graph.Graph.use(work))
  const answer = (relation, target, more = {}) => use((graph) => graph.query({ relation, target, ...more }))
  /** The ids reached, in order of name, with `?` after a guess. */
  const ask = async (...question) =>
    (await answer(...question)).nodes.map(({ id, guessed }) => id + (guessed ? "?" : "")).sort()
  const dependencies = (path, name) =>
    runtime.runPromise(
      Effect.gen(function* () {
        const snapshot = yield* (yield* Worktrees).home.refresh
        const items = (yield* snapshot.open(path)).items.filter((item) => item.name === name)
        return (yield* dependenciesOf(snapshot, items)).map((entry) => `${entry.path}#${entry.name}`)
      }),
    )
  const open = (path) =>
    runtime.runPromise(Worktrees.use(({ home }) => Effect.flatMap(home.refresh, (snapshot) => snapshot.open(path))))
  return { open, write, use, answer, ask, dependencies }
}
