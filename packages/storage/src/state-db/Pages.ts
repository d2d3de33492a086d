// Reads rows straight from a SQLite file (https://sqlite.org/fileformat2.html). SQLite itself gives up on all that
// lies below a damaged page, and `node:sqlite` lacks its recovery extension.
import { isUtf8 } from "node:buffer"

export type Row = ReadonlyArray<string | number | null>

export interface Rows {
  readonly rows: ReadonlyArray<Row>
  /** Every page and every row of the tree could be read. */
  readonly isWhole: boolean
}

export interface Pages {
  /** `PRAGMA user_version`; undefined without a header. */
  readonly version: number | undefined
  /** The rows of a table or an index that can be reached from its root. */
  readonly tree: (name: string) => Rows
  /** The rows on every page of this sort, whatever it belongs to. Free pages may add deleted ones. */
  readonly scan: (sort: "table" | "index") => ReadonlyArray<Row>
}

const [INDEX_INTERIOR, TABLE_INTERIOR, INDEX_LEAF, TABLE_LEAF] = [2, 5, 10, 13]
const INTEGER_BYTES = [0, 1, 2, 3, 4, 6]

function varint(bytes: Buffer, start: number): readonly [value: number, end: number] {
  let value = 0
  for (let at = start; ; at++) {
    const byte = bytes.readUInt8(at)
    if (at === start + 8) return [value * 256 + byte, at + 1]
    value = value * 128 + (byte & 127)
    if (byte < 128) return [value, at + 1]
  }
}

/** Throws unless the payload is exactly one row of numbers and text. */
function decodeRow(payload: Buffer): Row {
  const row: Array<Row[number]> = []
  const [headerEnd, first] = varint(payload, 0)
  let offset = headerEnd
  const take = (length: number): Buffer => {
    offset += length
    return payload.subarray(offset - length, offset)
  }
  for (let at = first; at < headerEnd; ) {
    const [type, next] = varint(payload, at)
    at = next
    const length = INTEGER_BYTES[type]
    if (length !== undefined) row.push(length === 0 ? null : take(length).readIntBE(0, length))
    else if (type === 6) row.push(Number(take(8).readBigInt64BE()))
    else if (type === 7) row.push(take(8).readDoubleBE())
    else if (type < 10) row.push(type - 8)
    else {
      const text = take(Math.floor((type - 12) / 2))
      if (type % 2 === 0 || !isUtf8(text) || text.includes(0)) throw new RangeError("Not text")
      row.push(text.toString())
    }
  }
  if (offset !== payload.length) throw new RangeError("Not a row")
  return row
}

/** The pages that committed transactions left in the write-ahead log, by number. */
function committedPages(log: Buffer): ReadonlyMap<number, Buffer> {
  const pages = new Map<number, Buffer>()
  if (log.length < 32) return pages
  const word = (at: number): number => (log.readUInt32BE(0) & 1 ? log.readUInt32BE(at) : log.readUInt32LE(at))
  let [a, b] = [log.readUInt32BE(24), log.readUInt32BE(28)]
  const add = (from: number, to: number): void => {
    for (let at = from; at < to; at += 8) {
      a = (a + word(at) + b) >>> 0
      b = (b + word(at + 4) + a) >>> 0
    }
  }
  const frameSize = 24 + log.readUInt32BE(8)
  const pending: Array<readonly [number, Buffer]> = []
  for (let at = 32; at + frameSize <= log.length && frameSize % 8 === 0; at += frameSize) {
    add(at, at + 8)
    add(at + 24, at + frameSize)
    const isOfThisLog = log.compare(log, 16, 24, at + 8, at + 16) === 0
    if (!isOfThisLog || a !== log.readUInt32BE(at + 16) || b !== log.readUInt32BE(at + 20)) break
    pending.push([log.readUInt32BE(at), log.subarray(at + 24, at + frameSize)])
    if (log.readUInt32BE(at + 4) > 0) for (const [number, page] of pending.splice(0)) pages.set(number, page)
  }
  return pages
}

export function pagesOf(file: Buffer, log: Buffer): Pages {
  const logged = committedPages(log)
  const header = logged.get(1) ?? file
  const hasHeader = header.length >= 100 && header.toString("latin1", 0, 16) === "SQLite format 3\0"
  const stated = hasHeader ? header.readUInt16BE(16) : 0
  const size = stated === 1 ? 65_536 : stated >= 512 ? stated : 4096
  const count = [...logged.keys()].reduce((a, b) => Math.max(a, b), Math.ceil(file.length / size))
  const page = (number: number): Buffer =>
    logged.get(number) ?? file.subarray(number < 1 ? file.length : (number - 1) * size, number * size)

  function payloadAt(bytes: Buffer, cell: number, type: number): Buffer {
    const [length, afterLength] = varint(bytes, type === INDEX_INTERIOR ? cell + 4 : cell)
    const start = type === TABLE_LEAF ? varint(bytes, afterLength)[1] : afterLength
    const most = type === TABLE_LEAF ? size - 35 : Math.floor(((size - 12) * 64) / 255) - 23
    if (length <= most) return bytes.subarray(start, start + length)
    if (length > count * size) throw new RangeError("Longer than the file")
    const least = Math.floor(((size - 12) * 32) / 255) - 23
    const spare = least + ((length - least) % (size - 4))
    const local = spare <= most ? spare : least
    const parts = [bytes.subarray(start, start + local)]
    for (let next = bytes.readUInt32BE(start + local), left = length - local; left > 0; left -= size - 4) {
      const overflow = page(next)
      parts.push(overflow.subarray(4, 4 + left))
      next = overflow.readUInt32BE(0)
    }
    return Buffer.concat(parts)
  }

  function read(number: number): Rows & { readonly children: ReadonlyArray<number> } {
    const [bytes, top] = [page(number), number === 1 ? 100 : 0]
    const [type = 0, rows, children]: [number | undefined, Array<Row>, Array<number>] = [bytes[top], [], []]
    const isInterior = type === INDEX_INTERIOR || type === TABLE_INTERIOR
    if (bytes.length < top + 12 || !(isInterior || type === INDEX_LEAF || type === TABLE_LEAF))
      return { rows, children, isWhole: false }
    let isWhole = true
    if (isInterior) children.push(bytes.readUInt32BE(top + 8))
    for (let at = 0; at < Math.min(bytes.readUInt16BE(top + 3), size / 4); at++) {
      try {
        const cell = bytes.readUInt16BE(top + (isInterior ? 12 : 8) + 2 * at)
        if (isInterior) children.push(bytes.readUInt32BE(cell))
        if (type !== TABLE_INTERIOR) rows.push(decodeRow(payloadAt(bytes, cell, type)))
      } catch {
        isWhole = false
      }
    }
    return { rows, children, isWhole }
  }

  function below(root: number): Rows {
    const [reached, found] = [new Set([root]), [] as Rows[]]
    for (const number of reached) {
      const one = read(number)
      found.push(one)
      for (const child of one.children) reached.add(child)
    }
    return { rows: found.flatMap(({ rows }) => rows), isWhole: found.every(({ isWhole }) => isWhole) }
  }

  const schema = below(1).rows
  return {
    version: hasHeader ? header.readUInt32BE(60) : undefined,
    tree: (name) => below(Number(schema.find((row) => row[1] === name)?.[3] ?? 0)),
    scan: (sort) =>
      Array.from({ length: count }, (_, at) => at + 1)
        .filter((number) => (page(number)[0] === TABLE_LEAF) === (sort === "table"))
        .flatMap((number) => read(number).rows),
  }
}
