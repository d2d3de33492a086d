import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import * as Schema from "effect/Schema"
import { progress } from "../Benchmark.ts"
import { checkOut, git, remove } from "../scratch.ts"
import { compile } from "../solera.ts"
import {
  beside,
  bytesIn,
  type Cost,
  costAndPeak,
  costOf,
  cpuOf,
  failed,
  output,
  REST_MILLISECONDS,
  SOLERA,
  typical,
} from "./meter.ts"
import { cursorIn, type Server, startServer } from "./Server.ts"
import { addFile, edit, lineIn, type Subject } from "./Subject.ts"

const BUDGET = 6000
/** How many files the edits are spread over. */
const EDITED = 5
/** Before a first index, and again after it. */
const FLOOR_ROUNDS = 10

export const gitStatus = (root: string) => () => output({ command: ["git"] }, root, ["status", "--porcelain"])
export const bareNode = (root: string) => () => output({ command: [process.execPath] }, root, ["-e", "0"])
export const taskAt = ({ tasks }: Subject, at: number): string => tasks[at % tasks.length] ?? ""

const stateFolder = ({ root }: Subject) => join(root, ".git", "solera")

const decodeSync = Schema.decodeUnknownSync(Schema.fromJsonString(Schema.Struct({ parsed: Schema.Int })))

/** How many texts it parsed. */
export const sync = async (root: string) => decodeSync(await output(SOLERA, root, ["sync", "--json"])).parsed

export async function firstIndex(subject: Subject) {
  progress(`First index of ${subject.files} files`)
  const floors: Array<Cost> = []
  const timeFloor = async () => {
    for (let round = 0; round < FLOOR_ROUNDS; round++) floors.push(await costOf(gitStatus(subject.root)))
  }
  await timeFloor()
  const { stdout, ...cost } = await costAndPeak(SOLERA, subject.root, ["sync", "--json"])
  await timeFloor()
  const stateMegabytes = (bytesIn(join(subject.root, ".solera")) + bytesIn(stateFolder(subject))) / 1e6
  return { ...cost, parsed: decodeSync(stdout).parsed, stateMegabytes, floor: typical(floors) }
}

/** One conversation about one task. */
export function conversation(server: Server, query: string): () => Promise<string> {
  let cursor: string | undefined
  return async () => {
    const reply = await server.call("get_context", { query, cursor })
    cursor = cursorIn(reply)
    return reply
  }
}

export async function withServer<A>({ root }: Subject, use: (server: Server) => Promise<A>): Promise<A> {
  const server = startServer(SOLERA, root)
  return use(server).finally(server.close)
}

async function expectMark(reply: Promise<string>, mark: string): Promise<void> {
  if (!(await reply).includes(mark)) throw failed("A reply lacked the edit that came before it.")
}

async function targetsOf(subject: Subject) {
  const targets = []
  for (const task of subject.tasks.slice(0, EDITED))
    targets.push({ task, line: lineIn(await compile(subject.root, task, BUDGET)) })
  return targets
}

export async function serverTurns(subject: Subject, rounds: number) {
  progress("Turns over MCP")
  const { root } = subject
  const targets = await targetsOf(subject)
  const added: Array<string> = []
  const figures = await withServer(subject, async (server) => {
    const timed = (work: () => Promise<unknown>) => costOf(work, server.child.pid)
    const talks = targets.map(({ task, line }) => ({ line, next: conversation(server, task) }))
    const inTurn = (round: (talk: (typeof talks)[number]) => () => Promise<unknown>) =>
      beside(gitStatus(root), rounds, async (at) => {
        const talk = talks[Math.floor((at * talks.length) / rounds)]
        if (!talk) throw failed("The repository has no task to ask about.")
        await talk.next()
        return timed(round(talk))
      })
    const newTask = await beside(gitStatus(root), rounds, (at) =>
      timed(conversation(server, taskAt(subject, EDITED + at))),
    )
    const unchanged = await inTurn((talk) => talk.next)
    const edited = await inTurn((talk) => {
      const mark = edit(root, talk.line)
      return () => expectMark(talk.next(), mark)
    })
    const newFile = await inTurn((talk) => {
      added.push(addFile(root, talk.line))
      return talk.next
    })
    await setTimeout(REST_MILLISECONDS)
    return { newTask, unchanged, edited, newFile, idle: await timed(() => setTimeout(REST_MILLISECONDS)) }
  })
  for (const path of added) remove(join(root, path))
  git(root, "checkout", "--quiet", ".")
  return figures
}

