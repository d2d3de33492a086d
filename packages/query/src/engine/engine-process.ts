// The engine's process. One of its own can be stopped at any point, and gives all its memory back.
import { readFileSync } from "node:fs"
import { setFlagsFromString } from "node:v8"
import { type Database, execute, open } from "./Ladybug.ts"
import { IMAGE_DESCRIPTOR, type Image, type Reply, type Request, type Statement } from "./Protocol.ts"
import { answer, faultOf } from "./Reading.ts"

// Most of its functions never run, and checking them all would be most of its start.
setFlagsFromString("--wasm-lazy-validation")

const [offset] = process.argv.slice(2)
let image: Image | undefined = offset ? readFileSync(IMAGE_DESCRIPTOR).subarray(Number(offset)) : undefined
/** Undefined once it has been saved. */
let opened: Promise<Database> | undefined = open(image)
let isPristine = true

function write(database: Database, statements: ReadonlyArray<Statement>): void {
  const connection = database.connect()
  for (const { cypher, parameters = {}, file } of statements) {
    if (file) database.append(file.name, file.bytes)
    execute(connection, cypher, parameters, () => {})
  }
  connection.close()
}

async function handle(request: Request): Promise<Reply> {
  if ("open" in request) {
    const next = request.open === "again" ? image : request.open === "empty" ? undefined : request.open
    await opened?.catch(() => {})
    if (next !== image || !isPristine) opened = open(next)
    image = next
    isPristine = true
    await opened
    return {}
  }
  const database = await opened
  if (database === undefined) throw new Error("No database is open.")
  if ("read" in request) return answer(database, request.read)
  isPristine = false
  if ("write" in request) {
    write(database, request.write)
    return {}
  }
  write(database, [{ cypher: "CHECKPOINT" }])
  image = database.close()
  opened = undefined
  return { image }
}

// What is wrong with the first image is told to the first request.
let previous: Promise<unknown> = opened.catch(() => {})
process.on("message", (request: Request) => {
  previous = previous
    .then(() => handle(request))
    .catch((error): Reply => ({ fault: faultOf(error) }))
    .then((reply) => process.send?.(reply))
})
process.on("disconnect", () => process.exit())
