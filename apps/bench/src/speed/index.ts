import { availableParallelism, loadavg } from "node:os"
import type { Arguments, Benchmark, Report, Table } from "../Benchmark.ts"
import { rounded } from "../figures.ts"
import { manyChanged, serverMemory } from "./churn.ts"
import type { Beside } from "./meter.ts"
import { codegraph } from "./peer.ts"
import { subjectOf } from "./Subject.ts"
import { branchSwitch, commandTurns, firstIndex, longSession, servedTurns, serverTurns } from "./turns.ts"

async function measure(args: Arguments) {
  const [source, peer, rounds, times] = [
    args.text("repo"),
    args.text("codegraph"),
    args.count("rounds", 15),
    args.count("times", 1),
  ]
  const subject = await subjectOf(source)
  const index = await firstIndex(subject)
  const other = peer === undefined ? null : await codegraph(peer, await subjectOf(source), Math.ceil(rounds / 2))
  const server = await serverTurns(subject, rounds)
  const command = await commandTurns(subject, rounds)
  const served = await servedTurns(subject, rounds)
  const turns = args.count("turns", 1000)
  const session = await longSession(subject, turns)
  const memory = await serverMemory(subject, Math.ceil(turns / 2))
  const changed = await manyChanged(subject)
  const branch = await branchSwitch(subject)
  const large = times > 1 ? await subjectOf(source, times) : undefined
  return {
    files: subject.files,
    index,
    server,
    command,
    served,
    session,
    memory,
    changed,
    branch,
    codegraph: other,
    large: large
      ? { times, files: large.files, index: await firstIndex(large), server: await serverTurns(large, rounds) }
      : null,
  }
}

type Figures = Awaited<ReturnType<typeof measure>>

function indexTable({ files, index, codegraph, large }: Figures): Table {
  type Index = Omit<Figures["index"], "parsed" | "floor"> & Partial<Figures["index"]>
  const row = (name: string, { wall, cpu, floor = index.floor, peakMegabytes, stateMegabytes }: Index) => [
    name,
    wall / 1000,
    cpu && cpu / 1000,
    wall / floor.wall,
    wall / index.wall,
    peakMegabytes,
    stateMegabytes,
  ]
  return {
    title: "First index",
    columns: ["", "wall s", "CPU s", "times git status", "times Solera's wall", "peak MB", "state MB"],
    rows: [
      row(`Solera, ${files} files`, index),
      ...(codegraph ? [row(`codegraph ${codegraph.version}`, codegraph.index)] : []),
      ...(large ? [row(`Solera, ${large.files} files`, large.index)] : []),
    ],
  }
}

type Rows = ReadonlyArray<readonly [name: string, figure: Beside | undefined]>

const present = (rows: Rows) => rows.flatMap(([name, figure]) => (figure ? [{ name, ...figure }] : []))

const perFile = (name: string, { parsed, cpu }: Figures["changed"]) => [
  name,
  parsed,
  cpu && cpu / 1000,
  cpu && cpu / parsed,
]

function report(figures: Figures): Report {
  const { index, server, command, served, session, memory, changed, branch, codegraph, large } = figures
  const overMcp = present([
    ["nothing changed", server.unchanged],
    ["after a one-line edit", server.edited],
    ["after a new file", server.newFile],
    ["a new task", server.newTask],
    ["first turns of a session", session.early],
    [`last of ${session.turns} turns`, session.late],
    ["codegraph, nothing changed", codegraph?.unchanged],
    ["codegraph, a new task", codegraph?.newTask],
    [`${large?.files} files, nothing changed`, large?.server.unchanged],
    [`${large?.files} files, after an edit`, large?.server.edited],
    [`${large?.files} files, after a new file`, large?.server.newFile],
    [`${large?.files} files, a new task`, large?.server.newTask],
  ])
  const commands = present([
    ["compile, a new task", command.command],
    ["prompt hook", command.prompt],
    ["compile after a one-line edit", command.edited],
    ["compile, a new task, served", served.command],
    ["prompt hook, served", served.prompt],
    ["compile after a one-line edit, served", served.edited],
    ["codegraph explore", codegraph?.command],
  ])
  const machine = { cores: availableParallelism(), load: rounded(loadavg()[1] ?? 0), node: process.version }
  return {
    data: { ...figures, machine },
    tables: [
      indexTable(figures),
      {
        title: "A turn over MCP, in ms",
        columns: ["", "wall", "CPU", "git status", "its CPU", "times git status"],
        rows: overMcp.map(({ name, wall, cpu, floor }) => [name, wall, cpu, floor.wall, floor.cpu, wall / floor.wall]),
      },
      {
        title: "A turn on the command line, in ms",
        columns: ["", "wall", "CPU", "node -e 0", "its CPU", "above node -e 0"],
        rows: commands.map(({ name, wall, cpu, floor }) => [name, wall, cpu, floor.wall, floor.cpu, wall - floor.wall]),
      },
      {
        title: "A server's memory, in MB",
        columns: ["after one turn", `after ${memory.turns} turns`, "and after many changed files"],
        rows: [[memory.idle, memory.afterTurns, memory.afterSwitch]],
      },
      {
        title: "Many changed files",
        columns: ["", "files parsed", "CPU s", "CPU ms for each"],
        rows: [perFile("first index", index), perFile("sync after the changes", changed)],
      },
    ],
    chart: {
      title: "A turn over MCP, in times git status",
      labels: overMcp.map(({ name }) => name),
      series: [{ name: "wall time", values: overMcp.map(({ wall, floor }) => rounded(wall / floor.wall)) }],
    },
    notes: [
      `An unchanged turn adds ${Math.round(session.bytesPerTurn)} bytes of state.`,
      ...(server.idle.cpu === null
        ? []
        : [`An idle server used ${server.idle.cpu} ms of CPU in ${Math.round(server.idle.wall / 1000)} s.`]),
      ...(branch
        ? [`A switch to an older commit parsed ${branch.parsedThere} files, and the switch back ${branch.parsedBack}.`]
        : []),
      `Wall times are medians and CPU times are means. Node ${machine.node}, ${machine.cores} cores, load ${machine.load}.`,
    ],
    failures: branch?.parsedBack ? ["Files were parsed again on a branch seen before."] : [],
  }
}

export const benchmark: Benchmark = {
  about: "The first index and each kind of turn, beside git status, node -e 0 and codegraph",
  flags: {
    repo: { value: "DIR", about: "Measure on a clone of this repository, in place of the sample project" },
    codegraph: { value: "PATH", about: "Also measure this codegraph program" },
    times: { value: "N", about: "Also measure on N distinct copies of the tree" },
    rounds: { value: "N", about: "How often each kind of turn is timed (15)" },
    turns: { value: "N", about: "The length of the long session (1000); memory is measured after half as many" },
  },
  run: async (args) => report(await measure(args)),
}
