import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { cwd, optional, text, whole, words } from "../Field.ts"
import { oneLine } from "../Printable.ts"
import type { SoleraError } from "../SoleraError.ts"
import type { Lines } from "../worktree/Item.ts"

export const Relation = Schema.Literals([
  "callers",
  "callees",
  "imports",
  "importers",
  "tests",
  "mentions",
  "impact",
  "notes",
  "links",
  "implementations",
  "path",
  "unused",
])
export type Relation = typeof Relation.Type

export const Request = Schema.Struct({
  relation: Relation,
  target: text(4096)
    .check(Schema.isMinLength(1))
    .annotate({ description: "SYMBOL, PATH, PATH#SYMBOL or PATH:LINE; or note:ID or kind:KIND" }),
  to: optional(words(4096), "Where the calls must lead, written as a target"),
  depth: optional(whole(1, 10), "Steps to follow, from 1 to 10 (default: 1 for callers, 3 for impact)"),
  limit: optional(whole(1, 10_000), "The most nodes to list (default: 50)"),
  cwd,
})
export type Request = typeof Request.Type

export interface Node {
  /** `PATH/` for a folder, `PATH` for a file, `PATH#NAME` for a declaration, or `note:ID`. Each is a valid target. */
  readonly id: string
  readonly kind: "folder" | "file" | "document" | "symbol" | "test" | "section" | "note"
  /** Empty for a note. */
  readonly path: string
  readonly symbol?: string | undefined
  readonly lines?: Lines | undefined
  readonly note?: { readonly kind: string; readonly status: string; readonly title: string } | undefined
}

export interface Edge {
  readonly from: string
  readonly to: string
  /** Reads from `from` to `to`. `calls` takes in every other use of a name too. */
  readonly kind: "calls" | "imports" | "tests" | "mentions" | "about" | "link" | "implements"
  /** Of a link between notes. */
  readonly name?: string | undefined
  /** Matched by name where no import, scope or type proves it, or made on a base type that may have other subtypes. */
  readonly guessed: boolean
  /** The id of what a call names, where that is a method which the callee overrides or a property that hands it on. */
  readonly through?: string | undefined
  /** Of a call: each line that has it, in the file of `from`. */
  readonly lines?: ReadonlyArray<number> | undefined
  /** The first few of those lines, trimmed and clipped. Only for the direct callers of a target. */
  readonly excerpts?: ReadonlyArray<{ readonly line: number; readonly text: string }> | undefined
}

export interface Result {
  readonly format: "solera.graph/1"
  readonly relation: Relation
  /** As it was given, and what it names. */
  readonly target: string
  readonly targets: ReadonlyArray<Node>
  /** Nearest first. One is `guessed` when every way to it has a guessed edge. */
  readonly nodes: ReadonlyArray<Node & { readonly depth: number; readonly guessed: boolean }>
  /** For each node, the edge by which it was reached. What is unused has none. */
  readonly edges: ReadonlyArray<Edge>
  /** Nodes past the limit. */
  readonly more: number
  readonly warnings: ReadonlyArray<string>
}

/** The repository at a chosen grain. */
export interface View {
  /** `parent` is the id of the folder or file that holds the node, and `size` counts its files or its lines. */
  readonly nodes: ReadonlyArray<Node & { readonly parent: string; readonly size: number }>
  /** `weight` counts the edges between files or symbols that this one stands for. */
  readonly edges: ReadonlyArray<Edge & { readonly weight: number }>
}

/** How files, symbols and documents bear on each other. Every answer is true of the disk, and none delivers an item. */
export class Graph extends Context.Service<
  Graph,
  {
    readonly query: (request: Request) => Effect.Effect<Result, SoleraError>
    /** The root's entries, where each open folder gives way to its own, and each open file adds its symbols. */
    readonly view: (open: ReadonlyArray<string> | "all folders", cwd?: string) => Effect.Effect<View, SoleraError>
    /** The files and symbols whose names hold this text, the closest match first. */
    readonly find: (text: string, limit: number, cwd?: string) => Effect.Effect<ReadonlyArray<Node>, SoleraError>
  }
