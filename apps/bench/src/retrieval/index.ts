import { type Arguments, type Benchmark, badUsage, progress, type Report } from "../Benchmark.ts"
import { mean, rounded } from "../figures.ts"
import { compare, type MarksByCase, readBaseline, writeBaseline } from "./baseline.ts"
import { type Case, corpusCases, minedCases, setCases } from "./Case.ts"
import { documentReader } from "./documents.ts"
import { RETRIEVERS } from "./retrievers.ts"
import { MEASURES, type Score, score, TARGETS, type Target } from "./scores.ts"
import { WORTH_FIGURES, type Worth, worthOf } from "./worth.ts"

const FIGURES = [...MEASURES, "noise", "tokens"] as const

interface Result {
  readonly id: string
  readonly retriever: string
  readonly scores: ReturnType<typeof score>
  /** Of Solera's pack for a fix, with no budget given. */
  readonly worth?: Worth
}

interface Summary extends Partial<Score> {
  readonly target: Target
  readonly retriever: string
  readonly cases: number
}

function casesOf(args: Arguments): ReadonlyArray<Case> {
  const [set, repository] = [args.text("set"), args.text("repo")]
  if (set !== undefined && repository !== undefined) throw badUsage("--set and --repo exclude each other.", "Drop one.")
  if (repository !== undefined) return minedCases(repository, args.count("limit", 50))
  const cases = set === undefined ? corpusCases() : setCases(set, args.text("repos") ?? ".")
  return cases.slice(0, args.count("limit", cases.length))
}

async function measure(cases: ReadonlyArray<Case>, budget: number): Promise<ReadonlyArray<Result>> {
  const documentsIn = documentReader()
  const results: Array<Result> = []
  for (const [at, given] of cases.entries()) {
    progress(`case ${at + 1} of ${cases.length}`)
    const root = given.open()
    const documents = documentsIn(root).filter(({ path }) => path.startsWith(given.within ?? ""))
    for (const [retriever, retrieve] of Object.entries(RETRIEVERS)) {
      const hasWorth = retriever === "solera" && given.kind === "task" && given.spans.length > 0
      results.push({
        id: given.id,
        retriever,
        scores: score(given, await retrieve({ given, root, documents, budget })),
        ...(hasWorth && { worth: await worthOf(given, root) }),
      })
    }
  }
  return results
}

const summarise = (results: ReadonlyArray<Result>): ReadonlyArray<Summary> =>
  TARGETS.flatMap((target) =>
    Object.keys(RETRIEVERS).flatMap((retriever) => {
      const scores = results.flatMap((result) => (result.retriever === retriever && result.scores[target]) || [])
      const means = FIGURES.flatMap((figure) => {
        const values = scores.flatMap((one) => one[figure] ?? [])
        return values.length > 0 ? [[figure, rounded(mean(values))]] : []
      })
      return scores.length > 0 ? [{ target, retriever, cases: scores.length, ...Object.fromEntries(means) }] : []
    }),
  )

function report(results: ReadonlyArray<Result>): Report {
  const summary = summarise(results)
  const figures = FIGURES.filter((figure) => summary.some((row) => figure in row))
  const overall = summary.filter(({ target }) => target === "all")
  const charted = MEASURES.filter((figure) => overall.some((row) => figure in row))
  const cell = (row: Summary, figure: (typeof FIGURES)[number]): string | number =>
    figure === "tokens" ? Math.round(row.tokens ?? 0) : (row[figure]?.toFixed(2) ?? "")
  const packs = results.flatMap((result) => result.worth ?? [])
  const means = WORTH_FIGURES.map((figure) => [figure, rounded(mean(packs.map((pack) => pack[figure])))] as const)
  const worth = {
    title: "A pack's worth with no budget, where an unaided search costs 1",
    columns: ["cases", ...WORTH_FIGURES],
    rows: [[packs.length, ...means.map(([figure, value]) => value.toFixed(figure === "tokens" ? 0 : 2))]],
  }
  return {
    data: { summary, ...(packs.length > 0 && { worth: Object.fromEntries(means) }), cases: results },
    tables: [
      {
        title: "Means, by the sort of file wanted",
        columns: ["wanted", "retriever", "cases", ...figures],
        rows: summary.map((row) => [
          row.target,
          row.retriever,
          row.cases,
          ...figures.map((figure) => cell(row, figure)),
        ]),
      },
      ...(packs.length > 0 ? [worth] : []),
    ],
    chart: {
      title: `Finding the right code, mean of ${overall[0]?.cases ?? 0} cases`,
      labels: charted,
      series: overall.map((row) => ({ name: row.retriever, values: charted.map((figure) => row[figure] ?? null) })),
    },
  }
}

const marksOf = (results: ReadonlyArray<Result>): MarksByCase =>
  new Map(
    results
      .filter(({ retriever }) => retriever === "solera")
      .map(({ id, scores }) => [id, scores.all ?? scores.none ?? {}]),
  )

export const benchmark: Benchmark = {
  about: "Whether the first turn holds the code to change, beside BM25 and a naive search, and what it is worth",
  flags: {
    set: { value: "FILE", about: "Score these cases in place of the sample project's" },
    repos: { value: "DIR", about: "The folder with the clones that the set names (the current one)" },
    repo: { value: "DIR", about: "Score tasks mined from this repository's newest fix commits" },
    limit: { value: "N", about: "At most this many cases (50 with --repo, else all)" },
    "token-budget": { value: "N", about: "The budget of each answer (6000)" },
    baseline: { value: "FILE", about: "Fail if any case scores lower than it does in this file" },
    "write-baseline": { about: "Rewrite that file in place of comparing" },
  },
  async run(args) {
    const file = args.text("baseline")
    const rewrite = args.has("write-baseline")
    if (rewrite && file === undefined)
      throw badUsage("--write-baseline has no file to write.", "Name it with --baseline FILE.")
    const baseline = file === undefined || rewrite ? undefined : readBaseline(file)
    const results = await measure(casesOf(args), args.count("token-budget", 6000))
    if (rewrite && file !== undefined) writeBaseline(file, marksOf(results))
    if (baseline === undefined) return report(results)
    const { worse, better } = compare(baseline, marksOf(results))
    const advice =
      worse.length + better.length > 0 ? ["To accept these scores, run this again with --write-baseline."] : []
    return { ...report(results), notes: [...better, ...advice], failures: worse }
  },
}
