// `node_modules`, as npm, pnpm, Yarn and Bun fill it.
import { existsSync } from "node:fs"
import { isBuiltin } from "node:module"
import { basename, dirname, join as joinOnDisk } from "node:path"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { folderOf, join } from "../../basics/paths.ts"
import { leavesOf, mapOf, targetsIn } from "../../graph/families/import-maps.ts"
import { realPath } from "../../tree/place.ts"
import { firstFile } from "../contents.ts"
import {
  type Ecosystem,
  foldersUpFrom,
  type Match,
  metadataAt,
  namesIn,
  type Package,
  type Refusal,
} from "../Ecosystem.ts"

const SPECIFIER = /^((?:@[\w-][\w.-]*\/)?[\w-][\w.-]*)(?:\/(.*))?$/
const DECLARATIONS = /\.d\.[mc]?ts$/
const ENDINGS = [".d.ts", ".ts", ".tsx", ".js", ".mjs", ".cjs", ".jsx"]
/** A package that cannot be imported can still be required. */
const CONDITIONS = ["import", "require"].map((way) => ["types", way, "node", "default"])

const decodeManifest = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Record(Schema.String, Schema.Unknown)))
const manifestIn = (folder: string): Readonly<Record<string, unknown>> =>
  Option.getOrElse(decodeManifest(metadataAt(folder, "package.json")), () => ({}))

/** An `exports` or `imports` field without the branches that need other conditions. */
const under = (conditions: ReadonlyArray<string>, entry: unknown): unknown =>
  Array.isArray(entry)
    ? entry.map((one) => under(conditions, one))
    : Predicate.isObject(entry)
      ? Object.fromEntries(
          Object.entries(entry)
            .filter(([key]) => /^[.#]/.test(key) || conditions.includes(key))
            .map(([key, inner]) => [key, under(conditions, inner)]),
        )
      : entry

const targetsOf = (field: unknown, key: string): ReadonlyArray<string> =>
  CONDITIONS.flatMap((conditions) => targetsIn(mapOf(under(conditions, field)), key))

/** Declarations go first, since they have the types and the comments that a build strips from the code. */
function fileAmong(installed: Package, entries: ReadonlyArray<string>): ReadonlyArray<string> {
  const spellings = entries.flatMap((entry) => {
    const path = join(entry)
    const declared = path.replace(/(?<!\.d)\.([mc]?)[jt]sx?$/, ".d.$1ts")
    return [declared, path, ...[path, join(path, "index")].flatMap((base) => ENDINGS.map((ending) => base + ending))]
  })
  return firstFile(installed, [...spellings.filter((file) => DECLARATIONS.test(file)), ...spellings])
}

function module(installed: Package, subpath: string): ReadonlyArray<string> {
  const { exports, types, typings, main } = manifestIn(installed.folder)
  const stated = fileAmong(installed, targetsOf(exports, subpath === "" ? "." : `./${subpath}`))
  if (stated.length > 0) return stated
  return fileAmong(installed, subpath === "" ? [...leavesOf([types, typings, main]), "index"] : [subpath])
}

/** A link may lead anywhere, even to the repository's own ignored files, so it counts only if it leads to an installed copy. */
function locate(name: string, subpath: string, from: string): Match | Refusal | undefined {
  const installedAt = foldersUpFrom(from)
    .map((folder) => joinOnDisk(folder, "node_modules", name))
    .find((folder) => existsSync(joinOnDisk(folder, "package.json")))
  if (installedAt === undefined) return undefined
  const folder = realPath(installedAt)
  const above = basename(dirname(folder)).startsWith("@") ? dirname(dirname(folder)) : dirname(folder)
  if (basename(above) !== "node_modules") return { reason: "is a link, and no installed copy", linkedTo: folder }
  return { subpath, package: { name, installedAt, folder, version: () => leavesOf(manifestIn(folder).version)[0] } }
}

export const npm: Ecosystem = {
  languages: ["typescript", "tsx", "javascript", "vue", "svelte"],
  manifests: /^package\.json$/,
  separator: "/",
  module,
  find(specifier, { folder, via }) {
    const [, name, subpath = ""] = SPECIFIER.exec(specifier) ?? []
    // Node takes `events` for its own module, even where a package has that name.
    if (name === undefined || isBuiltin(specifier)) return []
    const own = locate(name, subpath, via?.folder ?? folder)
    const types = locate(`@types/${name.replace(/^@(.*)\//, "$1__")}`, subpath, via?.folder ?? folder)
    const hasOwnTypes = () => own && "package" in own && DECLARATIONS.test(module(own.package, subpath)[0] ?? "")
    return (types && !hasOwnTypes() ? [types, own] : [own]).filter((one) => one !== undefined)
  },
  imported(installed, from, specifier) {
    if (specifier.startsWith("#"))
      return fileAmong(installed, targetsOf(manifestIn(installed.folder).imports, specifier))
    return specifier.startsWith(".") ? fileAmong(installed, [join(folderOf(from), specifier)]) : undefined
  },
  subpaths({ folder }) {
    const { exports } = manifestIn(folder)
    return exports === undefined
      ? namesIn(folder).flatMap((name) => /^(?!index)([a-z][\w-]*)\.(?:js|d\.ts)$/i.exec(name)?.[1] ?? [])
      : Object.keys(mapOf(exports)).flatMap((key) => /^\.\/(?!package\.json)(.+)/.exec(key)?.[1] ?? [])
  },
}
