// The further repositories that a user keeps for a project. They lie in the user's own folder, which no clone can write.
import { existsSync } from "node:fs"
import { homedir } from "node:os"
import { basename, dirname, isAbsolute, join, resolve } from "node:path"
import { SoleraError } from "@solera/core"
import { userFolder } from "@solera/text/internal/user-folders"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { MOST_SETTINGS_BYTES } from "../tree/limits.ts"
import { type Place, realPath } from "../tree/place.ts"
import { readText } from "../tree/reading.ts"

export const userSettingsFile = (): string => join(userFolder("config"), "settings.json")

/** By the root of each project. Other keys are left to later releases. */
const UserSettings = Schema.Struct({
  with: Schema.optionalKey(Schema.Record(Schema.String, Schema.Array(Schema.String))),
})

const expanded = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => homedir())

/** The main checkout stands for all its worktrees. */
export const projectOf = ({ root, checkout }: Pick<Place, "root" | "checkout">): string =>
  checkout && basename(checkout.commonFolder) === ".git" ? dirname(checkout.commonFolder) : root

const broken = (file: string, cause: string) =>
  new SoleraError({ code: "setup", message: `${file} ${cause}.`, hint: "Mend that file, or delete it." })

/** The file's text, and the project's entry in it. */
export const readUserSettings = Effect.fnUntraced(function* (file: string, project: string) {
  const found = existsSync(file) ? readText(realPath(file), MOST_SETTINGS_BYTES) : undefined
  if (found === undefined) return { text: "", key: project, folders: [] }
  if ("skipped" in found) return yield* broken(file, `cannot be read: ${found.skipped}`)
  const json = (yield* Effect.promise(() => import("../basics/jsonc.ts"))).parseJsonc(found.text)
  if ("fault" in json) return yield* broken(file, `is not valid JSON: ${json.fault}`)
  const settings = yield* Effect.mapError(Schema.decodeUnknownEffect(UserSettings)(json.value), () =>
    broken(file, 'must have the form {"with": {"PROJECT": ["FOLDER"]}}'),
  )
  const entries = Object.entries(settings.with ?? {})
  // It would mean another project in every folder that Solera starts in.
  const relative = entries.find(([key]) => !isAbsolute(expanded(key)))
  if (relative) return yield* broken(file, `names the project "${relative[0]}", which is no absolute path`)
  const [key = project, folders = []] = entries.find(([key]) => realPath(expanded(key)) === project) ?? []
  return { text: found.text, key, folders }
})

export const realFolderOf = (base: string, folder: string): string => realPath(resolve(base, expanded(folder)))

/** One spelling for the same folders, however they were named. They need not exist. */
export const realFolders = (base: string, folders: ReadonlyArray<string>): ReadonlyArray<string> =>
  [...new Set(folders.map((folder) => realFolderOf(base, folder)))].sort()

/** The file is read every time, so that running servers and new commands agree. */
export const keptFolders = (place: Place): Effect.Effect<ReadonlyArray<string>, SoleraError> =>
  Effect.suspend(() => {
    const project = projectOf(place)
    return Effect.map(readUserSettings(userSettingsFile(), project), ({ folders }) => realFolders(project, folders))
  })
