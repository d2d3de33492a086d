// A virtual environment's `site-packages`. A package here is a top-level name that code can import.
import { existsSync } from "node:fs"
import { basename, dirname, isAbsolute, join as joinOnDisk } from "node:path"
import { folderOf, join } from "../../basics/paths.ts"
import { realPath } from "../../tree/place.ts"
import { look } from "../../tree/stamp.ts"
import { firstFile } from "../contents.ts"
import { type Ecosystem, foldersUpFrom, type Importer, metadataAt, namesIn, type Package } from "../Ecosystem.ts"

const SPECIFIER = /^([A-Za-z_][\w-]*)(?:[./](.*))?$/
const ENVIRONMENTS = [".venv", "venv", "env", ".env"]
/** The code has the docstrings, and a stub is all that there is of a compiled module. */
const ENDINGS = ["/__init__.py", ".py", "/__init__.pyi", ".pyi"]

/** Of the project's own environment, or else of the active one. */
function sitePackagesOf({ root, folder, variables }: Importer): string | undefined {
  const own = foldersUpFrom(folder)
    .filter((above) => above.startsWith(root))
    .flatMap((above) => ENVIRONMENTS.map((name) => joinOnDisk(above, name)))
    .find((environment) => existsSync(joinOnDisk(environment, "pyvenv.cfg")))
  const environment = own ?? (variables.VIRTUAL_ENV || variables.CONDA_PREFIX)
  if (environment === undefined || !isAbsolute(environment)) return undefined
  return [...namesIn(environment, "lib").map((python) => joinOnDisk("lib", python)), "Lib"]
    .map((library) => joinOnDisk(environment, library, "site-packages"))
    .find((site) => existsSync(site) && basename(realPath(site)) === "site-packages")
}

const normal = (name: string): string => name.toLowerCase().replace(/[-.]/g, "_")

/** What pip installed, each with the top-level names that it brought. */
const distributionsIn = (site: string) =>
  namesIn(site).flatMap((folder) => {
    const [, name, version] = /^(.+?)-(.+)\.dist-info$/.exec(folder) ?? []
    const modules = () =>
      Array.from((metadataAt(site, folder, "RECORD") ?? "").matchAll(/^(\w+)(?:\/.*)?\.pyi?,/gm), ([, top = ""]) => top)
    return name === undefined ? [] : [{ name: normal(name), version, modules }]
  })

/** Unknown for a name that several distributions share, such as `google`. */
function versionOf(site: string, name: string): string | undefined {
  const all = distributionsIn(site)
  const named = all.filter((it) => it.name === normal(name))
  const [only, other] = named.length > 0 ? named : all.filter((it) => it.modules().includes(name))
  return other ? undefined : only?.version
}

const moduleAt = (installed: Package, base: string): ReadonlyArray<string> =>
  firstFile(
    installed,
    ENDINGS.map((ending) => (base + ending).replace(/^\//, "")),
  )

const isImportable = (site: string, name: string): boolean =>
  look(joinOnDisk(site, name))?.isDirectory() === true || existsSync(joinOnDisk(site, `${name}.py`))

export const python: Ecosystem = {
  languages: ["python"],
  manifests: /^(?:pyproject\.toml|setup\.(?:py|cfg)|requirements.*\.txt|Pipfile)$/,
  separator: ".",
  find(specifier, importer) {
    const [, given, subpath = ""] = SPECIFIER.exec(specifier) ?? []
    const site = given && sitePackagesOf(importer)
    if (!given || !site) return []
    // `PyYAML` is installed under that name, and imported as `yaml`.
    const brought = () =>
      distributionsIn(site)
        .find((it) => it.name === normal(given))
        ?.modules() ?? []
    const name = isImportable(site, given) ? given : brought().find((top) => !top.startsWith("_"))
    if (name === undefined) return []
    const [installedAt, version] = [joinOnDisk(site, name), () => versionOf(site, name)]
    if (!existsSync(installedAt))
      return [
        { subpath, package: { name, installedAt: site, folder: realPath(site), onlyFile: `${name}.py`, version } },
      ]
    const folder = realPath(installedAt)
    if (dirname(folder) !== realPath(site)) return [{ reason: "is a link, and no installed copy", linkedTo: folder }]
    return [{ subpath, package: { name, installedAt, folder, version } }]
  },
  module: (installed, subpath) =>
    installed.onlyFile && subpath === "" ? [installed.onlyFile] : moduleAt(installed, subpath.replaceAll(".", "/")),
  imported(installed, from, specifier) {
    const dots = specifier.search(/[^.]|$/)
    const tail = specifier.slice(dots).replaceAll(".", "/")
    return dots === 0 ? undefined : moduleAt(installed, join(folderOf(from), "../".repeat(dots - 1), tail))
  },
  submodule: (installed, file, name) =>
    file === "" || file.includes("__init__.") ? moduleAt(installed, join(folderOf(file), name)) : [],
  subpaths: ({ folder, onlyFile }) =>
    (onlyFile ? [] : namesIn(folder)).flatMap((name) => /^([a-z]\w*)(?:\.py)?$/i.exec(name)?.[1] ?? []),
}
