import { join } from "node:path"
import { SoleraError } from "@solera/core"
import { Settings } from "@solera/core/internal"
import { withLineFeeds } from "@solera/text/internal/decoding"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { LANGUAGE_NAMES } from "../outline/index.ts"
import { MOST_SETTINGS_BYTES } from "./limits.ts"
import { notesFolderOf } from "./note-files.ts"
import { faultInList } from "./patterns.ts"
import { realPath, within } from "./place.ts"
import { readText } from "./reading.ts"
import { skippedByName } from "./skipping.ts"
import type { Sources } from "./stamp.ts"

export const SETTINGS_FILE = "solera.json"

/** The text of a settings or ignore file, which may be a link to another file in the root. */
export function readSettingsText(root: string, path: string, sources: Sources) {
  if (!sources.add(path)) return undefined
  const real = realPath(path)
  const inner = within(root, real)
  if (inner === undefined) return { skipped: "a link that leads outside the root" }
  const skipped = skippedByName(inner.slice(inner.lastIndexOf("/") + 1))
  const read = skipped ? { skipped } : readText(real, MOST_SETTINGS_BYTES)
  if (!read || "skipped" in read) return read
  // Git takes a CR within a line for part of a name, as in the `Icon\r` of macOS.
  const isForGit = /\.gitignore$/i.test(path) && read.text.includes("\n")
  return { text: isForGit ? read.text : withLineFeeds(read.text) }
}

const KEYS = Object.keys(Settings.fields)
const decodeObject = Schema.decodeUnknownEffect(Schema.Record(Schema.String, Schema.Unknown))
const decodeSettings = Schema.decodeUnknownEffect(Settings)
const plain = (key: string) => key.toLowerCase().replace(/[^a-z]|s$/g, "")

/** `name` is the file's name as it is spelled on disk. No message quotes a value, since none has been masked. */
export const readSettings = Effect.fnUntraced(function* (root: string, name: string, sources: Sources) {
  const path = join(root, name)
  const broken = (cause: string, hint = "Mend the file, or delete it to use the defaults.") =>
    new SoleraError({ code: "setup", message: `${path} ${cause}.`, hint })
  const read = readSettingsText(root, path, sources)
  if (read && "skipped" in read) return yield* broken(`cannot be read: ${read.skipped}`)
  const json = read ? (yield* Effect.promise(() => import("../basics/jsonc.ts"))).parseJsonc(read.text) : { value: {} }
  if ("fault" in json) return yield* broken(`is not valid JSON: ${json.fault}`)
  const object = yield* Effect.mapError(decodeObject(json.value), () => broken("must hold one JSON object"))
  for (const [key, value] of Object.entries(object)) {
    if (key === "$schema") continue
    if (!KEYS.includes(key)) {
      const meant = KEYS.find((known) => plain(known) === plain(key))
      const hint = meant ? `Write it as "${meant}".` : `The settings are ${KEYS.join(", ")}.`
      return yield* broken(`has an unknown setting, ${JSON.stringify(key.slice(0, 40))}`, hint)
    }
    yield* Effect.mapError(decodeSettings({ [key]: value }), () =>
      broken(`has a wrong "${key}": it must be ${expected(key)}`),
    )
  }
  const settings = yield* Effect.orDie(decodeSettings(object))
  const fault = faultInList(settings.include) ?? faultInList(settings.exclude)
  if (fault) return yield* broken(`has ${fault}`)
  const [ending] =
    Object.entries(settings.languages ?? {}).find(([, name]) => !LANGUAGE_NAMES.includes(name.toLowerCase())) ?? []
  if (ending !== undefined)
    return yield* broken(
      `has an unknown language for ${JSON.stringify(ending.slice(0, 40))}`,
      `The languages are ${LANGUAGE_NAMES.join(", ")}.`,
    )
  const notesFolder = notesFolderOf(settings.notesFolder)
  if (notesFolder !== undefined) return { ...settings, notesFolder }
  return yield* broken(`has a wrong "notesFolder": it must be ${expected("notesFolder")}`)
})

function expected(key: string): string {
  const defaults: Readonly<Record<string, unknown>> = Schema.decodeSync(Settings)({})
  if (key === "languages") return 'an object such as { ".inc": "php" }'
  if (key === "notesFolder") return "the path of a folder inside the repository, from its root"
  return Array.isArray(defaults[key]) ? "a list of strings" : "a whole number from 1 up"
}
