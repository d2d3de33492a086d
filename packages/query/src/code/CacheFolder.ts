// A `CodeState` on disk: its image, which seldom changes, and its patches. Each file is a checksum, the length of a
// serialized value, that value, and any bytes of an image. It is replaced whole, so any number of processes may share it.
import { closeSync, fstatSync, lstatSync, mkdirSync, openSync, readSync, rmSync } from "node:fs"
import { dirname, join } from "node:path"
import { deserialize, serialize } from "node:v8"
import { crc32 } from "node:zlib"
import { writeAtomically } from "@solera/text/internal/atomic-write"
import * as Effect from "effect/Effect"
import type { ImageFile } from "../engine/Engine.ts"
import type { CodeState } from "./CodeState.ts"

const HEAD = 8

/** A clone may bring its own `.solera`, with links that lead elsewhere. */
const isFolder = (path: string): boolean => lstatSync(path).isDirectory()

function bytesOf(descriptor: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length)
  // By position, which leaves the file's own where the engine expects it.
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, 0))
}

/** Undefined for a file that is missing or damaged. `start` gets the image before it is checked, to lose no time. */
function read<A>(folder: string, name: string, start?: (image: ImageFile) => void) {
  let descriptor: number | undefined
  try {
    if (!isFolder(dirname(folder)) || !isFolder(folder) || !lstatSync(join(folder, name)).isFile()) return undefined
    descriptor = openSync(join(folder, name), "r")
    const offset = HEAD + bytesOf(descriptor, HEAD).readUInt32LE(4)
    start?.({ descriptor, offset })
    const bytes = bytesOf(descriptor, fstatSync(descriptor).size)
    if (bytes.readUInt32LE(0) !== crc32(bytes.subarray(HEAD))) return undefined
    const value: A = deserialize(bytes.subarray(HEAD, offset))
    return { value, image: bytes.subarray(offset) }
  } catch {
    return undefined
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

function write(folder: string, name: string, value: unknown, image: Uint8Array = Buffer.alloc(0)): void {
  const [head, serialized] = [Buffer.alloc(HEAD), serialize(value)]
  const body = Buffer.concat([head, serialized, image])
  body.writeUInt32LE(crc32(body.subarray(HEAD)), 0)
  body.writeUInt32LE(serialized.length, 4)
  if (isFolder(dirname(folder)) && isFolder(folder)) writeAtomically(join(folder, name), body)
}

type Patches = Pick<CodeState, "imageId" | "files" | "patches">

export function readCache(folder: string, start: (image: ImageFile) => void): CodeState | undefined {
  const base = read<Omit<CodeState, "image">>(folder, "image", start)
  const later = base && read<Patches>(folder, "patches")?.value
  return base && { ...base.value, ...(later?.imageId === base.value.imageId && later), image: base.image }
}

// Where a write fails, the next process only has more work.

export const writeImage = (folder: string, { image, ...rest }: CodeState): Effect.Effect<void> =>
  Effect.ignore(
    Effect.try(() => {
      if (!isFolder(dirname(folder))) return
      // With all that is left of the image before, also by a process that was killed.
      rmSync(folder, { recursive: true, force: true })
      mkdirSync(folder, { recursive: true })
      write(folder, "image", rest, image)
    }),
  )

export const writePatches = (folder: string, { imageId, files, patches }: CodeState): Effect.Effect<void> =>
  Effect.ignore(Effect.try(() => write(folder, "patches", { imageId, files, patches } satisfies Patches)))
