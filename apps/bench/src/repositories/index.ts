import { appendFileSync, existsSync, readFileSync } from "node:fs"
import { availableParallelism, loadavg } from "node:os"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import { type Arguments, type Benchmark, progress, type Report } from "../Benchmark.ts"
import { rounded } from "../figures.ts"
import { commitAll, git } from "../scratch.ts"
import { compile } from "../solera.ts"
import { beside, costAndPeak, costOf, failed, restingMegabytes, SOLERA } from "../speed/meter.ts"
import { startServer } from "../speed/Server.ts"
import { edit, filesIn, lineIn, type Subject, subjectOf } from "../speed/Subject.ts"
import { conversation, gitStatus, taskAt } from "../speed/turns.ts"

/** Each copy of a text ends in other spaces, so that no two repositories share one. */
async function copiesOf(source: string | undefined, count: number): Promise<ReadonlyArray<Subject>> {
  const copies = await Promise.all(Array.from({ length: count }, () => subjectOf(source)))
  for (const [at, { root }] of copies.slice(1).entries()) {
    for (const path of filesIn(root)) appendFileSync(join(root, path), `\n${" ".repeat(at + 1)}\n`)
    commitAll(root, "Differ")
  }
  // As in `subjectOf`, git must see the files at rest.
  await setTimeout(1100)
  for (const { root } of copies) git(root, "status")
  return copies
}

/** It is known on Linux only. */
function peakMegabytes(pid: number | undefined): number | null {
  const file = `/proc/${pid}/status`
  return existsSync(file) ? Number(/^VmHWM:\s*(\d+)/m.exec(readFileSync(file, "utf8"))?.[1]) / 1024 : null
}

async function serverTurns(main: Subject, all: ReadonlyArray<Subject>, flags: ReadonlyArray<string>, rounds: number) {
  const line = lineIn(await compile(main.root, taskAt(main, 0), 6000, ...flags))
  const server = startServer(SOLERA, main.root, ["mcp", "--stdio", ...flags])
  const floor = async () => {
    for (const { root } of all) await gitStatus(root)()
  }
  const timed = (work: () => Promise<unknown>) => costOf(work, server.child.pid)
  try {
    const next = conversation(server, taskAt(main, 0))
    await next()
    const newTask = await beside(floor, rounds, (at) => timed(conversation(server, taskAt(main, at + 1))))
    const unchanged = await beside(floor, rounds, () => timed(next))
    const edited = await beside(floor, rounds, () => {
      const mark = edit(main.root, line)
      return timed(async () => {
        if (!(await next()).includes(mark)) throw failed("A reply lacked the edit that came before it.")
      })
    })
    const memory = { resting: await restingMegabytes(server.child.pid), peak: peakMegabytes(server.child.pid) }
    return { turns: { unchanged, edited, newTask }, memory }
  } finally {
    await server.close()
  }
}

async function run(args: Arguments): Promise<Report> {
  const [count, rounds] = [args.count("count", 10), args.count("rounds", 21)]
  progress(`Making ${count} repositories`)
  const all = await copiesOf(args.text("repo"), count)
  const [main, ...further] = all
  if (main === undefined) throw failed("There is no repository.")
  const flags = further.map(({ root }) => `--with=${root}`)

  progress("First index")
  const { stdout: _, ...firstIndex } = await costAndPeak(SOLERA, main.root, ["sync", ...flags])
  progress("Turns over MCP")
  const { turns, memory } = await serverTurns(main, all, flags, rounds)

  const named = [
    ["nothing changed", turns.unchanged],
    ["after an edit", turns.edited],
    ["a new task", turns.newTask],
  ] as const
  const ratios = named.map(([, { wall, floor }]) => rounded(wall / floor.wall))
  const whole = (value: number | null) => value && Math.round(value)
  const machine = { cores: availableParallelism(), load: rounded(loadavg()[0] ?? 0), node: process.version }
  return {
    data: { count, files: main.files, rounds, firstIndex, turns, serverMegabytes: memory, machine },
    tables: [
      {
        title: `An MCP turn on ${count} repositories of ${main.files} files each`,
        columns: ["turn", "ms", "CPU ms", "git status of all, ms", "its CPU ms", "ratio"],
        rows: named.map(([name, { wall, cpu, floor }], at) => [
          name,
          ...[wall, cpu, floor.wall, floor.cpu].map(whole),
          ratios[at] ?? null,
        ]),
      },
      {
        title: "Memory",
        columns: ["process", "MB"],
        rows: [
          ["the first index, at its peak", whole(firstIndex.peakMegabytes)],
          ["the server, at its peak", whole(memory.peak)],
          ["the server, at rest after those turns", whole(memory.resting)],
        ],
      },
    ],
    chart: {
      title: `A turn on ${count} repositories, in times their git status`,
      labels: named.map(([name]) => name),
      series: [{ name: "ratio", values: ratios }],
    },
    notes: [
      `The first index took ${rounded(firstIndex.wall / 1000)} s. Node ${machine.node}, ${machine.cores} cores, load ${machine.load}.`,
    ],
  }
}

export const benchmark: Benchmark = {
  about: "Time and memory when one server answers from many repositories",
  flags: {
    repo: { value: "DIR", about: "The repository to make copies of (a small sample)" },
    count: { value: "N", about: "How many copies (10)" },
    rounds: { value: "N", about: "Turns of each kind (21)" },
  },
  run,
}
