import { spawnSync } from "node:child_process"
import { randomInt, randomUUID } from "node:crypto"
import { existsSync, readdirSync, readFileSync } from "node:fs"
import * as Option from "effect/Option"
import { locate } from "./Environment.ts"

// Job control and `setsid` take a process out of a script's group. It is then known by its session, by its parent, or
// by a mark that it inherited: a variable and, since `env -i` drops that, a resource limit.

/** What tells the processes of one script from all others. */
export interface ProcessMarks {
  /** The script's own process, which leads its session. */
  readonly pid: number
  /** `NAME=value`, in the environment of this script alone. */
  readonly mark: string
  /** A regular expression for its line in `/proc/PID/limits`. */
  readonly limit: string
  /** When the script started, in Linux's clock ticks. */
  readonly since: number
}

interface Entry {
  readonly pid: number
  readonly parent: number
  readonly isOurs: boolean
}

/** Empty for a process that is gone, or is another user's. */
const proc = (pid: number, file: string): string =>
  Option.getOrElse(Option.liftThrowable(() => readFileSync(`/proc/${pid}/${file}`, "latin1"))(), () => "")

/** The program's name comes before these fields, and may hold any character. */
const statOf = (pid: number) => {
  const stat = proc(pid, "stat")
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ")
  return { state: fields[0], parent: Number(fields[1]), session: Number(fields[3]), since: Number(fields[19]) }
}

const MARK = "SOLERA_SCRIPT"

/** A command with marks that all its descendants inherit, and its family once it runs. */
export function marked(program: string, args: ReadonlyArray<string>, env: NodeJS.ProcessEnv) {
  // Linux no longer enforces the limit on file locks, so any number can stand there.
  const [id, locks] = [randomUUID(), randomInt(2 ** 30, 2 ** 31)]
  const mayLimit = /^Max file locks +\w+ +unlimited/m.test(proc(process.pid, "limits"))
  // With a program that is missing, the error must be ours and not prlimit's.
  const prlimit = mayLimit && existsSync(program) ? locate("prlimit") : undefined
  return {
    program: prlimit ?? program,
    args: prlimit ? [`--locks=${locks}:`, "--", program, ...args] : args,
    env: { ...env, [MARK]: id },
    familyOf: (pid: number): ProcessMarks => ({
      pid,
      mark: `${MARK}=${id}`,
      limit: `Max file locks +${locks} `,
      since: statOf(pid).since,
    }),
  }
}

/** No process that is older than the script is looked into. */
const fromProc = (family: ProcessMarks): ReadonlyArray<Entry> =>
  readdirSync("/proc")
    .map(Number)
    .filter(Number.isInteger)
    .flatMap((pid) => {
      const { state, parent, session, since } = statOf(pid)
      if (state === "Z" || !(since >= family.since)) return []
      const isOurs =
        session === family.pid ||
        proc(pid, "environ").includes(family.mark) ||
        proc(pid, "limits").match(family.limit) !== null
      return [{ pid, parent, isOurs }]
    })

const fromPs = ({ mark }: ProcessMarks): ReadonlyArray<Entry> => {
  const args = ["axww", process.platform === "darwin" ? "-E" : "-e", "-o", "pid=,ppid=,command="]
  const { stdout } = spawnSync("/bin/ps", args, { encoding: "latin1", maxBuffer: 1 << 26, timeout: 5000 })
  return Array.from(stdout.matchAll(/^ *(\d+) +(\d+) (.*)/gm), ([, pid, parent, rest = ""]) => ({
    pid: Number(pid),
    parent: Number(parent),
    isOurs: rest.includes(mark),
  }))
}

/** The script's processes that are alive. None where the system does not tell. */
export const find = (family: ProcessMarks): ReadonlyArray<number> => {
  const all = Option.getOrElse(Option.liftThrowable(process.platform === "linux" ? fromProc : fromPs)(family), () => [])
  const found = new Set(all.filter(({ isOurs }) => isOurs).map(({ pid }) => pid))
  for (const known of found) for (const { pid, parent } of all) if (parent === known) found.add(pid)
  return [...found]
}
