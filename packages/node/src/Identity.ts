import { isAbsolute, resolve } from "node:path"
import { fileURLToPath } from "node:url"
import { SoleraError } from "@solera/core"
import { findGit, runner } from "@solera/git/internal"
import type { Place } from "@solera/indexer/internal"
import * as Effect from "effect/Effect"

const MOST_HOPS = 5

/** The lines of git's answer; none if it fails. */
async function git(folder: string, ...args: ReadonlyArray<string>): Promise<ReadonlyArray<string>> {
  const program = findGit()
  const output = program ? await runner(program)(folder, args).catch(() => "") : ""
  return String(output).split(/\r?\n/).filter(Boolean)
}

/** `host/path`, the same over SSH and HTTPS and with any credentials. Undefined for a folder on this machine. */
export const hostedAt = (remote: string): string | undefined => {
  const url = remote.includes("://") ? URL.parse(remote) : null
  const scp = url || isAbsolute(remote) ? null : /^(?:[^@/]+@)?([^:/]{2,}):(.+)$/.exec(remote)
  const [host, path] = url ? [url.hostname, url.pathname] : [scp?.[1], scp?.[2]]
  if (!host || path === undefined || url?.protocol === "file:") return undefined
  return `${host}/${path.replace(/^\/+|(?:\.git)?\/*$/g, "")}`.toLowerCase()
}

async function identify(folder: string, hops: number): Promise<string | undefined> {
  const remotes = await git(folder, "config", "--get-regexp", "^remote\\..*\\.url$")
  const remote = (remotes.find((line) => line.startsWith("remote.origin.url ")) ?? remotes[0])?.replace(/^\S+ /, "")
  if (remote !== undefined) {
    const source = (): string => (remote.startsWith("file://") ? fileURLToPath(remote) : resolve(folder, remote))
    const found = hostedAt(remote) ?? (hops > 0 ? await identify(source(), hops - 1) : undefined)
    if (found !== undefined) return found
  }
  const [shallow] = await git(folder, "rev-parse", "--is-shallow-repository")
  return shallow === "false" ? (await git(folder, "rev-list", "--max-parents=0", "--branches")).at(-1) : undefined
}

/**
 * What every checkout of a repository agrees on, shallow ones too: where it is hosted, following local clones to their
 * source, or else its first commit. No file of the repository has a say, so a clone cannot claim another's data.
 */
export const identityOf = ({ root, checkout }: Place): Effect.Effect<string, SoleraError> =>
  Effect.flatMap(
    Effect.promise(async () => checkout && identify(root, MOST_HOPS).catch(() => undefined)),
    (identity) =>
      identity === undefined
        ? new SoleraError({
            code: "setup",
            message: `${root} has no remote and no first commit to be known by in the shared database.`,
            hint: "Set SOLERA_REPOSITORY to one name on every machine that works on it.",
          })
        : Effect.succeed(identity),
  )
