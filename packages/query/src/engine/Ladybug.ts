// LadybugDB's build for browsers. Its files lie in its own memory, and its WebAssembly imports no call that opens a
// file of the host. The build for Node would reach them all.
import * as crypto from "node:crypto"
import type * as Api from "@ladybugdb/wasm-core/sync"

export type Connection = Api.Connection
export type QueryResult = Api.QueryResult

interface Exports {
  readonly memory: { readonly buffer: ArrayBuffer }
  readonly __indirect_function_table: { readonly length: number; get: (index: number) => unknown }
  readonly malloc: (bytes: number) => number
  readonly free: (address: number) => void
  readonly _wasmfs_write_file: (path: number, data: number, bytes: number) => number
}

type Imports = { readonly env: Record<string, unknown> & { emscripten_resize_heap: (bytes: number) => boolean } }

// Node's types leave these to the DOM's.
declare const WebAssembly: {
  readonly Module: new (bytes: Uint8Array) => object
  readonly Instance: new (module: object, imports: Imports) => { readonly exports: Exports }
  instantiate: (bytes: Uint8Array, imports: Imports) => Promise<object>
}

const FILE = "/graph"
const MAGIC = Buffer.from("LBUG")
const PAGE = 4096
const MOST_HEAP_BYTES = 1.5 * 2 ** 30
const BUFFER_POOL_BYTES = 2 ** 30

let compiled: object | undefined
let latest: Exports | undefined

// The package's loader takes no options, so it is met where it asks for something.
Object.assign(globalThis, { __dirname: "/", require: (name: string) => (name === "node:crypto" ? crypto : {}) })
WebAssembly.instantiate = async (bytes, imports) => {
  // Its only ways out: an HTTP request, and standard input.
  imports.env.emscripten_asm_const_ptr = () => {
    throw new Error("A query cannot reach the network.")
  }
  imports.env._wasmfs_stdin_get_char = () => -1
  // Refused more memory, it would go on and write to address 0.
  const grow = imports.env.emscripten_resize_heap
  imports.env.emscripten_resize_heap = (bytes: number) => {
    if (bytes >>> 0 > MOST_HEAP_BYTES || !grow(bytes)) throw new RangeError("The engine is out of memory.")
    return true
  }
  compiled ??= new WebAssembly.Module(bytes)
  const instance = new WebAssembly.Instance(compiled, imports)
  // A debugging check looks into this table on each call through it, which takes a third of the engine's time.
  const table = instance.exports.__indirect_function_table
  const [get, known] = [table.get.bind(table), new Array<unknown>(table.length)]
  table.get = (index) => {
    known[index] ??= get(index)
    return known[index]
  }
  latest = instance.exports
  return { instance }
}

/** A database in an instance of its own, which shares nothing with the one before. Only the newest may be used. */
export async function open(image: Uint8Array | undefined) {
  const { default: ladybug } = await import("@ladybugdb/wasm-core/sync")
  await ladybug.init()
  if (latest === undefined) throw new Error("The engine did not start.")
  const { memory, malloc, free, _wasmfs_write_file } = latest

  /** Adds to the end of a file in the engine's memory, and makes the file if need be. */
  const append = (path: string, bytes: Uint8Array): void => {
    const name = Buffer.from(`${path}\0`)
    const at = malloc(name.length + bytes.length) >>> 0
    const heap = new Uint8Array(memory.buffer)
    heap.set(name, at)
    heap.set(bytes, at + name.length)
    _wasmfs_write_file(at, at + name.length, bytes.length)
    free(at)
  }

  if (image) append(FILE, image)
  // Changes stay in the log until `save`, since folding them into the file takes seconds.
  const database = new ladybug.Database(FILE, BUFFER_POOL_BYTES, 1, true, false, false)

  return {
    append,
    connect: (): Connection => new ladybug.Connection(database),
    /**
     * Ends the database, and gives its file. The build cannot read a file out, but holds each in one piece, so a mark
     * at its end shows where it lies. The mark is written in halves, so that it stands whole nowhere else.
     */
    close(): Uint8Array {
      database.close()
      const mark = crypto.randomBytes(32)
      for (const half of [mark.subarray(0, 16), mark.subarray(16)]) append(FILE, half)
      const heap = Buffer.from(memory.buffer)
      const end = heap.indexOf(mark)
      // The magic is followed by the format's version in eight bytes, as no text on a page of data is.
      const header = Buffer.concat([MAGIC, Buffer.from(BigUint64Array.of(ladybug.getStorageVersion()).buffer)])
      for (let start = end - PAGE; start >= 0; start -= PAGE)
        if (header.equals(heap.subarray(start, start + header.length))) return Buffer.from(heap.subarray(start, end))
      throw new Error("The database's file was not found.")
    },
  }
}

export type Database = Awaited<ReturnType<typeof open>>

/** The engine refused a statement, and is as it was. */
export class Refusal extends Error {}

/** Runs one statement. A text with several is refused. */
export function execute<A>(
  connection: Connection,
  cypher: string,
  parameters: Readonly<Record<string, unknown>>,
  read: (result: QueryResult) => A,
): A {
  const statement = connection.prepare(cypher)
  try {
    if (!statement.isSuccess()) throw new Refusal(statement.getErrorMessage())
    const result = connection.execute(statement, parameters)
    try {
      if (!result.isSuccess()) throw new Refusal(result.getErrorMessage())
      return read(result)
    } finally {
      result.close()
    }
  } finally {
    statement.close()
  }
}
