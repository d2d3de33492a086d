// Runs a user's query. No filter guards its text: the transaction only reads, and there is nothing else to reach.
import { runInNewContext } from "node:vm"
import type * as Schema from "effect/Schema"
import { type Connection, type Database, execute, type QueryResult, Refusal } from "./Ladybug.ts"
import type { Fault, Read, Reply, Rows } from "./Protocol.ts"
import { type Address, makeConverter } from "./Values.ts"

const MOST_ANSWER_CHARACTERS = 16_000_000

const allRows = (result: QueryResult) => result.getAllRows()

function nodesAt(connection: Connection, addresses: ReadonlyArray<Address>): ReadonlyArray<unknown> {
  const tables = execute(connection, "CALL show_tables() WHERE type = 'NODE' RETURN id, name", {}, allRows)
  return tables.flatMap(([id, name]) => {
    const offsets = addresses.flatMap(({ table, offset }) => (Number(table) === Number(id) ? Number(offset) : []))
    const cypher = `MATCH (n:\`${name}\`) WHERE offset(id(n)) IN $offsets RETURN n`
    return offsets.length === 0 ? [] : execute(connection, cypher, { offsets: [...new Set(offsets)] }, allRows)
  })
}

function parses(connection: Connection, cypher: string): boolean {
  const statement = connection.prepare(cypher)
  const isParsed = statement.isSuccess() || !statement.getErrorMessage().startsWith("Parser")
  statement.close()
  return isParsed
}

/**
 * A command, such as `COPY … TO` or `CALL threads = 2`, could change only the engine's memory, but it would seem to have
 * worked and could spoil later answers. The engine's parser tells: only a query can follow a clause.
 */
const isCommand = (connection: Connection, cypher: string): boolean =>
  !parses(connection, `MATCH (:_) ${cypher}`) && parses(connection, cypher)

function read(database: Database, { cypher, parameters, limit }: Read): Rows {
  const connection = database.connect()
  try {
    execute(connection, "BEGIN TRANSACTION READ ONLY", {}, () => {})
    if (isCommand(connection, cypher)) throw new Refusal("It is a write query.")
    const { convert, finish } = makeConverter()
    const table = execute(connection, cypher, parameters, (result) => {
      const rows: Array<ReadonlyArray<Schema.Json>> = []
      for (let size = 0; rows.length < limit && result.hasNext(); ) {
        const row = result.getNext().map(convert)
        size += JSON.stringify(row).length
        if (size > MOST_ANSWER_CHARACTERS) throw new RangeError("The answer is too large.")
        rows.push(row)
      }
      return { columns: result.getColumnNames(), rows, truncated: result.hasNext() }
    })
    return { ...table, ...finish((missing) => nodesAt(connection, missing)) }
  } finally {
    connection.close()
  }
}

export function faultOf(error: unknown): Fault {
  const message = error instanceof Object && "message" in error ? String(error.message) : String(error)
  if (message.includes("Script execution timed out") && !(error instanceof Refusal)) return { kind: "time", message }
  // The engine aborts or traps when asked for more memory at once than it can address.
  if (
    error instanceof RangeError ||
    /^Buffer manager exception|bad_alloc|called abort|memory access out of bounds/.test(message)
  )
    return { kind: "size", message }
  if (!(error instanceof Refusal)) return { kind: "crash", message }
  return { kind: /^[^\n]*write query/.test(message) ? "write" : "mistake", message }
}

/** The limit on time is V8's, so it also ends work in which the engine never looks at a clock. */
export const answer = (database: Database, request: Read): Reply => ({
  rows: runInNewContext("run()", { run: () => read(database, request) }, { timeout: request.milliseconds }),
})
