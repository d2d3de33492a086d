import { basename, join } from "node:path"
import * as Schema from "effect/Schema"
import { type Benchmark, progress } from "../Benchmark.ts"
import { mean, rounded } from "../figures.ts"
import { readJsonLines } from "../input.ts"
import { withServer } from "../mcp.ts"
import { MODEL_FLAG, modelOf } from "../model.ts"
import { fixtures, repositoryOf } from "../scratch.ts"
import { solera } from "../solera.ts"

/** The first rewords its notes. The second describes the situations that need them, and asks near misses. */
const SETS = ["paraphrases", "situations"]

/** A query with no `note` has no answer among its project's notes. */
const Line = Schema.Struct({ project: Schema.String, query: Schema.String, note: Schema.optional(Schema.String) })
type Line = typeof Line.Type
type Outcome = Line & { readonly found: ReadonlyArray<string> }

/** For each line, the notes that its query finds, in order. */
async function recallAll(root: string, lines: ReadonlyArray<Line>, SOLERA_MODEL: string) {
  const notes = lines.flatMap(({ note }) => note ?? [])
  await solera(root, ["sync"], "", { SOLERA_MODEL })
  return await withServer(
    root,
    async (server) => {
      const outcomes: Array<Outcome> = []
      for (const line of lines) {
        const reply = await server.call("recall", { query: line.query })
        const found = notes.filter((note) => reply.includes(note)).sort((a, b) => reply.indexOf(a) - reply.indexOf(b))
        outcomes.push({ ...line, found })
      }
      return outcomes
    },
    { SOLERA_MODEL },
  )
}

function scoresOf(outcomes: ReadonlyArray<Outcome>) {
  const asked = outcomes.filter(({ note }) => note !== undefined)
  const unanswerable = outcomes.filter(({ note }) => note === undefined)
  const within = (most: number) =>
    rounded(mean(asked.map(({ note = "", found }) => Number(found.slice(0, most).includes(note)))))
  return {
    queries: asked.length,
    first: within(1),
    top3: within(3),
    unanswerable: unanswerable.length,
    silent: unanswerable.filter(({ found }) => found.length === 0).length,
  }
}

async function measure(file: string, model: { readonly name: string; readonly folder: string }) {
  const [byWords, withModel]: [Array<Outcome>, Array<Outcome>] = [[], []]
  for (const [project, its] of Map.groupBy(readJsonLines(Line, file), (line) => line.project)) {
    progress(project)
    const root = repositoryOf([])
    await withServer(root, async (server) => {
      for (const text of new Set(its.flatMap(({ note }) => note ?? []))) await server.call("remember", { text })
    })
    byWords.push(...(await recallAll(root, its, "none")))
    withModel.push(...(await recallAll(root, its, model.folder)))
  }
  const set = basename(file, ".jsonl")
  return [
    { set, by: "words alone", ...scoresOf(byWords) },
    { set, by: model.name, ...scoresOf(withModel) },
  ]
}

export const benchmark: Benchmark = {
  about: "How often recall finds a note that is asked for in other words",
  flags: { model: MODEL_FLAG, set: { about: "Notes and queries of your own, as JSON lines", value: "FILE" } },
  async run(args) {
    const [model, given] = [await modelOf(args), args.text("set")]
    const results: Awaited<ReturnType<typeof measure>> = []
    for (const file of given ? [given] : SETS.map((name) => join(fixtures, "notes", `${name}.jsonl`)))
      results.push(...(await measure(file, model)))
    const title = "Notes that are asked for in other words"
    return {
      data: { results },
      tables: [
        {
          title,
          columns: ["set", "by", "queries", "first", "among three", "silent with no answer"],
          rows: results.map((it) => [it.set, it.by, it.queries, it.first, it.top3, `${it.silent}/${it.unanswerable}`]),
        },
      ],
      chart: {
        title,
        labels: results.map(({ set, by }) => `${set}, ${by}`),
        series: [{ name: "among three", values: results.map(({ top3 }) => top3) }],
      },
      notes: given ? [] : ["The notes and queries are model-written and model-labelled."],
    }
  },
}
