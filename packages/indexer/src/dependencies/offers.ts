// The declarations that a task names and that the code imports from installed packages.
import type { Item, Outline, Query } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { isTest } from "../basics/purpose.ts"
import { wordsIn } from "../basics/terms.ts"
import { familyOf } from "../graph/families/index.ts"
import { graphOf } from "../graph/index.ts"
import { isTelling } from "../ranking/vocabulary.ts"
import { siteOf } from "./declarations.ts"
import { ECOSYSTEMS } from "./ecosystems/index.ts"
import { exportsOf, isDeclared } from "./exports.ts"
import { signaturesIn } from "./outline.ts"
import { isMatch } from "./packages.ts"
import type { Turn } from "./targets.ts"

const MOST_OFFERS = 3
/** Nobody asked for these, so they may cost little. */
const MOST = { packages: 20, lookups: 8, files: 12 }
/** A plain word such as `parse` may be no name at all, so it counts only for the best files. */
const BEST_FILES = 3

interface Use {
  readonly specifier: string
  /** From the module to the declaration. */
  readonly names: ReadonlyArray<string>
  /** As the importing code writes it. */
  readonly written: string
}

/** Each imported name, and each name that is taken from one, as in `z.object` and `cobra.Command`. */
function usesIn(path: string, { imports, spans }: Outline): ReadonlyArray<Use> {
  const chains = [...new Set(spans.flatMap(({ uses }) => uses))].filter((use) => /^\w.*\./.test(use))
  const imported = imports.flatMap(({ specifier, names }) =>
    names.flatMap(({ imported, local }) => {
      const own = imported === "*" ? [] : [imported]
      const taken = chains.filter((chain) => chain.startsWith(`${local}.`))
      return [
        ...taken.map((written) => ({
          specifier,
          names: [...own, ...written.slice(local.length + 1).split(".")],
          written,
        })),
        ...[...new Set([local, ...own])].map((written) => ({
          specifier,
          names: own.length > 0 ? own : ["default"],
          written,
        })),
      ]
    }),
  )
  const global = (familyOf(path)?.hasGlobalPaths ? chains.filter((chain) => /^[a-z]/.test(chain)) : []).map(
    (written) => {
      const [specifier = "", ...names] = written.split(".")
      return { specifier, names, written }
    },
  )
  return [...imported, ...global].filter(({ specifier }) => /^[@\w]/.test(specifier))
}

/** Says whether a task has a name written as code, as a plain word, or not at all. */
function wordingIn({
  task,
  symbols,
}: Pick<Query, "task" | "symbols">): (written: string) => "code" | "plain" | undefined {
  const text = [task, ...symbols.map((symbol) => `\`${symbol}\``)].join("\n").replaceAll("::", ".")
  const [words, code] = [new Set(text.match(/[\w$]+/g)), new Set<string>()]
  for (const [whole] of text.matchAll(/(?<=`)[\w$.]+|(?<![\w$])[\w$]+(?:(?:\.[\w$]+)+|(?=\())/g)) code.add(whole)
  return (written) => {
    const name = written.slice(written.lastIndexOf(".") + 1)
    if (!words.has(name)) return undefined
    if (code.has(written) || code.has(name) || /[a-z\d][A-Z]|\w_\w/.test(name)) return "code"
    return wordsIn(name).some(isTelling) ? "plain" : undefined
  }
}

/** `paths` are the files that match the task, best first. Each is resolved from the file that imports it. */
export const namedIn = Effect.fnUntraced(function* (
  { snapshot, packages, files }: Turn,
  query: Pick<Query, "task" | "symbols">,
  paths: ReadonlyArray<string>,
) {
  const wordingOf = wordingIn(query)
  const best = paths.filter((path) => !isTest(path)).slice(0, BEST_FILES)
  const named = [...(yield* snapshot.index.outlines(paths))].flatMap(([path, outline]) => {
    const ecosystem = ECOSYSTEMS.find(({ languages }) => languages.includes(outline.language))
    return ecosystem === undefined
      ? []
      : usesIn(path, outline).flatMap((use) => {
          const wording = wordingOf(use.written)
          return wording === "code" || (wording && best.includes(path)) ? [{ ...use, path, ecosystem, wording }] : []
        })
  })

  const asked = new Set<string>()
  const exports = exportsOf(packages, files, MOST.files)
  const [offers, tried] = [new Map<string, Item.ItemRef & { line: number | undefined }>(), new Set<string>()]
  for (const { path, ecosystem, specifier, names } of named.sort((a, b) => a.wording.localeCompare(b.wording))) {
    if (asked.size >= MOST.packages && !asked.has(specifier)) continue
    asked.add(specifier)
    const [match] = packages.importedBy(ecosystem, path, specifier).filter(isMatch)
    const key = [match?.package.folder, match?.subpath, ...names].join("\0")
    if (match === undefined || tried.has(key) || tried.size >= MOST.lookups || offers.size >= MOST_OFFERS) continue
    // What a repository has itself is ranked like any code.
    if ((yield* graphOf(snapshot).codebase.modulesOf(path))?.resolve(path, specifier)) continue
    tried.add(key)
    const module = { installed: match.package, files: ecosystem.module(match.package, match.subpath) }
    const { binding, rest } = yield* exports.follow(module, names)
    if (!isDeclared(binding)) continue
    const symbol = [binding.symbol, ...rest].join(".")
    const member = siteOf({ ...binding, symbol })
    const { source, spans } = member.spans.length > 0 ? member : siteOf(binding)
    const [span] = spans
    const line =
      span && signaturesIn(source, span).find(({ name }) => member.spans.length === 0 || symbol.endsWith(name))?.line
    if (span) offers.set(`${source.path}#${span.name}`, { path: source.path, name: span.name, line })
  }
  return [...offers.values()]
})
