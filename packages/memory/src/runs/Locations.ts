import { posix } from "node:path"
import type { SoleraError } from "@solera/core"
import type { Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import type { FailureParser } from "./FailureParser.ts"
import type { RunBody } from "./Run.ts"

const MOST_LOCATIONS = 20

const decoded = (url: string): string => {
  try {
    return decodeURIComponent(url.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, ""))
  } catch {
    return url
  }
}

/** The file of the tree that output means, as seen from the folder `cwd`. */
const fileMeant = Effect.fnUntraced(function* (snapshot: Snapshot, cwd: string, written: string) {
  const path = (written.startsWith("file://") ? decoded(written) : written).replaceAll("\\", "/")
  if (/^(?:[A-Za-z]:)?\//.test(path)) return yield* Effect.orElseSucceed(snapshot.relative(path), () => undefined)
  // A Go import path begins with the module's name, which is no folder.
  const parts = posix.normalize(path).split("/")
  const tails = (path.endsWith(".go") ? parts : [""]).map((_, from) => parts.slice(from).join("/"))
  for (const tail of tails) {
    const direct = [posix.join(cwd, tail), tail].find((one) => snapshot.files.has(one))
    // Java gives a bare file name, and a workspace's runner a path from the package.
    const ending = direct ? [direct] : [...snapshot.files.keys()].filter((one) => one.endsWith(`/${tail}`))
    if (ending.length === 1) return ending[0]
  }
  return undefined
})

/** The mentions that are lines of this tree. */
export const locationsOf = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  cwd: string,
  mentions: FailureParser["mentions"],
): Effect.fn.Return<RunBody["locations"], SoleraError> {
  const found = new Map<string, RunBody["locations"][number]>()
  for (const [written, line] of mentions) {
    const path = yield* fileMeant(snapshot, cwd, written)
    const file = path === undefined ? undefined : yield* snapshot.open(path)
    const item = file?.items.find(({ lines }) => lines[0] <= line && line <= lines[1])
    if (item !== undefined) found.set(`${item.path}:${line}`, { path: item.path, line, item: item.name })
    if (found.size >= MOST_LOCATIONS) break
  }
  return [...found.values()]
})
