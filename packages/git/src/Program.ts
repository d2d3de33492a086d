import { execFile } from "node:child_process"
import { accessSync, constants, statSync } from "node:fs"
import { delimiter, isAbsolute, join } from "node:path"

const TIME_LIMIT_SECONDS = 60

/** Git's path. The current folder is never searched, as Windows would, since it may be the untrusted repository. */
export function findGit(): string | undefined {
  const name = process.platform === "win32" ? "git.exe" : "git"
  for (const folder of (process.env.PATH ?? "").split(delimiter).filter(isAbsolute))
    try {
      accessSync(join(folder, name), constants.X_OK)
      if (statSync(join(folder, name)).isFile()) return join(folder, name)
    } catch {}
  return undefined
}

export interface Options {
  /** Exit code 1 is an empty answer. */
  readonly mayFindNothing?: boolean
  /** It compares files on disk, which git would pipe through the filters that their attributes name. */
  readonly readsFiles?: boolean
  readonly input?: string
  readonly signal?: AbortSignal
}

/** Gives git's output, or rejects with what git said. */
export type Run = (folder: string, args: ReadonlyArray<string>, options?: Options) => Promise<Buffer>

/** Each of these would let a repository's settings run a program. */
const DISARMED = ["core.fsmonitor=", "log.showSignature=false"].flatMap((setting) => ["-c", setting])
const FILTERS = ["config", "-z", "--name-only", "--get-regexp", "^filter\\..*\\.(clean|process|required)$"]

/** A git hook that starts Solera sets variables such as GIT_DIR, which would turn git to another repository. */
const INHERITED = /^(?!GIT_)|^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+)|EXEC_PATH)$/i

function environment(inherited: NodeJS.ProcessEnv, emptied: ReadonlyArray<string>): NodeJS.ProcessEnv {
  const env = { ...inherited }
  let count = Number(env.GIT_CONFIG_COUNT) || 0
  for (const key of emptied) {
    env[`GIT_CONFIG_KEY_${count}`] = key
    env[`GIT_CONFIG_VALUE_${count++}`] = ""
  }
  const offline = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" }
  return { ...env, ...offline, GIT_CONFIG_COUNT: String(count), GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" }
}

/** The entries of an output that `-z` asked for. */
export const fields = (output: Buffer): ReadonlyArray<string> => output.toString().split("\0").slice(0, -1)

/** Runs the git at this path so that it takes no lock, opens no connection, and starts nothing that a repository names. */
export function runner(program: string): Run {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)))
  const run: Run = async (cwd, args, { mayFindNothing, readsFiles, input, signal } = {}) => {
    const env = environment(inherited, readsFiles ? fields(await run(cwd, FILTERS, { mayFindNothing: true })) : [])
    const limits = { maxBuffer: 2 ** 28, timeout: TIME_LIMIT_SECONDS * 1000 }
    return new Promise((resolve, reject) => {
      const options = { ...limits, cwd, env, signal, encoding: "buffer", windowsHide: true } as const
      const child = execFile(program, [...DISARMED, ...args], options, (error, stdout, stderr) => {
        if (!error || (error.code === 1 && mayFindNothing)) return resolve(stdout)
        const said = error.killed ? `no answer in ${TIME_LIMIT_SECONDS} seconds` : stderr.toString().trim()
        reject(new Error(said || error.message))
      })
      child.stdin?.on("error", () => {}).end(input)
    })
  }
  return run
}
