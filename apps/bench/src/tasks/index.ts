import { createInterface } from "node:readline/promises"
import { SoleraError } from "@solera/core"
import { type Arguments, type Benchmark, badUsage, messageOf, type Report } from "../Benchmark.ts"
import { mean } from "../figures.ts"
import { readJson } from "../input.ts"
import { keepScratch, scratchFolder } from "../scratch.ts"
import { solera } from "../solera.ts"
import { formatFigure } from "../table.ts"
import { Prices } from "../usage/spending.ts"
import { AGENTS } from "./agents.ts"
import { attempt, commandOf, flawOf, type Run, type Setting } from "./attempt.ts"
import { type Estimate, ofAmount, ofMean, ofShare, ofShareDifference } from "./intervals.ts"
import { type Task, tasksOf } from "./Task.ts"

const CLIENTS = [...AGENTS.keys()].join(", ")

const MEASURES: ReadonlyArray<readonly [name: string, title: string, of: (run: Run) => number | null | undefined]> = [
  ["accepted", "Accepted", (run) => Number(run.accepted)],
  ["calls", "Model calls", (run) => run.calls],
  ["input", "Input tokens", (run) => run.tokens?.input],
  ["cacheWrite", "Cache writes", (run) => run.tokens?.cacheWrite],
  ["cacheRead", "Cache reads", (run) => run.tokens?.cacheRead],
  ["output", "Output tokens", (run) => run.tokens?.output],
  ["cost", "Cost", (run) => run.cost],
  ["seconds", "Seconds", (run) => run.seconds],
]

function settingOf(args: Arguments): Setting {
  const [client = "", prices] = [args.text("client"), args.text("prices")]
  const agent = AGENTS.get(client)
  if (agent === undefined) throw badUsage("No client is named that can run unattended.", `Give --client ${CLIENTS}.`)
  if (process.platform === "win32") throw badUsage("This benchmark needs a POSIX shell.", "Run it in WSL.")
  return {
    ...{ client, agent, model: args.text("model"), minutes: args.count("minutes", 15), keep: args.has("keep") },
    prices: prices === undefined ? {} : readJson(Prices, prices),
  }
}

/** A user's own entry or plugin would serve both sides. */
async function requireNoOwnSolera(client: string): Promise<void> {
  const found = await solera(scratchFolder(), [
    "mcp",
    "--uninstall",
    "--client",
    client,
    "--scope",
    "user",
    "--dry-run",
    "--force",
  ])
  if (!/would \w+ .*\((server|hooks)|plugin is still on/.test(found)) return
  const hint = `Run \`solera mcp --uninstall --client ${client} --scope user\`, or remove the plugin, until this is done.`
  throw new SoleraError({
    code: "setup",
    message: `Your own settings of ${client} have Solera, so no run could be without it.`,
    hint,
  })
}

const planOf = (tasks: ReadonlyArray<Task>, repeats: number, setting: Setting): string =>
  [
    `This makes up to ${2 * repeats * tasks.length} runs of your agent, of at most ${setting.minutes} minutes each, and you pay for them:`,
    `  ${commandOf(setting, "CLONE").join(" ")}`,
    "Each is in a new clone, which the client is told to trust. The agent edits files, and runs commands and hooks, as you and without asking.",
    ...tasks.map(({ id, prompt, setup, test }) =>
      `  ${id}: ${prompt.slice(0, 70)} (${setup ? `set up by \`${setup}\`, ` : ""}judged by \`${test}\`)`.replace(
        /\p{Cc}/gu,
        " ",
      ),
    ),
  ].join("\n")

async function requireConsent(): Promise<void> {
  const terminal = process.stdin.isTTY ? createInterface({ input: process.stdin, output: process.stderr }) : undefined
  const answer = await terminal?.question("Go on? [y/N] ").catch(() => "")
  terminal?.close()
  if (!/^y(es)?$/i.test(answer?.trim() ?? ""))
    throw new SoleraError({ code: "unsafe", message: "Nothing was run.", hint: "Answer yes, or pass --yes." })
}

/** Over the tasks that have the figure on both sides. */
function compare(runs: ReadonlyArray<Run>, [name, , of]: (typeof MEASURES)[number]) {
  const pairs = Array.from(Map.groupBy(runs, (run) => run.task).values()).flatMap((those) => {
    const [alone = [], helped = []] = [false, true].map((side) =>
      those.flatMap((run) => (run.solera === side ? (of(run) ?? []) : [])),
    )
    return alone.length > 0 && helped.length > 0 ? { alone: mean(alone), helped: mean(helped) } : []
  })
  if (pairs.length === 0) return null
  const [alone, helped] = [pairs.map((pair) => pair.alone), pairs.map((pair) => pair.helped)]
  const estimate = name === "accepted" ? ofShare : ofAmount
  const difference =
    name === "accepted" ? ofShareDifference(alone, helped) : ofMean(pairs.map((pair) => pair.helped - pair.alone))
  return { tasks: pairs.length, without: estimate(alone), with: estimate(helped), difference }
}

