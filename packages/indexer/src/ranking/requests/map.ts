import type { Snapshot, Summary, Symbols } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { memo } from "../../basics/memo.ts"
import { ancestorsOf, fileOf } from "../../basics/paths.ts"
import { purposeOf } from "../../basics/purpose.ts"
import { wordsIn } from "../../basics/terms.ts"
import { familyOf } from "../../graph/families/index.ts"
import { graphOf } from "../../graph/index.ts"
import { NO_SYMBOLS } from "../../outline/symbols.ts"
import { foldersOf, listOf } from "./folders.ts"

const DAMPING = 0.6
const ROUNDS = 20
/** Tests and examples show what is public, but there are many of them. */
const OUTSIDE_VOTE = 0.3
const MOST_NAMES = 6

/** PageRank over imports: a file counts for more when files that count depend on it. */
function centrality(imports: ReadonlyMap<string, ReadonlyArray<string>>): ReadonlyMap<string, number> {
  const own = new Map(Array.from(imports.keys(), (path) => [path, purposeOf(path) === "source" ? 1 : OUTSIDE_VOTE]))
  let ranks = own
  for (let round = 0; round < ROUNDS; round++) {
    const next = new Map(own)
    for (const [path, targets] of imports)
      for (const target of targets)
        next.set(target, (next.get(target) ?? 0) + (DAMPING * (ranks.get(path) ?? 0)) / targets.length)
    ranks = next
  }
  return ranks
}

/** The names that a file takes from others. */
function namesUsedIn({ references, imports, byName }: Symbols): ReadonlySet<string> {
  const used = references.flatMap(({ name }) => (name.startsWith(".") ? [] : name.split(".")))
  return new Set([
    ...imports.flatMap(({ names }) => names.map(({ imported }) => imported)),
    ...used.filter((name) => !byName.get(name)?.some(({ owner }) => owner === "")),
  ])
}

/** A file's top-level names, those that most of its importers use first. */
function mainNames(path: string, symbols: Symbols, users: ReadonlyArray<ReadonlySet<string>>): ReadonlyArray<string> {
  const names = [...symbols.byName].flatMap(([name, declarations]) => {
    if (/^(?:_|tests?)$/.test(name)) return []
    const own = declarations.find(({ owner, role }) => owner === "" && role !== "test")
    if (own === undefined || (!own.exported && familyOf(path)?.importsEveryName)) return []
    const uses = users.filter((used) => used.has(name)).length
    return uses > 0 || (own.exported && own.role !== "variable")
      ? [{ name, score: (uses + 0.5) * (own.role === "class" ? 2 : 1) * (own.exported ? 2 : 1) }]
      : []
  })
  return names.sort((a, b) => b.score - a.score).map(({ name }) => name)
}

