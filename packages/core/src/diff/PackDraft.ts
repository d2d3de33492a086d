import { oneLine, printable } from "../Printable.ts"
import type { Artifact, Choice } from "../pack/Artifact.ts"
import { type Budget, sum } from "../pack/Budget.ts"
import type { PackItem } from "../pack/Pack.ts"
import { blocks, body, type Heading } from "../pack/Render.ts"
import type { Summary } from "../pack/Summary.ts"
import type { Item } from "../worktree/Item.ts"
import { keyOf } from "../worktree/Item.ts"

/** One item of a pack, with what the ledger must know about it. */
export interface PackEntry {
  readonly shown: PackItem
  /** The item as it is now. An invalidation has none. */
  readonly now?: Pick<Choice, "item" | "fileHash"> | undefined
  readonly choice?: Choice | undefined
  /** It is only offered because the request repeats the one before. */
  readonly repeated?: boolean | undefined
}

const MOST_SPANS = 5

/** Where the text form is not the file, the reader must know. */
const NOTICES: ReadonlyArray<readonly [string, (text: string) => boolean]> = [
  ["[masked:KIND] hides a secret. Never write a mask back to a file.", (text) => text.includes("[masked:")],
  ["Control characters are spelt \\uXXXX here. The files have the raw ones.", (text) => printable(text) !== text],
]

const noticesIn = (text: string): ReadonlyArray<string> =>
  NOTICES.flatMap(([notice, applies]) => (applies(text) ? notice : []))

const notices = new WeakMap<PackItem, ReadonlyArray<string>>()

const noticesOf = ({ shown }: PackEntry): ReadonlyArray<string> => {
  let found = notices.get(shown)
  if (found === undefined) {
    const text = shown.text ?? shown.patch ?? shown.excerpts?.map(({ text }) => text).join("\n") ?? ""
    found = noticesIn(text)
    notices.set(shown, found)
  }
  return found
}

/** Runs of neighbouring items, each as a target that `read` takes. */
const spans = (items: ReadonlyArray<Pick<Item, "path" | "lines">>): ReadonlyArray<string> => {
  const runs: Array<{ path: string; from: number; to: number }> = []
  for (const { path, lines } of items) {
    const last = runs.at(-1)
    if (last?.path === path && last.to + 1 === lines[0]) last.to = lines[1]
    else runs.push({ path, from: lines[0], to: lines[1] })
  }
  return runs.map(({ path, from, to }) => `${path}:${from}-${to}`)
}

/** The largest n up to `most` that `fits` accepts, or 0. Each accepted try replaces the one before. */
export const largest = (most: number, fits: (n: number) => boolean): number => {
  let [low, high] = [0, most]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (fits(middle)) low = middle
    else high = middle - 1
  }
  return low
}

/** A pack in the making. It takes an entry only if the whole text form then fits the budget. */
export class PackDraft {
  readonly entries = new Map<string, PackEntry>()
  /** Tokens that entries may not take. */
  reserved = 0
  #summaries: ReadonlyArray<Summary> = []
  readonly #artifact: Artifact
  readonly #heading: Heading
  readonly #budget: Budget
  /** The most by which the warnings can grow. */
  readonly #headroom: number
  /** At least the cost, the growth of the warnings aside. */
  #bound = Number.POSITIVE_INFINITY

  constructor(artifact: Artifact, heading: Heading, budget: Budget) {
    this.#artifact = artifact
    this.#heading = heading
    this.#budget = budget
    const paths = new Set(artifact.choices.map(({ item }) => `${oneLine(item.path)}:1000000-1000000, `))
    this.#headroom =
      budget.cost(
        NOTICES.map(([notice]) => `${notice}\n`)
          .join("")
          .repeat(3),
      ) +
      MOST_SPANS * Math.max(0, ...Array.from(paths, budget.cost))
  }

  /** The choices, pins aside, that the agent will neither hold whole nor see a pointer to. */
  get missing(): ReadonlyArray<Choice> {
    const covered = new Set<string>()
    for (const { shown, now } of this.entries.values()) {
      const counts = shown.state !== "RESTORE_AVAILABLE" || this.#artifact.purpose === "search"
      if (now !== undefined && counts && !shown.partial) covered.add(keyOf(now.item))
    }
    return this.#artifact.choices.filter(({ use, item }) => use !== "pinned" && !covered.has(keyOf(item)))
  }

