import { basename, resolve } from "node:path"
import { type Arguments, type Benchmark, badUsage, progress } from "../Benchmark.ts"
import { type Server, withServer } from "../mcp.ts"
import { checkOut, cloneOf, git } from "../scratch.ts"
import { solera } from "../solera.ts"
import { COMPILERS, type Row, resolveWith } from "./compilers.ts"
import { type Caller, figuresOf, type Grade, grade, sampleOf } from "./grades.ts"

const TEST =
  /(?:^|\/)(?:tests?|testing|testdata|__tests__)\/|[._](?:test|spec)\.\w+$|(?:^|\/)(?:test_\w*|conftest)\.py$/

/** The callers in a reply, and the target from its heading. One that was cut short would be graded too low. */
function answerIn(reply: string): { readonly own: Array<Caller>; readonly callers: Array<Caller> } {
  if (/^\d+ more; raise/m.test(reply)) throw new Error("A reply of graph was cut short.")
  const placeIn = (row: string): Array<Caller> => {
    const [, path, first, last, rest = ""] = /^(\S.*?):(\d+)-(\d+) ?(.*)$/.exec(row) ?? []
    const symbol = rest.replace(/ ?\((?:guess|through .*)\)$/, "")
    return path ? [{ path, symbol, lines: [Number(first), Number(last)], guessed: rest.endsWith("(guess)") }] : []
  }
  const [heading = "", ...rows] = reply.split("\n").filter((row) => !row.startsWith("warning: "))
  return { own: placeIn(heading.replace("callers of ", "")), callers: rows.flatMap(placeIn) }
}

async function timeOf(work: () => unknown): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

const medianOf = (times: ReadonlyArray<number>): number =>
  Number((times.toSorted((a, b) => a - b)[times.length >> 1] ?? 0).toFixed(1))

/** Milliseconds over MCP, for a target that the server has not been asked about and for the same again. */
async function timesOf(server: Server, root: string, targets: ReadonlyArray<string>) {
  const times = { gitStatus: [] as number[], first: [] as number[], again: [] as number[] }
  for (const target of targets) {
    times.gitStatus.push(await timeOf(() => git(root, "status", "--porcelain")))
    for (const round of [times.first, times.again]) round.push(await timeOf(() => server.call("graph", { target })))
  }
  return { gitStatusMs: medianOf(times.gitStatus), firstMs: medianOf(times.first), againMs: medianOf(times.again) }
}

async function measure(source: string, args: Arguments) {
  const [folder = "", commit = "HEAD"] = source.split(/@(?=[^@/]+$)/)
  const root = cloneOf(folder)
  checkOut(root, git(folder, "rev-parse", `${commit}^{commit}`).trim())
  const within = new RegExp(args.text("files") ?? "")
  const files = git(root, "ls-files", "-z")
    .split("\0")
    .filter((path) => within.test(path) && !TEST.test(path))
  const [chosen] = Object.entries(COMPILERS)
    .map(([language, compiler]) => ({ language, compiler, paths: files.filter((path) => compiler.files.test(path)) }))
    .sort((a, b) => b.paths.length - a.paths.length)
  if (!chosen?.paths.length)
    throw badUsage(`${source} has no TypeScript, Go, Python or Java to judge.`, "Check --files.")

  progress(`${source}: ${chosen.compiler.name}`)
  const rows = resolveWith(chosen.compiler, root, chosen.paths)
  const judged = new Set(chosen.paths)
  for (const { kind, path } of rows) if (kind === "skipped") judged.delete(path)
  const samples = ["function", "method"].map((kind) => sampleOf(rows, kind, args.count("sample", 60)))
  const targetOf = ({ path, line }: Row): string => `${path}:${line}`
  await solera(root, ["sync"])
  return withServer(root, async (server) => {
    progress(`${source}: timing`)
    await server.call("status", {})
    const times = []
    for (const sample of samples) times.push(await timesOf(server, root, sample.map(targetOf)))
    const [functions, methods]: [Array<Grade>, Array<Grade>] = [[], []]
    for (const target of samples.flat()) {
      progress(`${source}: ${target.id}`)
      const { own, callers } = answerIn(await server.call("graph", { target: targetOf(target), limit: 10_000 }))
      const graded = grade(
        rows,
        target,
        own,
        callers.filter(({ path }) => judged.has(path)),
      )
      ;(target.kind === "method" ? methods : functions).push(graded)
    }
    return {
      ...{ repository: basename(resolve(folder)), commit: git(root, "rev-parse", "--short=8", "HEAD").trim() },
      ...{
        language: chosen.language,
        files: judged.size,
        functions: { ...figuresOf(functions), ...times[0] },
        methods: { ...figuresOf(methods), ...times[1] },
      },
      faults: [...functions, ...methods].filter(({ wrong, missed }) => wrong.length + missed.length > 0),
    }
  })
}

export const benchmark: Benchmark = {
  about: "graph callers beside the compilers of TypeScript, Go, Python and Java",
  operands: "REPO[@COMMIT]...",
  flags: {
    files: { value: "REGEX", about: "Compile and judge only the paths that match. Tests never count" },
    sample: { value: "N", about: "How many functions, and how many methods, of each repository (default: 60)" },
  },
  async run(args) {
    if (args.operands.length === 0) throw badUsage("No repository is named.", "Name the folder of a git repository.")
    const repositories = []
    for (const source of args.operands) repositories.push(await measure(source, args))
    const kinds = repositories.flatMap(({ repository, language, functions, methods }) => [
      { label: `${repository}, functions`, language, ...functions },
      { label: `${repository}, methods`, language, ...methods },
    ])
    const title = "Callers, as a mean over targets"
    const figure = (value: number | null) => value?.toFixed(3) ?? null
    return {
      data: { repositories },
      tables: [
        {
          title,
          columns: ["", "language", "targets", "precision", "recall", "precision of the sure"],
          rows: kinds.map((it) => [
            it.label,
            it.language,
            it.targets,
            ...[it.precision, it.recall, it.surePrecision].map(figure),
          ]),
        },
        {
          title: "Median milliseconds on a running server",
          columns: ["", "git status", "a new target", "the same again"],
          rows: kinds.map((it) => [it.label, it.gitStatusMs ?? null, it.firstMs ?? null, it.againMs ?? null]),
        },
      ],
      chart: {
        title,
        labels: kinds.map(({ label }) => label),
        series: (["precision", "recall"] as const).map((name) => ({ name, values: kinds.map((it) => it[name]) })),
      },
      notes: [
        "Precision: the share of listed callers, guesses included, in which the compiler finds the target or a method that it overrides.",
        "Recall: the share of the compiler's calls that lie in a listed caller. --json lists each fault.",
      ],
    }
  },
}
