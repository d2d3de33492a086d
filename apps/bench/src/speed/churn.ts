// What many changes at once cost: in time, and in what a server keeps.
import { appendFileSync } from "node:fs"
import { join } from "node:path"
import { progress } from "../Benchmark.ts"
import { git } from "../scratch.ts"
import { costOf, failed, output, restingMegabytes, SOLERA } from "./meter.ts"
import { filesIn, type Subject } from "./Subject.ts"
import { conversation, sync, taskAt, withServer } from "./turns.ts"

const CHANGED_FILES = 2000
const TURNS_A_TASK = 10
const MOST_WAITS = 100

/** Gives files from all over the tree a text that the index has not seen, as a large switch of branch does. */
function changeMany(root: string, spaces: number): void {
  const paths = filesIn(root)
  const step = Math.max(1, paths.length / CHANGED_FILES)
  for (let at = 0; at < paths.length; at += step)
    appendFileSync(join(root, paths[Math.floor(at)] ?? ""), `\n\t${" ".repeat(spaces)}\n`)
}

async function restore(root: string): Promise<void> {
  git(root, "checkout", "--quiet", ".")
  await output(SOLERA, root, ["sync"])
}

export async function manyChanged({ root }: Subject) {
  progress("Many changed files")
  changeMany(root, 1)
  let parsed = 0
  const cost = await costOf(async () => {
    parsed = await sync(root)
  })
  await restore(root)
  return { ...cost, parsed }
}

/** A server's resident memory in MB: after one turn, after many on changing tasks, and after many changes on top. */
export async function serverMemory(subject: Subject, turns: number) {
  progress("A server's memory")
  const figures = await withServer(subject, async (server) => {
    let next = conversation(server, taskAt(subject, 0))
    await next()
    const idle = await restingMegabytes(server.child.pid)
    for (let turn = 1; turn < turns; turn++) {
      if (turn % TURNS_A_TASK === 0) next = conversation(server, taskAt(subject, turn / TURNS_A_TASK))
      await next()
    }
    const afterTurns = await restingMegabytes(server.child.pid)
    changeMany(subject.root, 2)
    for (let waits = 0; (await next()).includes("The index is partial"); waits++)
      if (waits === MOST_WAITS) throw failed("The server did not catch up with the changed files.")
    return { turns, idle, afterTurns, afterSwitch: await restingMegabytes(server.child.pid) }
  })
  await restore(subject.root)
  return figures
}