/** What a folder's README says that it is. */
const aboutOf = Effect.fnUntraced(function* (snapshot: Snapshot, prefix: string) {
  const path = ["README.md", "readme.md", "README.rst", "README"]
    .map((name) => prefix + name)
    .find((it) => snapshot.files.has(it))
  const paragraphs = ((path && (yield* snapshot.text(path))) ?? "").slice(0, 6000).split(/\n\s*\n/)
  const prose = paragraphs.filter(
    (text) => /^[\p{L}`*]/u.test(text) && !/\n[=-]{3}/.test(text) && text.split(" ").length > 5,
  )
  // News and badges may come before the paragraph that says what the project is.
  const about = prose.slice(0, 4).find((text) => /^[^.]* is (?:an?|the) /.test(text)) ?? prose[0]
  const plain = about?.replace(/\[([^\]]*)\](?:\([^)]*\))?/g, "$1").replace(/\s+/g, " ")
  return plain ? [`${path}: ${plain.length > 240 ? `${plain.slice(0, 240).toWellFormed()}…` : plain}`] : []
})

/** The folders and files of a folder, or of the root, in about this many characters. Code is ranked by what depends on it. */
export const mapOf = Effect.fnUntraced(function* (snapshot: Snapshot, folder: string, characters: number) {
  const graph = graphOf(snapshot)
  const prefix = folder === "" ? "" : `${folder}/`
  const inside = [...snapshot.files.keys()].filter((path) => path.startsWith(prefix))
  const files = new Map(yield* graph.codebase.symbolsOfAll([...snapshot.files.keys()].filter(familyOf)))
  const [imports, importers] = [new Map<string, ReadonlyArray<string>>(), new Map<string, Array<string>>()]
  for (const path of files.keys()) {
    const targets = (yield* graph.imports(path)).map((edge) => edge.path)
    imports.set(path, targets)
    for (const target of targets) memo(importers, target, () => []).push(path)
  }
  const ranks = centrality(imports)
  const sizeOf = (path: string): number => files.get(path)?.lineCount ?? 0
  // Every file imports a list of constants, which says little of how the whole is built.
  const weightOf = (path: string): number => (ranks.get(path) ?? 0) * Math.sqrt(Math.min(sizeOf(path), 1000))
  // At the root, a further repository is named among the folders, and has a map of its own.
  const code = inside.filter((path) => files.has(path) && (folder !== "" || !path.startsWith("../")))
  const source = code.filter((path) => purposeOf(path) === "source")
  const ranked = (source.length > 0 ? source : code).sort((a, b) => weightOf(b) - weightOf(a))

  const folders = foldersOf(inside, prefix)
  const head = [
    ...(yield* aboutOf(snapshot, prefix)),
    ...(folders.length > 0 ? [`Folders: ${listOf(folders, characters / 6)}`] : []),
  ]
  const [used, rows] = [new Map<string, ReadonlySet<string>>(), new Map<string, string>()]
  let left = characters * 0.85 - head.join().length
  for (const path of ranked) {
    const [symbols, users] = [files.get(path), importers.get(path) ?? []]
    const usedBy = users.map((user) => memo(used, user, () => namesUsedIn(files.get(user) ?? NO_SYMBOLS)))
    const names = symbols ? mainNames(path, symbols, usedBy) : []
    const shown = [...names.slice(0, MOST_NAMES), ...(names.length > MOST_NAMES ? ["…"] : [])].join(", ")
    const row = `${path} (${sizeOf(path)}, ${users.length})${shown && `: ${shown}`}`
    left -= row.length + 1
    if (left < 0) break
    rows.set(path, row)
  }
  const others = inside
    .map((path) => path.slice(prefix.length))
    .filter((name) => !name.includes("/") && !rows.has(prefix + name))
  const rest = others.sort((a, b) => Number(a.startsWith(".")) - Number(b.startsWith(".")))
  const lines = [
    ...head,
    ...(rows.size > 0
      ? ["Code, what the rest depends on most first, as PATH (lines, files that use it): main names", ...rows.values()]
      : []),
    ...(rows.size < ranked.length
      ? [`${ranked.length - rows.size} more files of code. Read a folder for its map.`]
      : []),
    ...(rest.length > 0
      ? [`Also in ${prefix || "the root"}: ${listOf(rest, characters * 0.15 + Math.max(left, 0))}`]
      : []),
  ]
  const count = inside.length === 1 ? "1 file" : `${inside.length} files`
  return { title: `Map of ${prefix || "the repository"} (${count})`, lines } satisfies Summary
})

const PROJECT_NAME = /^\s*"?name"?\s*[:=]\s*"([^"]+)"|^module (\S+)/m

/** The folder that these words of a question name: the root for none, or for the project's own name. */
export const folderNamed = Effect.fnUntraced(function* (snapshot: Snapshot, subjects: ReadonlyArray<string>) {
  if (subjects.length === 0) return ""
  const own = new Set(wordsIn(fileOf(snapshot.root)))
  for (const manifest of ["package.json", "pyproject.toml", "Cargo.toml", "go.mod"]) {
    const [, name, module] = (yield* snapshot.text(manifest))?.match(PROJECT_NAME) ?? []
    for (const word of wordsIn(fileOf(name ?? module ?? ""))) own.add(word)
  }
  const [subject, ...others] = subjects.filter((it) => it.includes("/") || !wordsIn(it).every((word) => own.has(word)))
  if (subject === undefined) return ""
  if (others.length > 0) return undefined
  const wanted = `/${subject.replace(/\/$/, "").toLowerCase()}`
  const paths = [...snapshot.files.keys()].filter((path) => subject.includes("/") || purposeOf(path) === "source")
  const folders = paths.flatMap(ancestorsOf).filter((folder) => `/${folder.toLowerCase()}`.endsWith(wanted))
  return [...Map.groupBy(folders, (folder) => folder)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0]
})
