import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Schema from "effect/Schema"
import { type Benchmark, badUsage, progress } from "../Benchmark.ts"
import { withServer } from "../mcp.ts"
import { solera } from "../solera.ts"
import { type Cost, costOf, typical } from "../speed/meter.ts"
import { subjectOf } from "../speed/Subject.ts"

const Answer = Schema.fromJsonString(Schema.Struct({ rows: Schema.Array(Schema.Array(Schema.String)) }))

/** The hardest cases: they have the most paths that lead to them, and the most code rests on their files. */
const MOST_CALLED = `MATCH ()-[:CALLS]->(s:Symbol {kind: "function", exported: true, test: false})
  WHERE s.name = s.qualified_name AND s.path =~ '.*[.][cm]?[jt]s' WITH s, count(*) AS callers
  RETURN s.id, s.name, s.path ORDER BY callers DESC, s.id LIMIT $rounds`

const callersWithin = (hops: number): string =>
  `MATCH (a:Symbol)-[:CALLS*1..${hops}]->(:Symbol {id: $id}) RETURN DISTINCT a.id`

const OWN_TABLES = {
  node_tables: [{ name: "Task", properties: [{ name: "title" }, { name: "points", type: "INT64" }] }],
  rel_tables: [{ name: "CHANGES", from_label: "Task", to_label: "Symbol" }],
}

export const benchmark: Benchmark = {
  about: "How long Cypher queries take: the first, later ones, and one after an edit",
  flags: {
    repo: { about: "A git repository with TypeScript or JavaScript (default: a sample)", value: "DIR" },
    rounds: { about: "How many queries of each sort (default: 9)", value: "N" },
    nodes: { about: "How many nodes of your own the last queries meet (default: 1000)", value: "N" },
  },
  async run(args) {
    const [rounds, nodes] = [args.count("rounds", 9), args.count("nodes", 1000)]
    const { root, files } = await subjectOf(args.text("repo"))
    const query = async (cypher: string, parameters: object) => {
      const reply = await solera(root, ["query", cypher, "--params", JSON.stringify(parameters), "--json"])
      return Schema.decodeUnknownSync(Answer)(reply).rows
    }
    const failures: Array<string> = []

    progress("The first index")
    const firstIndex = await costOf(() => solera(root, ["sync"]))
    progress("The first query")
    let targets: ReadonlyArray<ReadonlyArray<string>> = []
    const firstQuery = await costOf(async () => {
      targets = await query(MOST_CALLED, { rounds })
    })
    if (targets.length === 0) throw badUsage("No exported function is called here.", "Name another repository.")

    const timed = async (round: (target: ReadonlyArray<string>) => Promise<Cost>) => {
      const costs: Array<Cost> = []
      for (const target of targets) costs.push(await round(target))
      return { ...typical(costs), slowest: Math.max(...costs.map(({ wall }) => wall)) }
    }
    const hops = (most: number) => timed(([id]) => costOf(() => query(callersWithin(most), { id })))
    let edits = 0
    const afterEdit = () =>
      timed(([id, name, path = ""]) => {
        const added = `addedByBenchmark${++edits}`
        const text = readFileSync(join(root, path), "latin1")
        // After the first line, which may be a shebang, so that every other line moves.
        writeFileSync(
          join(root, path),
          `${text.replace("\n", "\n\n")}\nexport function ${added}() {\n  ${name}()\n}\n`,
          "latin1",
        )
        return costOf(async () => {
          const found = await query("MATCH (:Symbol {name: $added})-[:CALLS]->(s) RETURN s.id", { added })
          if (found[0]?.[0] !== id) failures.push(`The call that was added to ${path} was not found.`)
        })
      })
    const series = async (way: string) => {
      progress(`Queries, ${way}`)
      return [
        { query: "one hop", way, ...(await hops(1)) },
        { query: "up to three hops", way, ...(await hops(3)) },
        { query: "after an edit", way, ...(await afterEdit()) },
      ]
    }
    const besideServer = <A>(work: () => Promise<A>) =>
      withServer(root, async (server) => {
        await server.call("graph", { target: targets[0]?.[0] })
        await query("RETURN 'ready'", {})
        return work()
      })
    const withoutCpu = <A extends Cost>(cost: A): A => ({ ...cost, cpu: null })

    const later = [...(await besideServer(() => series("beside a server"))).map(withoutCpu), ...(await series("alone"))]

    progress(`Writing ${nodes} nodes`)
    const keys = Array.from({ length: nodes }, (_, at) => `t${at}`)
    const toCode = (at: number) => ({ to_label: "Symbol", to_key: targets[at % targets.length]?.[0] })
    await solera(root, ["knowledge", "define", JSON.stringify(OWN_TABLES)])
    const batch = {
      nodes: keys.map((key, at) => ({
        label: "Task",
        key,
        properties: { title: `Task number ${at}`, points: at % 8 },
      })),
      edges: keys.map((key, at) => ({ type: "CHANGES", from_label: "Task", from_key: key, ...toCode(at) })),
    }
    await solera(root, ["knowledge", "upsert", "-"], JSON.stringify(batch))
    const own = `three hops, with ${nodes} nodes of your own`
    later.push(withoutCpu({ query: own, way: "beside a server", ...(await besideServer(() => hops(3))) }))
    later.push({ query: own, way: "alone", ...(await hops(3)) })

    const title = `Milliseconds for solera query, on ${files} files`
    const once = (name: string, { wall, cpu }: Cost) => [name, "alone", wall, null, cpu].map((it) => it ?? "")
    return {
      data: { files, rounds: targets.length, firstIndex, firstQuery, later },
      tables: [
        {
          title,
          columns: ["query", "run", "median", "slowest", "CPU"],
          rows: [
            once("(the first index)", firstIndex),
            once("the first, after that", firstQuery),
            ...later.map(({ query, way, wall, slowest, cpu }) => [query, way, wall, slowest, cpu ?? ""]),
          ],
        },
      ],
      chart: {
        title,
        labels: later.map(({ query, way }) => `${query}, ${way}`),
        series: [{ name: "median", values: later.map(({ wall }) => wall) }],
      },
      notes: [
        "Each time is that of a whole command. The queries ask for the callers of the most called functions.",
        "An edit moves every line of such a function's file, and adds a caller, which the answer must hold.",
      ],
      failures,
    }
  },
}
