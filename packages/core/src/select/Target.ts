import * as Effect from "effect/Effect"
import type { Candidate } from "../pack/Artifact.ts"
import { SoleraError } from "../SoleraError.ts"
import { DEPENDENCY } from "../worktree/Dependencies.ts"
import type { Item, Lines } from "../worktree/Item.ts"
import { spansNamed } from "../worktree/Outline.ts"
import type { Snapshot, SourceFile } from "../worktree/Worktrees.ts"
import type { OpenFiles } from "./OpenFiles.ts"
import { outlineOf } from "./Signatures.ts"

const usage = (message: string, hint: string): SoleraError => new SoleraError({ code: "usage", message, hint })
const some = (names: Iterable<string>): string => {
  const all = [...new Set(names)]
  return `${all.slice(0, 30).join(", ")}${all.length > 30 ? ", …" : ""}`
}

/** Whether it is the root, or holds files that are served. */
export const isFolder = ({ files }: Snapshot, path: string): boolean =>
  path === "" || (!files.has(path) && [...files.keys()].some((file) => file.startsWith(`${path}/`)))

const unreadable = Effect.fnUntraced(function* (snapshot: Snapshot, path: string) {
  if (isFolder(snapshot, path)) return usage(`${path || "."} is a folder.`, "Name a file in it.")
  const { is, reason } = yield* snapshot.whyAbsent(path)
  const installed = snapshot.dependencies && /^.*\b(?:node_modules|site-packages)\/(.+)/.exec(path)?.[1]
  if (is !== "missing")
    return usage(`${path} ${reason}.`, installed ? `Read ${DEPENDENCY}${installed}.` : "Read another file.")
  const name = `/${path.slice(path.lastIndexOf("/") + 1)}`.toLowerCase()
  const alike = [...snapshot.files.keys()].filter((other) => `/${other.toLowerCase()}`.endsWith(name))
  const hint = alike.length > 0 ? `Did you mean ${some(alike)}?` : "Give a path from the root, or search for it."
  return usage(`${path} ${reason}.`, hint)
})

const bySymbol = ({ outline, items }: SourceFile, symbol: string): ReadonlyArray<Item> => {
  const names = new Set(spansNamed(outline, symbol).map(({ name }) => name))
  return items.filter(({ name }) => names.has(name))
}

/** `:FROM-TO`, `:FROM-` to the end, `:LINE`, or `:LINE:COLUMN` as in a stack trace. */
export const RANGE = /:(\d+)(?:(-)(\d*)|:\d+)?$/

const rangeOf = (part: string): Lines => {
  const [, from = "1", dash, to] = RANGE.exec(part) ?? []
  return [Number(from), dash ? Number(to || Number.POSITIVE_INFINITY) : Number(from)]
}

const narrowed = (file: SourceFile, part: string): Effect.Effect<ReadonlyArray<Item>, SoleraError> => {
  if (part === "") return Effect.succeed(file.items)
  if (part.startsWith("#")) {
    const items = bySymbol(file, part.slice(1))
    // As in a link to GitHub.
    if (items.length === 0 && /^#L\d+(?:-L?\d+)?$/.test(part))
      return narrowed(file, part.replace("#", ":").replaceAll("L", ""))
    const symbols = some(file.items.flatMap(({ symbol }) => symbol ?? []))
    const hint = symbols === "" ? "Read it by lines." : `It has ${symbols}.`
    return items.length > 0 ? Effect.succeed(items) : usage(`${file.path} has no ${part.slice(1)}.`, hint)
  }
  const [from, to] = rangeOf(part)
  const items = file.items.filter(({ lines }) => lines[0] <= to && from <= lines[1])
  if (items.length > 0 && from <= to) return Effect.succeed(items)
  const last = file.items.at(-1)?.lines[1] ?? 0
  return usage(`${file.path} has no lines ${part.slice(1)}.`, `Give a range from 1 to ${last}, the lower line first.`)
}

/** The whole items of `PATH`, `PATH:FROM-TO` or `PATH#SYMBOL`. A file's own name may hold `:` or `#`. */
export const resolve = Effect.fnUntraced(function* (
  openFiles: OpenFiles,
  target: string,
  reason: string,
): Effect.fn.Return<ReadonlyArray<Candidate>, SoleraError> {
  const cuts = [
    target.length,
    ...Array.from(target.matchAll(new RegExp(`${RANGE.source}|#(?=.)`, "g")), (match) => match.index),
  ]
  for (const cut of cuts) {
    const file = yield* openFiles.open(yield* openFiles.snapshot.relative(target.slice(0, cut)))
    if (file === undefined) continue
    const part = target.slice(cut)
    const from = part.startsWith(":") ? rangeOf(part)[0] : undefined
    const spans = new Map(file.outline.spans.map((span) => [span.name, span]))
    const outline = (item: Item) => (): ReadonlyArray<string> => outlineOf(spans.get(item.name), item)
    return (yield* narrowed(file, part)).map((item) => ({
      item,
      fileHash: file.hash,
      reason,
      from,
      outline: outline(item),
    }))
  }
  return yield* Effect.flatMap(
    unreadable(openFiles.snapshot, yield* openFiles.snapshot.relative(target.slice(0, cuts[1]))),
    Effect.fail,
  )
})