>()("@solera/core/Graph") {}

const MOST_TARGETS_SHOWN = 8
const JOINTS: Partial<Record<Relation, string>> = { path: "from", unused: "in" }

function placeOf({ id, path, lines, symbol, note }: Node): string {
  if (note) return `${id} (${note.kind}, ${note.status}) ${note.title}`
  return lines === undefined ? id : `${path}:${lines.join("-")}${symbol === undefined ? "" : ` ${symbol}`}`
}

const MOST_LINES_SHOWN = 12

function linesIn(lines: ReadonlyArray<number>): string {
  const rest = lines.length > MOST_LINES_SHOWN ? ` and ${lines.length - MOST_LINES_SHOWN} more` : ""
  return `line${lines.length > 1 ? "s" : ""} ${lines.slice(0, MOST_LINES_SHOWN).join(", ")}${rest}`
}

/** What joins a node to the one before it. */
function reasonsFor(node: Result["nodes"][number], edge: Edge | undefined, via: string | undefined): Array<string> {
  const { lines = [], excerpts = [], through } = edge ?? {}
  return [
    ...(via === undefined ? [] : [`${edge?.kind === "implements" ? "implements" : "via"} ${via}`]),
    ...(through === undefined ? [] : [`through ${through.replace(/^.*?#|#\d+$/g, "")}`]),
    ...(excerpts.length === 0 && lines.length > 0 ? [`${edge?.to === node.id ? "from " : ""}${linesIn(lines)}`] : []),
  ]
}

/** One line for each node, and its calls below it. Code is written as a target that `read` takes. */
export function render({ relation, target, targets, nodes, edges, more, warnings }: Result): string {
  const names = new Map(nodes.map(({ id, symbol, path }) => [id, symbol ?? (path || id)]))
  const shown = targets.slice(0, MOST_TARGETS_SHOWN).map(placeOf).join(", ") || target
  const others = targets.length > MOST_TARGETS_SHOWN ? ` and ${targets.length - MOST_TARGETS_SHOWN} more` : ""
  const rows = nodes.flatMap((node, at) => {
    const edge = edges[at]
    const via = node.depth > 1 && edge ? names.get(edge.from === node.id ? edge.to : edge.from) : undefined
    const link = edge?.name === undefined ? "" : edge.to === node.id ? `${edge.name}: ` : `${edge.name}, from `
    const { lines = [], excerpts = [] } = edge ?? {}
    const reasons = reasonsFor(node, edge, via).join(", ")
    return [
      ...(relation !== "path" && node.depth > (nodes[at - 1]?.depth ?? 1) ? [`depth ${node.depth}:`] : []),
      `${link}${placeOf(node)}${reasons && ` (${reasons})`}${node.guessed ? " (guess)" : ""}`,
      ...excerpts.map(({ line, text }) => `  ${line}: ${text}`),
      ...(excerpts.length > 0 && lines.length > excerpts.length
        ? [`  also ${linesIn(lines.slice(excerpts.length))}`]
        : []),
    ]
  })
  const guess =
    relation === "unused"
      ? "A guess is exported, decorated, or named in other text, so something unseen may use it."
      : `A guess is matched by name alone${edges.some((it) => it.guessed && it.through) ? ", or called through a base type" : ""}.`
  const lines = [
    ...warnings.map((warning) => `warning: ${warning}`),
    `${relation} ${JOINTS[relation] ?? "of"} ${shown}${others}: ${nodes.length + more || "none found"}`,
    ...rows,
    ...(more > 0 ? [`${more} more; raise the limit or narrow the target.`] : []),
    ...(nodes.some(({ guessed }) => guessed) ? [guess] : []),
  ]
  return lines.map((line) => `${oneLine(line)}\n`).join("")
}
