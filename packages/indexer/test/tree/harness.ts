import { execFileSync } from "node:child_process"
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { IndexStore, Worktrees } from "@solera/core/internal"
import { SecretMasker } from "@solera/secrets"
import { layerIndexSqlite } from "@solera/storage/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { afterAll, onTestFinished, vi } from "vitest"
import { layerWorktrees } from "../../src/host/worktrees.ts"
import { locate } from "../../src/tree/place.ts"

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "solera-tree-")))
afterAll(() => rmSync(scratch, { recursive: true, force: true }))

export const home = join(scratch, "home")
mkdirSync(home)
for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home)
for (const name of ["XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL"]) vi.stubEnv(name, undefined)
vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1")

export const run = Effect.runPromise
export const failure = (effect) => run(Effect.flip(effect))

export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), content)
  }
  return root
}

export const folder = (files = {}) => write(mkdtempSync(join(scratch, "r")), files)

const IDENTITY = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
export const git = (cwd, ...args) =>
  execFileSync("git", [...IDENTITY, ...args], { cwd, encoding: "utf8", stdio: "pipe" }).trimEnd()

export function commit(root, subject = "Change") {
  git(root, "add", "--all")
  git(root, "commit", "--quiet", "--allow-empty", "--message", subject)
  return root
}

export function repo(files, root = folder()) {
  git(write(root, files), "init", "--quiet", "--initial-branch", "main")
  return commit(root, "Start")
}

/** Waits until what was written has a stamp that can be relied on, so that the next refresh takes its quick path. */
export const settle = () => new Promise((resolve) => setTimeout(resolve, 45))

export const indexBytes = (root) =>
  readdirSync(join(root, ".solera"))
    .map((name) => readFileSync(join(root, ".solera", name), "latin1"))
    .join("")

/** One process's view of a folder. `parsed` counts the texts that it has added to the index. */
export async function view(root, { gitLayer, ...options } = {}) {
  const place = await run(locate(root, options))
  const counted = { parsed: 0 }
  const counting = Layer.effect(
    IndexStore,
    IndexStore.useSync((store) => ({
      ...store,
      record: (reading, change) => {
        counted.parsed += change.contents.length
        return store.record(reading, change)
      },
    })),
  ).pipe(Layer.provide(layerIndexSqlite(place.indexFolder)))
  const masker = SecretMasker.layer({ envFiles: [] })
  const runtime = ManagedRuntime.make(Layer.provide(layerWorktrees(place, gitLayer), [counting, masker]))
  onTestFinished(() => runtime.dispose())
  const worktrees = await runtime.runPromise(Worktrees)
  const refresh = () => run(worktrees.home.refresh)
  return Object.assign(counted, {
    place,
    worktrees,
    refresh,
    close: () => runtime.dispose(),
    status: () => run(worktrees.home.status),
    paths: async () => [...(await refresh()).files.keys()],
    skipped: async () => Object.fromEntries((await refresh()).skipped.map(({ path, reason }) => [path, reason])),
    text: async (path) => (await run((await refresh()).open(path)))?.items.map((item) => item.text).join("\n"),
    /** The paths that the word index finds for a term. */
    find: async (term) => {
      const {
        files,
        index: { words },
      } = await refresh()
      const [texts, postings] = await run(Effect.all([words.texts, words.postings([term])]))
      return [...files].flatMap(([path, hash]) => (postings.get(term)?.texts.includes(texts.get(hash)?.id) ? path : []))
    },
  })
}

/** A seeded generator of whole numbers below its argument. */
export function randomFrom(seed) {
  let state = seed
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * below)
  }
}
