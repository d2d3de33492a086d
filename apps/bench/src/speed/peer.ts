import { join, resolve } from "node:path"
import { progress } from "../Benchmark.ts"
import { scratchFolder } from "../scratch.ts"
import { beside, bytesIn, costAndPeak, costOf, output, type Program } from "./meter.ts"
import { startServer } from "./Server.ts"
import type { Subject } from "./Subject.ts"
import { bareNode, gitStatus, taskAt } from "./turns.ts"

const QUIET = ["CODEGRAPH_NO_DAEMON", "CODEGRAPH_NO_UPDATE_CHECK", "CODEGRAPH_NO_DOWNLOAD", "DO_NOT_TRACK"]

/** The same measurements of codegraph, with its telemetry, update check and daemon off. */
export async function codegraph(path: string, subject: Subject, rounds: number) {
  progress("codegraph")
  const { root } = subject
  const env = {
    ...Object.fromEntries(QUIET.map((name) => [name, "1"])),
    CODEGRAPH_TELEMETRY: "0",
    HOME: scratchFolder(),
  }
  const program: Program = { command: [resolve(path)], env }
  const version = (await output(program, root, ["version"])).trim()
  const { stdout: _, ...cost } = await costAndPeak(program, root, ["init", "--yes"])
  const index = { ...cost, stateMegabytes: bytesIn(join(root, ".codegraph")) / 1e6 }
  const command = await beside(bareNode(root), rounds, (at) =>
    costOf(() => output(program, root, ["explore", "--", taskAt(subject, at)])),
  )
  const server = startServer(program, root, ["serve", "--mcp"])
  try {
    // Its server is a grandchild, whose CPU time is not counted.
    const ask = async (at: number) => ({
      ...(await costOf(() => server.call("codegraph_explore", { query: taskAt(subject, at) }))),
      cpu: null,
    })
    const newTask = await beside(gitStatus(root), rounds, ask)
    return { version, index, command, newTask, unchanged: await beside(gitStatus(root), rounds, () => ask(0)) }
  } finally {
    await server.close()
  }
}
