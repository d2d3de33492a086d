// Which files no pack can have, and why.
import { existsSync } from "node:fs"
import { join } from "node:path"
import { Masker } from "@solera/core"
import { type Snapshot, Target } from "@solera/core/internal"
import * as Effect from "effect/Effect"

export const whetherServed = Effect.fnUntraced(function* (snapshot: Snapshot, asked: string) {
  const path = yield* snapshot.relative(asked)
  const { mask } = yield* (yield* Masker).current
  const reason = snapshot.files.has(path)
    ? `${path} is served, so a pack can have it.`
    : Target.isFolder(snapshot, path)
      ? `${asked} is a folder with files that are served. Ask about one of them.`
      : `${path} is not sent, since it ${(yield* snapshot.whyAbsent(path)).reason}.`
  return { path, sent: false, reason: mask(reason).text }
})

const MOST_TRACED = 40

/** How many tracked files are hidden, and the rules behind a sample of them. It names no file. */
export const hiddenIn = Effect.fnUntraced(function* (snapshot: Snapshot) {
  const paths = (yield* snapshot.git.hidden).filter((path) => existsSync(join(snapshot.root, path)))
  const { mask } = yield* (yield* Masker).current
  const step = Math.ceil(paths.length / MOST_TRACED)
  const absences = yield* Effect.forEach(
    paths.filter((_, at) => at % step === 0),
    snapshot.whyAbsent,
  )
  const reasons = absences.flatMap(({ is, reason }) => (is === "ignored" ? mask(reason).text : []))
  return { files: paths.length, reasons: [...new Set(reasons)] }
})
