// The uses that a declaration left behind. The graph has no node for it any more, so they are found by its name.
import type { SoleraError } from "@solera/core"
import type { Ranker, RemainingUse, Symbols } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { distance } from "../../basics/paths.ts"
import { ownNameOf } from "../../basics/terms.ts"
import { familyOf } from "../../graph/families/index.ts"
import { graphOf } from "../../graph/index.ts"
import { topicOf } from "../../graph/tests.ts"

const linesOf = ({ references }: Symbols, accepts: (name: string) => boolean): ReadonlyArray<number> =>
  references.filter(({ name }) => accepts(name)).flatMap(({ lines }) => lines)

export const usesOfRemoved: Ranker["Service"]["usesOfRemoved"] = Effect.fnUntraced(function* (
  snapshot,
  { path: from, name, symbol },
): Effect.fn.Return<ReadonlyArray<RemainingUse>, SoleraError> {
  const graph = graphOf(snapshot)
  const owner = symbol.slice(0, -name.length - 1)
  const family = (yield* graph.names.using(name)).filter((path) => familyOf(path) === familyOf(from))
  const files = yield* graph.codebase.symbolsOfAll(family)
  const declares = ({ byName }: Symbols): boolean =>
    byName.get(name)?.some((it) => (it.owner === "") === (owner === "")) ?? false
  // Then the name alone proves nothing.
  const hasNamesake = files.some(([, symbols]) => declares(symbols))

  const isGo = from.endsWith(".go")
  // Where a folder is one scope, as in Go, a declaration may move within it.
  const sharesScope = (path: string): boolean =>
    (isGo || !familyOf(path)?.importsEveryName) && distance(from, path) === 0
  if (owner === "" && files.some(([path, symbols]) => sharesScope(path) && declares(symbols))) return []

  const folder = from.split("/").at(-2)
  /** Of a specifier, or of a name that may stand for a module. */
  const namesFile = (module: string): boolean => {
    const last =
      module
        .replace(/\.[cm]?[jt]sx?$/, "")
        .split(/[/.:\\]/)
        .at(-1) ?? ""
    return last.toLowerCase().replace(/[-_]/g, "") === topicOf(from) || (isGo && last === folder)
  }
  /** At once, or through a barrel. */
  const reaches = Effect.fnUntraced(function* (path: string) {
    const direct = yield* graph.imports(path)
    if (direct.some((edge) => edge.path === from)) return true
    const further = yield* Effect.forEach(direct, (edge) => graph.imports(edge.path))
    return further.flat().some((edge) => edge.path === from)
  })

  const ofMember = Effect.fnUntraced(function* (path: string, symbols: Symbols) {
    const isInside = (line: number): boolean => path === from && `${symbols.at(line)?.symbol}.`.startsWith(`${owner}.`)
    const inside = linesOf(symbols, (it) => it === name || it === `this.${name}`).filter(isInside)
    const named = linesOf(symbols, (it) => it === `${ownNameOf(owner)}.${name}`)
    const isNear = !hasNamesake && (distance(from, path) === 0 || (yield* reaches(path)))
    const onAnything = isNear ? linesOf(symbols, (it) => it.endsWith(`.${name}`)) : []
    return hasNamesake ? { sure: named, guessed: inside } : { sure: [...inside, ...named], guessed: onAnything }
  })

  const ofTopLevel = Effect.fnUntraced(function* (path: string, symbols: Symbols) {
    const modules = symbols.imports.flatMap(({ specifier, names }) =>
      names.flatMap(({ imported, local }) => (namesFile(imported === "*" ? specifier : imported) ? local : [])),
    )
    const qualified = linesOf(symbols, (it) => modules.some((module) => it === `${module}.${name}`))
    const imported = symbols.imports.find(({ names }) => names.some((it) => it.imported === name))
    if (imported === undefined) {
      const isInScope = path === from || (!hasNamesake && sharesScope(path)) || modules.includes("*")
      const bare = isInScope && !declares(symbols) ? linesOf(symbols, (it) => it === name) : []
      return { sure: [...qualified, ...bare], guessed: [] }
    }
    const isSure = namesFile(imported.specifier)
    if (!isSure && (hasNamesake || path === from || !(yield* reaches(path)))) return { sure: qualified, guessed: [] }
    const local = imported.names.find((it) => it.imported === name)?.local
    const text = (yield* snapshot.text(path))?.split("\n") ?? []
    const importLine = text.findIndex((line) => line.split(/[^\w$]+/).includes(name)) + 1
    const lines = [importLine, ...linesOf(symbols, (it) => it === local)]
    return isSure ? { sure: [...qualified, ...lines], guessed: [] } : { sure: qualified, guessed: lines }
  })

  const uses: Array<RemainingUse> = []
  for (const [path, symbols] of files) {
    const { sure, guessed } = yield* (owner === "" ? ofTopLevel : ofMember)(path, symbols)
    for (const line of [...new Set([...sure, ...guessed])].filter((line) => line > 0).sort((a, b) => a - b))
      uses.push({ path, line, guessed: !sure.includes(line) })
  }
  return uses
})
