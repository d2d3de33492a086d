// A `CodeState` on disk: a checksum, the length of all but the image, that part, and the image. It is replaced whole,
// so any number of processes may read and write it.
import { closeSync, constants, fstatSync, lstatSync, openSync, readSync } from "node:fs"
import { dirname } from "node:path"
import { deserialize, serialize } from "node:v8"
import { crc32 } from "node:zlib"
import { writeAtomically } from "@solera/text/internal/atomic-write"
import * as Effect from "effect/Effect"
import type { ImageFile } from "../engine/Engine.ts"
import type { CodeState } from "./CodeState.ts"

const HEAD = 8

/** A clone may bring its own `.solera`, with links that lead elsewhere. */
const isInOwnFolder = (path: string): boolean => lstatSync(dirname(path)).isDirectory()

function bytesOf(descriptor: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length)
  // By position, which leaves the file's own where the engine expects it.
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, 0))
}

/** Undefined for a file that is missing or damaged. `start` gets the image before it is checked, to lose no time. */
export function readCache(path: string, start: (image: ImageFile) => void): CodeState | undefined {
  let descriptor: number | undefined
  try {
    if (!isInOwnFolder(path) || !lstatSync(path).isFile()) return undefined
    descriptor = openSync(path, constants.O_RDONLY)
    const offset = HEAD + bytesOf(descriptor, HEAD).readUInt32LE(4)
    start({ descriptor, offset })
    const bytes = bytesOf(descriptor, fstatSync(descriptor).size)
    if (bytes.readUInt32LE(0) !== crc32(bytes.subarray(HEAD))) return undefined
    return { ...deserialize(bytes.subarray(HEAD, offset)), image: bytes.subarray(offset) }
  } catch {
    return undefined
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

/** Where that cannot be done, the next process only has more work. */
export const writeCache = (path: string, { image, ...rest }: CodeState): Effect.Effect<void> =>
  Effect.ignore(
    Effect.try(() => {
      const [head, state] = [Buffer.alloc(HEAD), serialize(rest)]
      head.writeUInt32LE(crc32(image, crc32(state)), 0)
      head.writeUInt32LE(state.length, 4)
      if (isInOwnFolder(path)) writeAtomically(path, Buffer.concat([head, state, image]))
    }),
  )
