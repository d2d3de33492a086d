// The module cache, or `vendor`, at the versions in the nearest `go.mod`.
import { existsSync } from "node:fs"
import { homedir } from "node:os"
import { delimiter, isAbsolute, join as joinOnDisk, resolve } from "node:path"
import { folderOf, join } from "../../basics/paths.ts"
import { isUnder } from "../../graph/Family.ts"
import { realPath } from "../../tree/place.ts"
import { filesOf, isOwnFile } from "../contents.ts"
import { type Ecosystem, foldersUpFrom, type Importer, metadataAt, namesIn } from "../Ecosystem.ts"

/** No part starts with a dot, so that none leads out of the cache. */
const MODULE = /^\w[\w.~-]*(?:\/\w[\w.~-]*)*$/
const VERSION = /^v[\w.+-]+$/
const SOURCE = /(?<!_test)\.go$/

/** The words of each line of one directive, whether it stands alone or in a block. */
function directives(goMod: string, verb: string): ReadonlyArray<ReadonlyArray<string>> {
  const found = goMod.replace(/\/\/.*/g, "").matchAll(new RegExp(String.raw`^\s*${verb}\s*(?:\(([^)]*)\)|(.*))`, "gm"))
  return Array.from(found, ([, block, line]) => (block ?? line ?? "").split("\n"))
    .flat()
    .map((line) => line.replaceAll('"', "").trim().split(/\s+/))
}

function cacheOf({ variables }: Importer): string {
  const settings = process.platform === "darwin" ? "Library/Application Support" : ".config"
  // As `go env -w` leaves them.
  const written = metadataAt(
    process.env.XDG_CONFIG_HOME || process.env.APPDATA || joinOnDisk(homedir(), settings),
    "go/env",
  )
  const setting = (name: string) => variables[name] || written?.match(new RegExp(`^${name}=(.*)`, "m"))?.[1]
  const [path = joinOnDisk(homedir(), "go")] = setting("GOPATH")?.split(delimiter) ?? []
  return setting("GOMODCACHE") || joinOnDisk(path, "pkg/mod")
}

/** As in `cobra` for `github.com/spf13/cobra`, and `yaml` for `gopkg.in/yaml.v3`. */
const shortNameOf = (module: string): string => module.replace(/[/.]v\d+$/, "").replace(/^.*\//, "")

export const go: Ecosystem = {
  languages: ["go"],
  manifests: /^go\.mod$/,
  separator: "/",
  find(specifier, importer) {
    const project = foldersUpFrom(importer.folder).find((folder) => existsSync(joinOnDisk(folder, "go.mod")))
    if (project === undefined) return []
    const goMod = metadataAt(project, "go.mod") ?? ""
    const required = directives(goMod, "require").toSorted(([a = ""], [b = ""]) => b.length - a.length)
    const whole = required.find(([module = ""]) => isUnder(specifier, module, "/"))
    const [name = "", wanted = ""] =
      whole ?? required.find(([module = ""]) => isUnder(specifier, shortNameOf(module), "/")) ?? []
    if (!MODULE.test(name)) return []
    const subpath = specifier.slice((whole ? name : shortNameOf(name)).length + 1)

    const replacement = directives(goMod, "replace").findLast(
      ([module, version]) => module === name && (version === "=>" || version === wanted),
    )
    const [source = "", version = ""] = replacement?.slice(replacement.indexOf("=>") + 1) ?? [name, wanted]
    if (source.startsWith(".") || isAbsolute(source))
      return [{ reason: "is replaced by a folder", linkedTo: realPath(resolve(project, source)) }]
    if (!MODULE.test(source) || !VERSION.test(version)) return []

    const isVendored = existsSync(joinOnDisk(project, "vendor/modules.txt"))
    // The cache writes a capital as `!` and the small letter.
    const cached = `${source}@${version}`.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`)
    const folder = isVendored ? joinOnDisk(project, "vendor", name) : joinOnDisk(realPath(cacheOf(importer)), cached)
    if (!existsSync(folder)) return [{ reason: `${version} is not downloaded. \`go mod download\` fetches it` }]
    if (realPath(folder) !== folder) return [{ reason: "is a link, and no installed copy", linkedTo: realPath(folder) }]
    return [{ subpath, package: { name, installedAt: folder, folder, version: () => version } }]
  },
  module: (installed, subpath) =>
    namesIn(installed.folder, subpath)
      .map((name) => join(subpath, name))
      .filter((file) => SOURCE.test(file) && isOwnFile(installed, file)),
  imported: () => undefined,
  subpaths: (installed) =>
    [...new Set(filesOf(installed).flatMap((file) => (SOURCE.test(file) ? folderOf(file) : [])))].filter(
      (folder) => folder !== "" && !/(?:^|\/)(?:_|internal\b|testdata\b)/.test(folder),
    ),
}
