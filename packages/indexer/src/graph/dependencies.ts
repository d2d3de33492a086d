import type { Import, Item, Snapshot, Span } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { ancestorsOf } from "../basics/paths.ts"
import { languageOf } from "../outline/index.ts"
import { familyOf } from "./families/index.ts"
import { graphOf } from "./graph.ts"

const simple = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "")

/** An import that brings in every name shows only where a name resembles the module's, as `Redis` does `redis`. */
function isUsed({ specifier, names }: Import, heads: ReadonlyArray<string>, text: string): boolean {
  if (names.length === 0) return text.includes(specifier)
  const words = specifier.split(/[./]/).map(simple)
  return names.some(({ local }) =>
    heads.some((head) =>
      local === "*" ? words.some((word) => word && simple(head).startsWith(word)) : local.split(".")[0] === head,
    ),
  )
}

/** The manifest entries of the packages that these items use, each from the nearest manifest that lists it. */
export const dependenciesOf = Effect.fnUntraced(function* (snapshot: Snapshot, items: ReadonlyArray<Item.Item>) {
  const { paths } = graphOf(snapshot).codebase
  const entries = new Map<Span, Item.ItemRef>()
  for (const [path, chosen] of Map.groupBy(items, (item) => item.path)) {
    const family = familyOf(path)
    const outline = family?.provides && (yield* snapshot.index.outline(path))
    if (family === undefined || outline === undefined) continue
    const spans = outline.spans.filter(({ name, role }) => role !== "imports" && chosen.some((it) => it.name === name))
    const heads = [...new Set(spans.flatMap(({ uses }) => uses.map((use) => use.split(".")[0] ?? "")))]
    const text = chosen.flatMap((item) => (spans.some(({ name }) => name === item.name) ? [item.text] : [])).join("\n")
    const used = outline.imports.filter((it) => !it.reexport && isUsed(it, heads, text)).map((it) => it.specifier)
    const specifiers = new Set(family.hasGlobalPaths ? [...used, ...heads] : used)
    if (specifiers.size === 0) continue

    const above = ancestorsOf(path).flatMap((folder) => paths.inFolder(folder))
    const manifests = yield* snapshot.index.outlines(above.filter((it) => family.manifests?.includes(languageOf(it))))
    // A list written on one line is one span, with the role of its key.
    const listed = [...manifests].flatMap(([path, { spans }]) =>
      spans
        .filter(({ role, defines }) => role === "dependency" || defines.some((it) => /dependencies$/i.test(it)))
        .map((span) => ({ path, span })),
    )
    for (const specifier of specifiers) {
      const entry = listed.find(({ span }) => span.defines.some((name) => family.provides?.(name, specifier)))
      if (entry) entries.set(entry.span, { path: entry.path, name: entry.span.name })
    }
  }
  return [...entries.values()]
})
