import { writeFileSync } from "node:fs"
import { SoleraError } from "@solera/core"
import { parseArguments, usageOf } from "./arguments.ts"
import { type Benchmark, badUsage, messageOf, progress } from "./Benchmark.ts"
import { drawChart } from "./chart.ts"
import { formatTable } from "./table.ts"

const BENCHMARKS = new Map<string, () => Promise<{ readonly benchmark: Benchmark }>>([
  ["transport", () => import("./transport/index.ts")],
  ["retrieval", () => import("./retrieval/index.ts")],
  ["graph", () => import("./graph/index.ts")],
  ["recall", () => import("./recall/index.ts")],
  ["tasks", () => import("./tasks/index.ts")],
  ["paraphrases", () => import("./paraphrases/index.ts")],
  ["vectors", () => import("./vectors/index.ts")],
  ["query", () => import("./query/index.ts")],
  ["usage", () => import("./usage/index.ts")],
  ["fleet", () => import("./fleet/index.ts")],
  ["repositories", () => import("./repositories/index.ts")],
  ["speed", () => import("./speed/index.ts")],
  ["faults", () => import("./speed/faults.ts")],
])

const EXIT_CODES = { usage: 1, unsafe: 2, stale: 3, setup: 3, storage: 4, failure: 4 }

async function overview(): Promise<string> {
  const lines = await Promise.all(
    Array.from(BENCHMARKS, async ([name, load]) => `  ${name.padEnd(14)}${(await load()).benchmark.about}`),
  )
  return ["Usage: solera bench NAME [FLAGS]", "", ...lines, "", "`solera bench NAME --help` lists its flags."].join(
    "\n",
  )
}

async function main([name = "--help", ...rest]: ReadonlyArray<string>): Promise<void> {
  if (["help", "--help", "-h"].includes(name)) return console.log(await overview())
  if (name.startsWith("-")) return main(["transport", name, ...rest])
  const load = BENCHMARKS.get(name)
  if (load === undefined)
    throw badUsage(`There is no benchmark "${name}".`, `Name one of: ${[...BENCHMARKS.keys()].join(", ")}.`)
  const { benchmark } = await load()
  const args = parseArguments(name, benchmark, rest)
  if (args.has("help")) return console.log(usageOf(name, benchmark))

  const { data, tables, chart, notes = [], failures = [] } = await benchmark.run(args).finally(() => progress(""))
  if (args.has("json"))
    console.log(JSON.stringify({ format: "solera.bench/1", benchmark: name, ...data, notes, failures }))
  else console.log([...tables.map(formatTable), notes.join("\n")].join("\n\n").trimEnd())
  for (const failure of failures) console.error(`failed: ${failure}`)
  if (failures.length > 0) process.exitCode = EXIT_CODES.unsafe
  // After the report, so that a path that cannot be written loses no measurement.
  const svg = args.text("svg")
  if (svg !== undefined) writeFileSync(svg, drawChart(chart))
}

// Exiting, unlike dying of the signal, removes the scratch folders.
process.on("SIGINT", () => process.exit(130))
process.on("SIGTERM", () => process.exit(143))

await main(process.argv.slice(2)).catch((error: unknown) => {
  const { code, message, hint } =
    error instanceof SoleraError
      ? error
      : new SoleraError({ code: "failure", message: messageOf(error), hint: "Mend that, and run the benchmark again." })
  if (process.argv.includes("--json")) console.log(JSON.stringify({ error: { code, message, hint } }))
  console.error(`error: ${message}\n${hint}`)
  process.exitCode = EXIT_CODES[code]
})
