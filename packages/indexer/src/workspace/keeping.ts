import { mkdirSync } from "node:fs"
import { dirname } from "node:path"
import { SoleraError } from "@solera/core"
import { writeAtomically } from "@solera/text/internal/atomic-write"
import * as Effect from "effect/Effect"
import { type Place, realPath } from "../tree/place.ts"
import { codeOf } from "../tree/reading.ts"
import { projectOf, readUserSettings, realFolderOf, realFolders, userSettingsFile } from "./settings.ts"

interface Change {
  readonly add: ReadonlyArray<string>
  readonly remove: ReadonlyArray<string>
  readonly dryRun: boolean
}

const formattingOptions = { insertSpaces: true, tabSize: 2, insertFinalNewline: true }

/** Changes a project's further repositories in the user's settings, and leaves the rest of that file as it was written. */
export const keepFurther = Effect.fnUntraced(function* (
  place: Place,
  { add, remove, dryRun }: Change,
): Effect.fn.Return<{ readonly file: string; readonly folders: ReadonlyArray<string> }, SoleraError> {
  const [{ locateBeside }, { applyEdits, modify }] = yield* Effect.promise(() =>
    Promise.all([import("./further.ts"), import("jsonc-parser")]),
  )
  const [file, project] = [userSettingsFile(), projectOf(place)]
  const { text, key, folders } = yield* readUserSettings(file, project)
  const before = realFolders(project, folders)

  const removed = realFolders(".", remove)
  const unknown = removed.find((folder) => !before.includes(folder))
  if (unknown !== undefined) {
    const hint = before.length > 0 ? `Name one of ${before.join(", ")}.` : "It has no further repository."
    return yield* new SoleraError({ code: "usage", message: `${unknown} is not kept for ${project}.`, hint })
  }
  const added = yield* Effect.forEach(realFolders(".", add), (folder) => locateBeside(place.root, folder))
  const roots = new Set(added.map(({ root }) => root).filter((root) => !before.includes(root)))
  const after = [...folders, ...roots].filter((folder) => !removed.includes(realFolderOf(project, folder)))

  if (!dryRun && roots.size + removed.length > 0)
    yield* Effect.try({
      try() {
        const edits = modify(text, ["with", key], after.length > 0 ? after : undefined, { formattingOptions })
        mkdirSync(dirname(file), { recursive: true })
        writeAtomically(realPath(file), applyEdits(text, edits))
      },
      catch: (error) =>
        new SoleraError({
          code: "storage",
          message: `${file} cannot be written: ${codeOf(error)}.`,
          hint: "Check its folder's permissions.",
        }),
    })
  return { file, folders: realFolders(project, after) }
})