  get #shortfall(): ReadonlyArray<string> {
    const { purpose, risks, choices } = this.#artifact
    if (purpose === "compile" && risks.length > 0) {
      // What is sent because nothing matched scores 0.
      const best = choices.find(({ item, score }) => item.kind === "source" && score !== 0)
      if (best === undefined)
        return ["This task is risky, and no source was found for it. Read the code before you edit."]
      if (!this.missing.includes(best)) return []
      return [`This task is risky, and its best source was left out. Read ${spans([best.item])} before you edit.`]
    }
    const missing = purpose === "search" || purpose === "read" ? this.missing : []
    if (missing.length === 0) return []
    if (purpose === "search")
      return [
        `Hits past the budget and not listed, or offered before: ${missing.length}. Narrow the search or raise the budget.`,
      ]
    const part = [...this.entries.values()].find(({ shown }) => shown.partial || shown.excerpts)
    const next = (part?.shown.excerpts?.[0]?.line ?? part?.shown.lines?.[1] ?? 0) + 1
    const rest = spans(
      missing
        .map(({ item }) =>
          item === part?.now?.item ? { path: item.path, lines: [next, item.lines[1]] as const } : item,
        )
        .filter(({ lines }) => lines[0] <= lines[1]),
    )
    const more = rest.length > MOST_SPANS ? ` and ${rest.length - MOST_SPANS} more` : ""
    return rest.length === 0 ? [] : [`Past the budget: ${rest.slice(0, MOST_SPANS).join(", ")}${more}. Read that next.`]
  }

  get heading(): Heading {
    const notices = new Set([...this.entries.values()].flatMap(noticesOf))
    for (const { lines } of this.#summaries) for (const notice of noticesIn(lines.join("\n"))) notices.add(notice)
    return {
      ...this.#heading,
      warnings: [...this.#shortfall, ...this.#heading.warnings, ...notices],
      ...(this.#summaries.length > 0 && { summaries: this.#summaries }),
    }
  }

  get cost(): number {
    const shown = Array.from(this.entries.values(), (entry) => entry.shown)
    return sum(this.#budget.cost, blocks(this.heading, shown))
  }

  /** For what must be said whatever it costs. */
  put(entry: PackEntry): void {
    this.entries.set(entry.shown.id, entry)
    this.#bound = Number.POSITIVE_INFINITY
  }

  /** Adds the entry, in place of any with its id, if the pack then fits. */
  fit(entry: PackEntry): boolean {
    const { id } = entry.shown
    const replaced = this.entries.get(id)
    this.entries.set(id, entry)
    // An entry adds no more than it costs alone, so far from the limit the whole need not be counted again.
    this.#bound += sum(this.#budget.cost, body([entry.shown]))
    if (this.#bound + this.#headroom + this.reserved <= this.#budget.limit) return true
    const { cost } = this
    this.#bound = cost
    if (cost + this.reserved <= this.#budget.limit) return true
    if (replaced === undefined) this.entries.delete(id)
    else this.entries.set(id, replaced)
    this.#bound = Number.POSITIVE_INFINITY
    return false
  }

  /** Adds as many of a summary's lines as fit, and counts the others. False when none does. */
  summarise({ title, lines }: Summary): boolean {
    const before = this.#summaries
    const cutTo = (n: number): ReadonlyArray<Summary> => [
      ...before,
      {
        title,
        lines:
          n < lines.length ? [...lines.slice(0, n), `… and ${lines.length - n} more lines, past the budget`] : lines,
      },
    ]
    const fits = (n: number): boolean => {
      this.#summaries = cutTo(n)
      return this.cost + this.reserved <= this.#budget.limit
    }
    const shown = fits(lines.length) ? lines.length : largest(Math.min(lines.length - 1, this.#budget.limit), fits)
    this.#summaries = shown > 0 ? cutTo(shown) : before
    this.#bound = Number.POSITIVE_INFINITY
    return shown > 0
  }

  /** Invalidations, pins, the artifact's items best first, then what became of other held items. */
  get ordered(): ReadonlyArray<PackEntry> {
    const ranks = new Map(this.#artifact.choices.map((choice, rank) => [keyOf(choice.item), rank]))
    const rankOf = ({ shown, now }: PackEntry): number => {
      if (now === undefined) return shown.id === "*" ? -3 : -2
      return shown.state === "PINNED" ? -1 : (ranks.get(keyOf(now.item)) ?? ranks.size)
    }
    return [...this.entries.values()].sort((a, b) => rankOf(a) - rankOf(b))
  }
}
