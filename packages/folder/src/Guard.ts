import { statSync } from "node:fs"
import { join } from "node:path"
import { SoleraError } from "@solera/core"
import { inside, YamlFile } from "@solera/flows/internal"
import * as Effect from "effect/Effect"
import { ARCHIVE, CONNECTION, SECRETS } from "./Layout.ts"

const MACHINERY = new Set([".git", ".solera", ".venv"])
const IGNORE_FILE = /^\.(?:git|cursor|ai|grape|solera)?ignore$/

/** Each part of a path as the most lenient file system reads it: any case, no stream suffix, no final dot or space. */
const partsOf = (path: string): Array<string> =>
  path
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .split(/[/\\]/)
    .map((part) => part.replace(/(?<=.):.*/s, "").replace(/(?<![. ])[. ]+$/, ""))

const identity = (path: string): string | undefined => {
  try {
    const { dev, ino } = statSync(path, { bigint: true })
    return ino === 0n ? undefined : `${dev}:${ino}`
  } catch {
    return undefined
  }
}

/** Whether `path` is one of `others` under another name, by a hard link or a symbolic one. */
const isAlias = (root: string, path: string, others: ReadonlyArray<string>): boolean => {
  const own = identity(join(root, path))
  return own !== undefined && others.some((other) => identity(join(root, other)) === own)
}

const refuse = (message: string, hint: string) => Effect.fail(new SoleraError({ code: "unsafe", message, hint }))

/** Where `path` really leads, from the root, unless the agent may not read there. */
export const readable = (root: string, path: string): Effect.Effect<string, SoleraError> =>
  Effect.suspend(() => {
    const real = inside(root, path)
    if (real === undefined)
      return refuse(`${path} does not lead to a place inside the agent folder.`, "Give a path from the folder's root.")
    const parts = [...partsOf(path), ...partsOf(real)]
    if (partsOf(real).some((part) => MACHINERY.has(part)))
      return refuse(`${path} belongs to a program, not to the folder's content.`, "Call overview to see the content.")
    if (parts.includes(SECRETS) || isAlias(root, real, [SECRETS]))
      return refuse(
        `Only the user may read or write ${SECRETS}.`,
        "list_connections shows which secrets are filled, and run_script uses them.",
      )
    return Effect.succeed(real)
  })

/** As `readable`, for a write. The agent may not change what it is granted, what it may read, or the archive. */
export const writable = Effect.fnUntraced(function* (root: string, path: string) {
  const real = yield* readable(root, path)
  const parts = [...partsOf(path), ...partsOf(real)]
  const manifests = YamlFile.foldersIn(root, "connections").map((folder) => `${folder}/${CONNECTION}`)
  const ask = "Show the user the change, and ask them to make it."
  if (parts.includes(CONNECTION) || isAlias(root, real, manifests))
    return yield* refuse(`Only the user may write ${CONNECTION}, since it grants secrets.`, ask)
  if (parts.some((part) => IGNORE_FILE.test(part)) || partsOf(real).join("/") === "solera.json")
    return yield* refuse(`Only the user may write ${path}, since it decides which files are private.`, ask)
  if (partsOf(real)[0] === ARCHIVE) return yield* refuse(`Only the user may change ${ARCHIVE}/.`, ask)
  return real
})