/** With a server, that is left to answer, and its CPU time is added. */
export async function commandTurns(subject: Subject, rounds: number, server?: Server) {
  progress(`Turns on the command line${server ? ", while a server runs" : ""}`)
  const prefix = server ? "served" : "alone"
  const timed = async (work: () => Promise<unknown>): Promise<Cost> => {
    const before = server ? cpuOf(server.child.pid) : 0
    const { wall, cpu } = await costOf(work)
    const after = server ? cpuOf(server.child.pid) : 0
    return { wall, cpu: cpu === null || before === null || after === null ? null : cpu + after - before }
  }
  const { root } = subject
  const targets = await targetsOf(subject)
  const ask = (task: string, session: string) =>
    output(SOLERA, root, ["compile", "--task", "-", "--session", `${prefix}-${session}`], task)
  const hook = (prompt: string) => {
    const event = { hook_event_name: "UserPromptSubmit", session_id: `${prefix}-hook`, cwd: root, prompt }
    return output(SOLERA, root, ["hook", "claude-code"], JSON.stringify(event))
  }
  const command = await beside(bareNode(root), rounds, (at) => timed(() => ask(taskAt(subject, at), `new-${at}`)))
  const prompt = await beside(bareNode(root), rounds, (at) => timed(() => hook(taskAt(subject, at))))
  const edited = await beside(bareNode(root), rounds, (at) => {
    const target = targets[at % targets.length]
    if (!target) throw failed("The repository has no task to ask about.")
    const mark = edit(root, target.line)
    return timed(() => expectMark(ask(target.task, `new-${at % targets.length}`), mark))
  })
  git(root, "checkout", "--quiet", ".")
  return { command, prompt, edited }
}

/** The same, beside a server that has answered one tool call. */
export const servedTurns = (subject: Subject, rounds: number) =>
  withServer(subject, async (server) => {
    await conversation(server, taskAt(subject, rounds))()
    return commandTurns(subject, rounds, server)
  })

/** The cost of the first and the last unchanged turns of one long session, and what each adds to the state. */
export async function longSession(subject: Subject, turns: number) {
  progress(`A session of ${turns} turns`)
  // The first turn on a task stores its text, which later turns and sessions share.
  await withServer(subject, (server) => conversation(server, taskAt(subject, 0))())
  const before = bytesIn(stateFolder(subject))
  const ends = Math.ceil(Math.min(20, turns / 4))
  const figures = await withServer(subject, async (server) => {
    const next = conversation(server, taskAt(subject, 0))
    const some = () => beside(gitStatus(subject.root), ends, () => costOf(next, server.child.pid))
    await next()
    const early = await some()
    for (let turn = 1 + 2 * ends; turn < turns; turn++) await next()
    return { early, late: await some() }
  })
  return { ...figures, turns, bytesPerTurn: (bytesIn(stateFolder(subject)) - before) / turns }
}

/** Goes to the commit 50 before HEAD, and back. Null when there is no other commit. */
export async function branchSwitch({ root }: Subject) {
  progress("A branch switch")
  const commits = git(root, "rev-list", "--first-parent", "--max-count=51", "HEAD").trim().split("\n")
  const parsedAt = (commit = "") => {
    checkOut(root, commit)
    return sync(root)
  }
  return commits.length < 2
    ? null
    : { parsedThere: await parsedAt(commits.at(-1)), parsedBack: await parsedAt(commits[0]) }
}
