import { closeSync, fstatSync, openSync, readSync } from "node:fs"
import * as Option from "effect/Option"

const readPart = Option.liftThrowable((path: string, part: "head" | "tail", most: number): string => {
  const file = openSync(path, "r")
  try {
    const { size } = fstatSync(file)
    const bytes = Buffer.alloc(Math.min(size, most))
    return bytes.toString("utf8", 0, readSync(file, bytes, { position: part === "head" ? 0 : size - bytes.length }))
  } finally {
    closeSync(file)
  }
})

/** So many bytes of a transcript, which may be very long. Empty when it cannot be read. */
export const partOf = (path: string | null | undefined, part: "head" | "tail", bytes: number): string =>
  Option.getOrElse(readPart(path ?? "", part, bytes), () => "")
