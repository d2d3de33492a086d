import { existsSync } from "node:fs"
import type { Launch } from "@solera/clients/internal"
import { SoleraError } from "@solera/core"
import { AgentFolder } from "@solera/folder"
import { locate } from "@solera/indexer/internal"
import * as Effect from "effect/Effect"
import type { Places } from "../clients/Offer.ts"
import { program } from "../clients/ThisMachine.ts"

const DEFAULT_PORT = 4242

/** What a command is about, by real roots. `root` is the folder's when there is one. */
export interface Target extends Places {
  readonly root: string
}

/** DIR is an agent folder if it lies in one, else a repository. `--repo` adds a repository to a folder. */
export const targetOf = Effect.fnUntraced(function* (
  dir: string | undefined,
  repoFlag: string | undefined,
  further: ReadonlyArray<string> = [],
): Effect.fn.Return<Target, SoleraError> {
  const here = dir ?? "."
  const repositoryAt = (path: string) => Effect.map(locate(path), ({ root }) => root)
  const found = existsSync(here) ? AgentFolder.find(here) : undefined
  const folder = dir !== undefined && repoFlag !== undefined ? yield* AgentFolder.locate(dir) : found
  if (folder !== undefined && repoFlag === undefined && further.length > 0)
    return yield* new SoleraError({ code: "usage", message: "--with adds to a repository.", hint: "Add --repo DIR." })
  if (folder !== undefined)
    return {
      root: folder,
      folder,
      with: further,
      repo: repoFlag === undefined ? undefined : yield* repositoryAt(repoFlag),
    }
  const repo = yield* repositoryAt(repoFlag ?? here)
  return { root: repo, repo, with: further }
})

/** What the commands that deal with a server are told about it. */
export interface Served {
  readonly dir: string | undefined
  readonly repo: string | undefined
  readonly toolkits: ReadonlyArray<string>
  readonly with?: ReadonlyArray<string>
}

export const servedTarget = Effect.fnUntraced(function* ({
  dir,
  repo,
  toolkits,
  with: further,
}: Served): Effect.fn.Return<Target, SoleraError> {
  const target = yield* targetOf(dir, repo, further)
  if (target.repo !== undefined || toolkits.length === 0) return { ...target, toolkits }
  return yield* new SoleraError({
    code: "usage",
    message: "--tools adds to a repository's tools.",
    hint: "Add --repo DIR.",
  })
})

export const portOf = ({ folder }: Target, flag: number | undefined): Effect.Effect<number, SoleraError> =>
  flag !== undefined || folder === undefined
    ? Effect.succeed(flag ?? DEFAULT_PORT)
    : Effect.map(AgentFolder.read(folder), ({ port }) => port ?? DEFAULT_PORT)

/** What a client runs to get its own server for this target. */
export const stdioLaunch = ({ folder, repo, toolkits = [] }: Places): Launch => [
  ...program(),
  "mcp",
  "--stdio",
  ...(folder === undefined ? [] : ["--folder", folder]),
  ...(repo === undefined ? [] : ["--repo", repo]),
  ...(toolkits.length === 0 ? [] : ["--tools", toolkits.join()]),
]
