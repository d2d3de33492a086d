// Cargo's registry, at the versions in the nearest `Cargo.lock`.
import { existsSync } from "node:fs"
import { homedir } from "node:os"
import { basename, join as joinOnDisk } from "node:path"
import { folderOf, join } from "../../basics/paths.ts"
import { realPath } from "../../tree/place.ts"
import { firstFile } from "../contents.ts"
import { type Ecosystem, foldersUpFrom, metadataAt, namesIn, type Package } from "../Ecosystem.ts"

const SPECIFIER = /^(?!(?:std|core|alloc|crate|self|super)(?![\w-]))([A-Za-z_][\w-]*)(?:(?:::|\/)(.*))?$/

const crateName = (name: string): string => name.replaceAll("-", "_")
const valueIn = (table: string, key: string): string | undefined =>
  new RegExp(String.raw`(?:^|[{,])\s*${key}\s*=\s*["']([^"']*)`, "m").exec(table)?.[1]
const tableIn = (manifest: string, name: string): string =>
  new RegExp(String.raw`^\s*\[${name}\]((?:(?!^\s*\[).)*)`, "ms").exec(manifest)?.[1] ?? ""

/** Cargo writes this file itself, always in one form. */
const lockedIn = (lock: string) =>
  lock.split("[[package]]").map((entry) => ({
    name: valueIn(entry, "name") ?? "",
    version: valueIn(entry, "version") ?? "",
    source: valueIn(entry, "source"),
    /** Each with its version, where the file has several. */
    dependencies: Array.from(entry.matchAll(/^\s+"(\S+?)(?: (\S+).*)?",?$/gm), ([, name, version]) => ({
      name,
      version,
    })),
  }))

/** The package behind a name, which a manifest may have given it as in `rnd = { package = "rand" }`. */
function packageBehind(name: string, manifest: string): string | undefined {
  const key = crateName(name).replaceAll("_", "[-_]")
  const inline = new RegExp(String.raw`^\s*${key}\s*=\s*(\{[^}]*)`, "m").exec(manifest)?.[1]
  return valueIn(inline ?? tableIn(manifest, String.raw`[^\n]*dependencies\.${key}`), "package")
}

const rootOf = ({ folder }: Package): string =>
  join(valueIn(tableIn(metadataAt(folder, "Cargo.toml") ?? "", "lib"), "path") ?? "src/lib.rs")

/** Walks a module path from one file. Undefined where a name is no module with a file of its own. */
function walk(installed: Package, from: string, names: ReadonlyArray<string>): string | undefined {
  const root = rootOf(installed)
  const inside = (file: string) => (file === root || file.endsWith("/mod.rs") ? folderOf(file) : file.slice(0, -3))
  const moduleAt = (folder: string) =>
    folder === folderOf(root) ? root : firstFile(installed, [`${folder}.rs`, `${folder}/mod.rs`])[0]
  const step = (file: string, name: string) =>
    name === "crate" ? root : name === "self" ? file : moduleAt(join(inside(file), name === "super" ? ".." : name))
  return names.reduce<string | undefined>((file, name) => file && step(file, name), from)
}

/** Crates put whole declarations in macros such as `cfg_rt! { … }`, whose content is only tokens to a parser. */
const GATED = /^( *)(?:cfg_(?!if!)\w+|feature)! *\{$(.*?)^\1\}$/gms
const ungated = (text: string): string => text.replace(GATED, (_, _indent, inner: string) => ungated(inner))

export const cargo: Ecosystem = {
  languages: ["rust"],
  manifests: /^Cargo\.toml$/,
  separator: "::",
  forParser: ungated,
  isPublic: (signature) => !/^(?:pub\(|mod )/.test(signature),
  find(specifier, { folder: from, via, variables }) {
    const [, given, subpath = ""] = SPECIFIER.exec(specifier) ?? []
    const nearest = (file: string) => foldersUpFrom(from).find((folder) => existsSync(joinOnDisk(folder, file)))
    const workspace = nearest("Cargo.lock")
    if (given === undefined || workspace === undefined) return []
    const [manifest = "", shared = ""] = [via?.folder ?? nearest("Cargo.toml") ?? workspace, workspace].map((folder) =>
      metadataAt(folder, "Cargo.toml"),
    )
    const wanted = crateName(packageBehind(given, manifest) ?? packageBehind(given, via ? "" : shared) ?? given)

    const locked = lockedIn(metadataAt(workspace, "Cargo.lock") ?? "")
    const own = valueIn(tableIn(manifest, "package"), "name")
    const importer = locked.find(({ name, version }) =>
      via ? `${name}-${version}` === basename(via.folder) : name === own,
    )
    const isWanted = ({ name = "" }) => crateName(name) === wanted
    // A workspace's root is no package, and takes the version of a member.
    const importers = importer ? [importer] : locked.filter(({ source }) => source === undefined)
    const version = importers.flatMap(({ dependencies }) => dependencies).find(isWanted)?.version
    const crate = locked.findLast((one) => isWanted(one) && one.version === (version ?? one.version))
    if (crate === undefined) return []
    if (crate.source === undefined) return [{ reason: "is a crate of a local folder, so read it by its path" }]
    if (crate.source.startsWith("git+")) return [{ reason: "comes from git, and only a registry's crates are read" }]

    const registries = realPath(joinOnDisk(variables.CARGO_HOME || joinOnDisk(homedir(), ".cargo"), "registry/src"))
    const unpacked = `${crate.name}-${crate.version}`
    const folder = (/^[\w.+-]+$/.test(unpacked) ? namesIn(registries) : [])
      .map((registry) => joinOnDisk(registries, registry, unpacked))
      .findLast((one) => existsSync(one))
    if (folder === undefined) return [{ reason: `${crate.version} is not downloaded. \`cargo fetch\` fetches it` }]
    return [{ subpath, package: { name: crateName(given), installedAt: folder, folder, version: () => crate.version } }]
  },
  module(installed, subpath) {
    const file = walk(installed, rootOf(installed), subpath.split("::").filter(Boolean))
    return firstFile(installed, file === undefined ? [] : [file])
  },
  imported(installed, from, specifier) {
    const [head = "", ...rest] = specifier.split("::")
    const start = walk(installed, from, [head])
    const file = start && walk(installed, start, rest)
    return start === undefined ? undefined : file === undefined ? [] : [file]
  },
  submodule: (installed, file, name) => [walk(installed, file, [name]) ?? []].flat(),
  subpaths: (installed) =>
    Array.from(
      (metadataAt(installed.folder, rootOf(installed)) ?? "").matchAll(/^\s*pub mod (\w+);/gm),
      ([, name = ""]) => name,
    ),
}
