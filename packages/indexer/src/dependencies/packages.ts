// Finds packages from the projects of a snapshot, and gives each the address that finds it again on a later turn.
import { resolve } from "node:path"
import { DEPENDENCY, derivation, partsOf, type Snapshot } from "@solera/core/internal"
import { memo } from "../basics/memo.ts"
import { ancestorsOf, fileOf, folderOf, join } from "../basics/paths.ts"
import { purposeOf } from "../basics/purpose.ts"
import type { Ecosystem, Importer, Match, Package, Refusal } from "./Ecosystem.ts"
import { ECOSYSTEMS } from "./ecosystems/index.ts"

/** Of each ecosystem, for an address that names no project. */
const MOST_PROJECTS = 300
const MOST_STEPS = 8

/** `dep:[./PROJECT:][IMPORTING PACKAGE:]…SPECIFIER`. */
export interface Address {
  readonly project?: string | undefined
  readonly via: ReadonlyArray<string>
  readonly specifier: string
}

export function addressOf(path: string): Address {
  const steps = path.slice(DEPENDENCY.length).split(/(?<!:):(?!:)/)
  const specifier = steps.pop() ?? ""
  const project = steps[0]?.startsWith(".") ? steps.shift()?.replace(/^\.(?:\/|$)|\/$/g, "") : undefined
  return { project, via: steps, specifier }
}

const spelled = ({ project, via, specifier }: Address): string => {
  const start = project === undefined ? [] : [project.startsWith("../") ? project : `./${project}`]
  return DEPENDENCY + [...start, ...via, specifier].join(":")
}

/** A package, with the way to it. */
export interface Installed extends Package {
  readonly ecosystem: Ecosystem
  readonly project: string
  readonly via: ReadonlyArray<string>
}

export type Found = (Match & { readonly package: Installed }) | Refusal

export const isMatch = (found: Found): found is Exclude<Found, Refusal> => "package" in found

/** The folders that import: the main repository's first, fixtures and examples last, and otherwise the shallowest. */
const projects = derivation<ReadonlyMap<Ecosystem, ReadonlyArray<string>>>("projects", (snapshot, earlier) => {
  if (earlier && earlier.changes.added.length + earlier.changes.removed.length === 0) return earlier.value
  const order = (folder: string): number =>
    (folder.startsWith("../") ? 1000 : 0) +
    (purposeOf(`${folder}/a.ts`) === "source" ? 0 : 100) +
    folder.split("/").length
  const roots = partsOf(snapshot).map(({ prefix }) => prefix.slice(0, -1))
  const paths = [...snapshot.files.keys()]
  return new Map(
    ECOSYSTEMS.map((ecosystem) => {
      const folders = paths.filter((path) => ecosystem.manifests.test(fileOf(path))).map(folderOf)
      return [ecosystem, [...new Set([...roots, ...folders])].sort((a, b) => order(a) - order(b))]
    }),
  )
})

export type Packages = ReturnType<typeof packagesOf>

/** It remembers what it found, so it is for one turn. */
export function packagesOf(snapshot: Snapshot, variables: Importer["variables"]) {
  const known = new Map<string, ReadonlyArray<Found>>()
  const projectsOf = (ecosystem: Ecosystem) => snapshot.derive(projects).get(ecosystem) ?? []
  const rootOf = (project: string): string =>
    (partsOf(snapshot).findLast(({ prefix }) => `${project}/`.startsWith(prefix))?.snapshot ?? snapshot).root
  const projectAround = (ecosystem: Ecosystem, path: string) =>
    ancestorsOf(path)
      .filter((folder) => projectsOf(ecosystem).includes(folder))
      .slice(0, 1)

  const from = (ecosystem: Ecosystem, project: string, importer: Installed | undefined, specifier: string) =>
    memo(known, [ecosystem.languages[0], project, importer?.via, importer?.name, specifier].join("\0"), () => {
      const via = importer ? [...importer.via, importer.name] : []
      if (via.length > MOST_STEPS) return []
      return ecosystem
        .find(specifier, { root: rootOf(project), folder: resolve(snapshot.root, project), via: importer, variables })
        .map((one) => ("package" in one ? { ...one, package: { ...one.package, ecosystem, project, via } } : one))
    })

  function fromProject(ecosystem: Ecosystem, project: string, { via, specifier }: Address): ReadonlyArray<Found> {
    let importer: Installed | undefined
    for (const step of via) {
      importer = from(ecosystem, project, importer, step)
        .filter(isMatch)
        .find((one) => one.package.name === step)?.package
      if (importer === undefined) return []
    }
    return from(ecosystem, project, importer, specifier)
  }

  /** From the project that the address names, or else from the first that has the package. */
  function inEcosystem(ecosystem: Ecosystem, address: Address): ReadonlyArray<Found> {
    const all = projectsOf(ecosystem)
    const { project: named } = address
    for (const project of named === undefined
      ? all.slice(0, MOST_PROJECTS)
      : projectAround(ecosystem, join(named, "a"))) {
      const found = fromProject(ecosystem, project, address)
      if (found.length > 0) return found
    }
    return []
  }

  /** The shortest that leads to this very copy. */
  function addressFor({ ecosystem, project, via, name, folder }: Installed): string {
    const whole = { project, via, specifier: name }
    const leadsHere = (address: Address) =>
      inEcosystem(ecosystem, address).some((one) => isMatch(one) && one.package.folder === folder)
    return spelled(
      [
        { via: [], specifier: name },
        { via, specifier: name },
      ].find(leadsHere) ?? whole,
    )
  }

  return {
    addressFor,
    /** In every ecosystem, since one name may be installed in several. */
    at: (address: Address) => ECOSYSTEMS.flatMap((ecosystem) => inEcosystem(ecosystem, address)),
    /** As a file of the snapshot would import it. */
    importedBy(ecosystem: Ecosystem, path: string, specifier: string): ReadonlyArray<Found> {
      return projectAround(ecosystem, path).flatMap((project) => from(ecosystem, project, undefined, specifier))
    },
    importedIn: (importer: Installed, specifier: string) =>
      from(importer.ecosystem, importer.project, importer, specifier).map((one) =>
        // A package may import itself by its name.
        isMatch(one) && one.package.folder === importer.folder && one.package.name === importer.name
          ? { ...one, package: importer }
          : one,
      ),
    /** The copies that other projects have, one of each other version. */
    otherVersions({ ecosystem, name, version }: Installed): ReadonlyArray<Installed> {
      const all = projectsOf(ecosystem)
        .slice(0, MOST_PROJECTS)
        .flatMap((project) => from(ecosystem, project, undefined, name).filter(isMatch))
        .flatMap((one) => (one.package.name === name ? [one.package] : []))
      const copies = Array.from(Map.groupBy(all, ({ folder }) => folder).values(), ([first]) => first ?? []).flat()
      const seen = new Set([version()])
      return copies.length < 2 ? [] : copies.filter((copy) => !seen.has(copy.version()) && seen.add(copy.version()))
    },
  }
}