function cell(name: string, estimate: Estimate | undefined): string {
  const figure = (value: number): string =>
    name === "accepted" ? `${Math.round(value * 100)}%` : name === "cost" ? value.toFixed(3) : formatFigure(value)
  if (estimate === undefined) return "unknown"
  return figure(estimate.mean) + (estimate.interval ? ` (${estimate.interval.map(figure).join(" to ")})` : "")
}

async function run(args: Arguments): Promise<Report> {
  const [setting, all, repeats] = [settingOf(args), tasksOf(args), args.count("repeat", 1)]
  await requireNoOwnSolera(setting.client)
  console.error(planOf(all, repeats, setting))
  if (!args.has("yes")) await requireConsent()
  const notes = setting.keep ? [`The clones and the clients' output are in ${keepScratch()}.`] : []

  const tasks: Array<Task> = []
  for (const task of all) {
    const flaw = await flawOf(task, setting.minutes)
    if (flaw === undefined) tasks.push(task)
    else notes.push(`Task ${task.id} was left out: ${flaw}.`)
  }
  if (tasks.length === 0) throw badUsage(`No task can be judged. ${notes.join(" ")}`, "Check the test command.")

  // A provider's cache and load change over time, and neither side must gain by that.
  const order = tasks
    .flatMap((task) =>
      Array.from({ length: 2 * repeats }, (_, at) => ({ task, side: at % 2 === 1, place: Math.random() })),
    )
    .sort((a, b) => a.place - b.place)
  const [runs, failures] = [[] as Run[], [] as string[]]
  for (const { task, side } of order) {
    // What was paid for is reported, whatever stops the rest.
    const done = await attempt(task, side, setting).catch((error: unknown) => {
      if (runs.length === 0) throw error
      failures.push(`stopped after ${runs.length} of ${order.length} runs: ${messageOf(error)}`)
    })
    if (!done) break
    runs.push(done)
    const outcome = done.timedOut ? "out of time" : done.accepted ? "accepted" : "not accepted"
    console.error(
      `${runs.length}/${order.length} ${task.id} ${side ? "with" : "without"} Solera: ${outcome}, ${formatFigure(done.calls)} calls`,
    )
  }

  const measures = MEASURES.map((measure) => ({ name: measure[0], title: measure[1], found: compare(runs, measure) }))
  const unknown = runs.filter(({ tokens }) => tokens === null).length
  if (unknown > 0)
    notes.push(`Runs whose client did not say what it spent, and that are missing from those means: ${unknown}.`)
  if (runs.some(({ tokens, cost }) => tokens !== null && cost === null)) notes.push("For the cost, give --prices.")
  const tokens = measures.slice(2, 6)
  return {
    data: {
      client: setting.client,
      model: setting.model ?? null,
      runs,
      measures: Object.fromEntries(measures.map(({ name, found }) => [name, found])),
    },
    tables: [
      {
        title: "Mean of a run, with its 95% interval over the tasks",
        columns: ["", "Tasks", "Without Solera", "With Solera", "Difference"],
        rows: measures.map(({ name, title, found }) => [
          title,
          found?.tasks ?? 0,
          ...[found?.without, found?.with, found?.difference].map((one) => cell(name, one)),
        ]),
      },
    ],
    chart: {
      title: "Tokens of a run",
      labels: tokens.map(({ title }) => title),
      series: (["without", "with"] as const).map((side) => ({
        name: `${side} Solera`,
        values: tokens.map(({ found }) => found?.[side].mean ?? null),
      })),
    },
    notes: [...notes, "A difference whose interval holds 0, or that has none, may be chance."],
    failures,
  }
}

export const benchmark: Benchmark = {
  about: "Fixes by your own agent and model, with and without Solera. It asks first, since you pay for them",
  operands: "[TASKS.jsonl]",
  flags: {
    client: { value: "NAME", about: CLIENTS },
    model: { value: "NAME", about: "Passed to the client (default: the client's own)" },
    test: { value: "COMMAND", about: "In place of a file: take the newest fix commits as tasks, judged by this" },
    setup: { value: "COMMAND", about: "With --test, what makes a new clone ready, such as npm ci" },
    repo: { value: "DIR", about: "With --test, the repository (default: the current folder)" },
    limit: { value: "N", about: "The most tasks (default: 10 commits, or all of a file)" },
    repeat: { value: "N", about: "Runs of each task on each side (default: 1)" },
    minutes: { value: "N", about: "The most time for one run, set-up or test (default: 15)" },
    prices: { value: "FILE", about: "Prices by model, as for bench usage (default: the cost that the client gives)" },
    keep: { about: "Keep the clones and the clients' output" },
    yes: { about: "Do not ask" },
  },
  run,
}
