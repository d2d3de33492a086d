// What a module exports, as signatures under the files that declare them.
import { type Import, type Span, signaturesOf } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { memo } from "../basics/memo.ts"
import { fileOf } from "../basics/paths.ts"
import { listOf } from "../ranking/requests/folders.ts"
import { siteOf } from "./declarations.ts"
import { type Exports, isDeclared, type Module, type OpenFile } from "./exports.ts"

/** Of the room. The rest names what has no signature. */
const SIGNATURES = 0.7

export const signaturesIn = ({ outline, items }: OpenFile, span: Span): ReturnType<typeof signaturesOf> => {
  const item = items[outline.spans.indexOf(span)]
  return item ? signaturesOf(span, item) : []
}

/** A Python module hands on all that it imports. It means to in a package's `__init__`, or with `import a as a`. */
function isMeant({ file, installed, items }: OpenFile, { specifier, reexport }: Import, local: string): boolean {
  if (installed.ecosystem.separator !== ".") return reexport
  const isOwn = specifier.startsWith(".") || specifier.split(".")[0] === installed.name
  return (
    (fileOf(file).startsWith("__init__") && isOwn && !local.includes(".")) ||
    items.some(({ text }) => text.includes(`${local} as ${local}`))
  )
}

/** In the order in which the module has them. */
const namesOf = Effect.fnUntraced(function* (
  exports: Exports,
  { installed, files }: Module,
  seen: Set<string>,
): Effect.fn.Return<ReadonlyArray<string>> {
  const names: Array<string> = []
  for (const file of files) {
    const source = yield* exports.open(installed, file)
    if (source === undefined || seen.has(source.path)) continue
    seen.add(source.path)
    const { spans, imports } = source.outline
    const main = imports.flatMap((it) => (it.specifier === "" ? it.names : [])).find(({ local }) => local === "default")
    for (const { symbol = "", defines, exported, role } of spans) {
      const owner = symbol.slice(0, Math.max(symbol.lastIndexOf("."), 0))
      const isInNamespace = owner === main?.imported && role !== "member"
      if ((exported && (owner === "" || defines.includes("default"))) || isInNamespace) names.push(...defines)
    }
    for (const one of imports)
      for (const { local } of one.names) {
        if (!isMeant(source, one, local)) continue
        const inner = local === "*" ? exports.importedBy(source, one.specifier) : undefined
        if (inner) names.push(...(yield* namesOf(exports, inner, seen)).filter((name) => name !== "default"))
        else if (local !== "*") names.push(local)
      }
  }
  return names
})

interface Row {
  readonly name: string
  readonly path: string
  readonly line: number
  readonly text: string
}

/** Signatures under their files, in about this many characters. What does not fit is only named. */
export function linesOf(rows: ReadonlyArray<Row>, others: ReadonlyArray<string>, characters: number): Array<string> {
  const byFile = new Map<string, Map<number, string>>()
  const rest: Array<string> = []
  let left = characters * SIGNATURES
  for (const { name, path, line, text } of rows) {
    left -= text.length + (byFile.has(path) ? 0 : path.length)
    if (left < 0) rest.push(name)
    else memo(byFile, path, () => new Map()).set(line, `${line}: ${text}`)
  }
  const named = [...new Set([...rest, ...others])]
  return [
    ...[...byFile].flatMap(([path, lines]) => [path, ...[...lines].sort(([a], [b]) => a - b).map(([, text]) => text)]),
    ...(named.length > 0 ? [`More: ${listOf(named, characters * (1 - SIGNATURES) + Math.max(left, 0))}`] : []),
  ]
}

export const exportedNames = (exports: Exports, module: Module): Effect.Effect<ReadonlyArray<string>> =>
  Effect.map(namesOf(exports, module, new Set()), (names) =>
    [...new Set(names)].filter((name) => !name.startsWith("_")),
  )

/** What can be called gets room before the types. */
export const outlineOf = Effect.fnUntraced(function* (
  exports: Exports,
  module: Module,
  names: ReadonlyArray<string>,
  characters: number,
) {
  const [values, types, others]: [Array<Row>, Array<Row>, Array<string>] = [[], [], []]
  for (const name of names) {
    const binding = yield* exports.inModule(module, name)
    const site = isDeclared(binding) ? siteOf(binding) : undefined
    const own = isDeclared(binding) ? binding.symbol.replace(/^.*\./, "") : name
    const all = site?.spans.flatMap((span) => signaturesIn(site.source, span)) ?? []
    const signature = all.find((one) => one.name === own) ?? all[0]
    if (site === undefined || signature === undefined) others.push(name)
    else if (module.installed.ecosystem.isPublic?.(signature.text) ?? true) {
      const text = own === name ? signature.text : `${signature.text} (as ${name})`
      const rows = /^(?:\w+ )*(?:type|interface) /.test(text) && !text.includes(" struct") ? types : values
      rows.push({ name, path: site.source.path, line: signature.line, text })
    }
  }
  return linesOf([...values, ...types], others, characters)
})
