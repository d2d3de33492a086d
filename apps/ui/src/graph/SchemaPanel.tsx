import type { Output } from "@solera/server/api"
import type { JSX } from "preact"
import { useApi } from "../api.ts"
import { Loaded } from "../parts/States.tsx"

type Table = Output<"GET /graph/tables">["node_tables" | "rel_tables"][number]

interface Props {
  readonly selected: string | undefined
  readonly worktree: string | undefined
  readonly run: (query: string) => void
}

/** Each has an answer in most repositories, without a name to fill in. */
const EXAMPLES = {
  "Calls between files":
    "MATCH (a:Symbol {test: false})-[c:CALLS {guessed: false}]->(b:Symbol) WHERE a.path <> b.path RETURN a, c, b LIMIT 60",
  "Most called":
    "MATCH (a:Symbol {test: false})-[:CALLS]->(s:Symbol) RETURN s, count(a) AS callers ORDER BY callers DESC LIMIT 20",
  "Import cycles": "MATCH p = (a:File)-[:IMPORTS]->(b:File)-[:IMPORTS]->(a) WHERE a.path < b.path RETURN p LIMIT 30",
  "Files by language": "MATCH (f:File) RETURN f.language, count(*) AS files, sum(f.lines) AS lines ORDER BY lines DESC",
  "Notes on code": "MATCH (n:Note)-[a:ABOUT]->(code) RETURN n.status, n.text, a",
}

const sampleOf = ({ name, ...table }: Table): string =>
  "connects" in table
    ? `MATCH (a)-[e:\`${name}\`]->(b) RETURN a, e, b LIMIT 50`
    : `MATCH (n:\`${name}\`) RETURN n LIMIT 50`

const endsOf = (table: Table): string =>
  "connects" in table
    ? [0, 1].map((side) => [...new Set(table.connects.map((pair) => pair[side]))].join(", ")).join(" → ")
    : ""

export function SchemaPanel({ selected, worktree, run }: Props): JSX.Element {
  const tables = useApi("GET /graph/tables", { worktree })
  const relations = useApi("GET /graph/schema", { worktree }).data?.relations ?? []
  const button = (label: string, query: string) => (
    <button key={label} type="button" title={query} onClick={() => run(query)} data-member>
      {label}
    </button>
  )
  return (
    <section class="schema" aria-label="Schema" data-list>
      <p class="cluster">{Object.entries(EXAMPLES).map(([label, query]) => button(label, query))}</p>
      {selected === undefined ? (
        <p class="muted small">A line such as “callers SYMBOL --depth 2” works too, with {relations.join(", ")}.</p>
      ) : (
        <p class="cluster">{relations.map((relation) => button(relation, `${relation} ${selected}`))}</p>
      )}
      <Loaded query={tables}>
        {({ node_tables, rel_tables }) => (
          <dl>
            {[...node_tables, ...rel_tables].map((table) => (
              <div key={table.name}>
                <dt>{button(table.name, sampleOf(table))}</dt>
                <dd>
                  {endsOf(table)} <code>{table.properties.map(({ name, type }) => `${name} ${type}`).join(", ")}</code>
                  <p class="muted small">{table.description}</p>
                </dd>
              </div>
            ))}
          </dl>
        )}
      </Loaded>
    </section>
  )
}
