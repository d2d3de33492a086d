// One run of an agent on one task, in a clone of its own.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { chmodSync, existsSync, writeFileSync } from "node:fs"
import { delimiter, join } from "node:path"
import { SoleraError } from "@solera/core"
import { checkOut, commitAll, environment, git, gitBytes, remove, scratchFolder, write } from "../scratch.ts"
import { solera, soleraBin } from "../solera.ts"
import { type Prices, type Tokens, totalCost, totalTokens } from "../usage/spending.ts"
import type { Agent } from "./agents.ts"
import type { Task } from "./Task.ts"

export interface Setting {
  readonly client: string
  readonly agent: Agent
  readonly model: string | undefined
  readonly minutes: number
  readonly prices: Prices
  readonly keep: boolean
}

export interface Run {
  readonly task: string
  readonly solera: boolean
  readonly accepted: boolean
  readonly timedOut: boolean
  /** Null where the client did not say, as when it was stopped. */
  readonly calls: number | null
  readonly tokens: Tokens | null
  readonly cost: number | null
  readonly seconds: number
}

export const commandOf = ({ agent, model }: Setting, root: string): ReadonlyArray<string> => [
  ...agent.command(root),
  ...(model === undefined ? [] : ["--model", model]),
]

/** A project's entry and hooks run `solera`, which must be this copy. */
function pathWithSolera(): string {
  const folder = scratchFolder()
  const words = [process.execPath, soleraBin].map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ")
  write(folder, "solera", `#!/bin/sh\nexec ${words} "$@"\n`)
  chmodSync(join(folder, "solera"), 0o755)
  return [folder, environment.PATH].join(delimiter)
}

/** In a process group of its own, so that all that it started ends with it. */
async function execute(
  root: string,
  [command = "", ...args]: ReadonlyArray<string>,
  minutes: number,
  input = "",
  PATH = environment.PATH,
) {
  const env = { ...environment, PATH, PWD: root, GEMINI_CLI_TRUST_WORKSPACE: "true" }
  const child = spawn(command, args, { cwd: root, env, detached: true })
  const result = { stdout: "", stderr: "", timedOut: false }
  for (const name of ["stdout", "stderr"] as const)
    child[name].setEncoding("utf8").on("data", (text) => (result[name] += text))
  child.stdin.on("error", () => {}).end(input)
  const end = (): void => {
    try {
      if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL")
    } catch {
      // Nothing of the group is left.
    }
  }
  const timer = setTimeout(() => {
    result.timedOut = true
    end()
  }, minutes * 60_000)
  process.prependOnceListener("exit", end)
  child.once("exit", () => {
    end()
    // A daemon that it started has left the group, and may hold the pipes open.
    setTimeout(() => [child.stdout, child.stderr].map((pipe) => pipe.destroy()), 5000).unref()
  })
  try {
    const [code] = await once(child, "close")
    return { ...result, passed: code === 0 }
  } catch (error) {
    throw new SoleraError({ code: "setup", message: `${command} did not start: ${error}.`, hint: "Put it on PATH." })
  } finally {
    clearTimeout(timer)
    process.off("exit", end)
  }
}

const failure = (message: string, printed: string, hint: string): SoleraError =>
  new SoleraError({ code: "setup", message: `${message} ${printed.trim().slice(-500)}`.trim(), hint })

/** It has the task's commit and its past, and so no way to the fix. */
async function cloneFor({ id, repo, commit, setup }: Task, minutes: number): Promise<string> {
  const root = scratchFolder()
  git(root, "init", "--quiet")
  git(root, "fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--update-shallow", repo, commit)
  checkOut(root, commit)
  const ready = setup === undefined ? undefined : await execute(root, ["sh", "-c", setup], minutes)
  if (ready?.passed === false) throw failure(`The set-up of task ${id} failed.`, ready.stderr, "Mend its command.")
  return root
}

async function passes({ repo, test, fix }: Task, root: string, minutes: number): Promise<boolean> {
  for (const path of fix?.tests ?? []) {
    // Not through a link that the agent left there.
    remove(join(root, path))
    write(root, path, gitBytes(repo, "cat-file", "blob", `${fix?.commit}:${path}`))
  }
  return (await execute(root, ["sh", "-c", test], minutes)).passed
}

/** Why a task's test could tell nothing of the agent's work, if that is so. It costs no money to find out. */
export async function flawOf(task: Task, minutes: number): Promise<string | undefined> {
  for (const commit of [task.commit, ...(task.fix ? [task.fix.commit] : [])]) {
    const root = await cloneFor({ ...task, commit }, minutes)
    const [passed, isFixed] = [await passes(task, root, minutes), commit !== task.commit]
    remove(root)
    if (passed !== isFixed) return isFixed ? "its test fails with the real fix too" : "its test passes before any work"
  }
  return undefined
}

export async function attempt(task: Task, withSolera: boolean, setting: Setting): Promise<Run> {
  const { client, agent, minutes } = setting
  const root = await cloneFor(task, minutes)
  // The repository may have Solera committed.
  await solera(root, ["mcp", "--uninstall", "--client", client, "--force"])
  if (withSolera) await solera(root, ["mcp", "--install", "--client", client, "--hooks"])
  commitAll(root, "Start")
  if (withSolera) await solera(root, ["sync"])

  const started = performance.now()
  const ran = await execute(
    root,
    commandOf(setting, root),
    minutes,
    task.prompt,
    withSolera ? pathWithSolera() : undefined,
  )
  const seconds = (performance.now() - started) / 1000
  const { calls, replies, cost } = await agent.spending(
    ran.stdout,
    async (command) => (await execute(root, command, minutes)).stdout,
  )
  if (calls === 0 && !ran.timedOut)
    throw failure(`${client} called no model.`, ran.stderr || ran.stdout, "Run it once by hand, and log in.")
  // Solera keeps its state there from its first turn on.
  if (!withSolera && existsSync(join(root, ".git", "solera")))
    throw failure(
      "Solera ran in a clone that was to be without it.",
      "",
      `Take it out of your own settings of ${client}.`,
    )

  const accepted = !ran.timedOut && (await passes(task, root, minutes))
  if (setting.keep) writeFileSync(`${root}.log`, ran.stdout + ran.stderr)
  else remove(root)
  const isKnown = replies.length > 0
  return {
    ...{ task: task.id, solera: withSolera, accepted, timedOut: ran.timedOut, seconds },
    calls: calls || null,
    tokens: isKnown ? totalTokens(replies) : null,
    cost: isKnown ? (totalCost(replies, setting.prices) ?? cost ?? null) : null,
  }
}
