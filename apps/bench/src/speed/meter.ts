import { spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { setTimeout } from "node:timers/promises"
import { SoleraError } from "@solera/core"
import { mean, sum } from "../figures.ts"
import { environment, scratchFolder } from "../scratch.ts"
import { soleraBin } from "../solera.ts"

/** Milliseconds. CPU time counts all threads and child processes, and is known on Linux only. */
export interface Cost {
  readonly wall: number
  readonly cpu: number | null
}

export interface Program {
  readonly command: ReadonlyArray<string>
  readonly env?: Readonly<Record<string, string>>
}

export const SOLERA: Program = { command: [process.execPath, soleraBin] }

export const failed = (message: string): SoleraError =>
  new SoleraError({ code: "failure", message, hint: "The benchmark stopped there." })

export function start({ command: [name = "", ...first], env }: Program, cwd: string, args: ReadonlyArray<string>) {
  const child = spawn(name, [...first, ...args], { cwd, env: { ...environment, ...env } })
  child.stdin.on("error", () => {})
  return child
}

/** The standard output of a program that must succeed. */
export async function output(program: Program, cwd: string, args: ReadonlyArray<string>, input = ""): Promise<string> {
  const child = start(program, cwd, args)
  child.stdin.end(input)
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")])
  if (code !== 0) throw failed(`${[...program.command, ...args].join(" ")} exited with ${code}: ${stderr.trim()}`)
  return stdout
}

const MILLISECONDS_A_TICK = 10

/** The CPU time of a process and the children that it has waited for; of the children alone for this process. */
export function cpuOf(pid: number | "self" | undefined): number | null {
  const file = `/proc/${pid}/stat`
  if (!existsSync(file)) return null
  const ticks = readFileSync(file, "utf8")
    .replace(/^.*\) /s, "")
    .split(" ")
    .map(Number)
  return sum(ticks.slice(pid === "self" ? 13 : 11, 15)) * MILLISECONDS_A_TICK
}

export const REST_MILLISECONDS = 3000

/** The resident memory of a process after a short rest. It is known on Linux only. */
export async function restingMegabytes(pid: number | undefined): Promise<number | null> {
  const file = `/proc/${pid}/status`
  if (!existsSync(file)) return null
  await setTimeout(REST_MILLISECONDS)
  return Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(file, "utf8"))?.[1]) / 1024
}

/** What `work` costs in this process's children, or in the server with this id. */
export async function costOf(work: () => Promise<unknown>, pid: number | "self" | undefined = "self"): Promise<Cost> {
  const [before, started] = [cpuOf(pid), performance.now()]
  await work()
  const [wall, after] = [performance.now() - started, cpuOf(pid)]
  return { wall, cpu: before === null || after === null ? null : after - before }
}

/** The median of the wall times, and the mean of the CPU times, since those are counted in ticks. */
export function typical(costs: ReadonlyArray<Cost>): Cost {
  const walls = costs.map(({ wall }) => wall).sort((a, b) => a - b)
  const cpus = costs.flatMap(({ cpu }) => cpu ?? [])
  return { wall: walls[walls.length >> 1] ?? 0, cpu: cpus.length > 0 ? mean(cpus) : null }
}

export interface Beside extends Cost {
  readonly floor: Cost
}

/** Measures the floor before each round, so that both meet the same load. */
export async function beside(
  floor: () => Promise<unknown>,
  rounds: number,
  round: (at: number) => Promise<Cost>,
): Promise<Beside> {
  const [floors, costs]: [Array<Cost>, Array<Cost>] = [[], []]
  for (let at = 0; at < rounds; at++) {
    floors.push(await costOf(floor))
    costs.push(await round(at))
  }
  return { ...typical(costs), floor: typical(floors) }
}

const GNU_TIME = "/usr/bin/time"

/** With the peak memory of its largest process in MB, where GNU time is installed. */
export async function costAndPeak(program: Program, cwd: string, args: ReadonlyArray<string>) {
  const report = process.platform === "linux" && existsSync(GNU_TIME) ? join(scratchFolder(), "peak") : undefined
  const command = report ? [GNU_TIME, "--format=%M", `--output=${report}`, ...program.command] : program.command
  let stdout = ""
  const cost = await costOf(async () => {
    stdout = await output({ ...program, command }, cwd, args)
  })
  return { ...cost, stdout, peakMegabytes: report ? Number(readFileSync(report, "utf8")) / 1024 : null }
}

export const bytesIn = (folder: string): number =>
  existsSync(folder)
    ? sum(readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => statSync(join(folder, name)).size))
    : 0
