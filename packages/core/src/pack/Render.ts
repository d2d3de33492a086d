import { fenced, oneLine } from "../Printable.ts"
import type { Pack, PackItem } from "./Pack.ts"
import type { Summary } from "./Summary.ts"

export type Heading = Pick<Pack, "cursor" | "branch" | "commit" | "worktree" | "risks" | "warnings" | "summaries">

type Location = Pick<PackItem, "path" | "lines">

const range = ({ lines }: Location): string => (lines === undefined ? "" : `${lines[0]}-${lines[1]}`)
const place = (item: PackItem): string => oneLine(item.path ?? `${item.kind}s`)
const words = (...parts: ReadonlyArray<string | false | undefined>): string => parts.filter(Boolean).join(" ")
const symbol = (item: PackItem): string | undefined => item.symbol && oneLine(item.symbol.slice(0, 80))

/** Where an item was, without the path if that is the same. */
const previous = ({ previous, path }: PackItem): string | undefined =>
  previous && `${previous.path === path ? "" : `${oneLine(previous.path)}:`}${range(previous)}`

/** An item in a file is known by its place, which `read` takes. Only a note or a run needs its id. */
const label = (item: PackItem): string =>
  words(
    item.path === undefined && item.id,
    item.kind !== "source" && item.kind,
    item.path !== undefined && `${place(item)}:${range(item)}`,
  )

/** An item's name, unless its own text says as much. A note's is its id, which a word of its text may equal by chance. */
const nameBeside = (item: PackItem, text = ""): string | false | undefined =>
  !(item.kind !== "note" && item.symbol !== undefined && text.includes(item.symbol.replace(/^.* > /s, ""))) &&
  symbol(item)

const replacing = (items: ReadonlyArray<PackItem>): string | false => {
  const places = items.flatMap((item) => previous(item) ?? [])
  return places.length > 0 && `(was ${places.join(", ")})`
}

const offer = (item: PackItem): string => {
  const { excerpts = [] } = item
  const [only] = excerpts.length === 1 ? excerpts : []
  const head = words("-", label(item), nameBeside(item, only?.text))
  if (only) return `${head} | ${only.line === item.lines?.[0] ? "" : `${only.line}: `}${oneLine(only.text)}\n`
  return `${head}\n${excerpts.length > 0 ? fenced(excerpts.map(({ line, text }) => `${line}: ${text}`).join("\n")) : ""}`
}

const withText = (item: PackItem): string => {
  const name = item.state === "NEW" ? nameBeside(item, item.text) : symbol(item)
  const head = words(item.state, label(item), name, replacing([item]), item.partial && "(part of it)")
  return `${head}\n${item.patch !== undefined ? fenced(item.patch, "diff") : item.text !== undefined ? fenced(item.text) : ""}`
}

// Fitting a budget renders the same items many times over.
const rendered = new WeakMap<PackItem, string>()

/** An item that has a block to itself: one with text, or an offer. */
export const block = (item: PackItem): string => {
  let text = rendered.get(item)
  if (text === undefined) {
    text = item.state === "RESTORE_AVAILABLE" ? offer(item) : withText(item)
    rendered.set(item, text)
  }
  return text
}

const grouped = (
  items: ReadonlyArray<PackItem>,
  opening: (item: PackItem) => string,
  member: (item: PackItem) => string,
): ReadonlyArray<string> =>
  Array.from(Map.groupBy(items, opening), ([line, members]) => `${line}: ${members.map(member).join(", ")}\n`)

/** New items that adjoin in a file are read together and in line order, at the place of the best of them. */
const inRuns = (items: ReadonlyArray<PackItem>): ReadonlyArray<ReadonlyArray<PackItem>> => {
  const edge = ({ kind, path }: PackItem, line: number): string => `${line} ${kind} ${path}`
  const inFiles = items.flatMap((item) => (item.state === "NEW" && item.lines ? [{ item, lines: item.lines }] : []))
  const startingAt = new Map(inFiles.map(({ item, lines }) => [edge(item, lines[0]), item]))
  const endingAt = new Map(inFiles.map(({ item, lines }) => [edge(item, lines[1]), item]))
  const before = (item: PackItem): PackItem | undefined => item.lines && endingAt.get(edge(item, item.lines[0] - 1))
  const after = (item: PackItem): PackItem | undefined => item.lines && startingAt.get(edge(item, item.lines[1] + 1))
  const placed = new Set<PackItem>()
  return items.flatMap((item) => {
    if (placed.has(item)) return []
    const run = [item]
    if (item.state === "NEW") {
      for (let one = before(item); one !== undefined && !placed.has(one); one = before(one)) run.unshift(one)
      for (let one = after(item); one !== undefined && !placed.has(one); one = after(one)) run.push(one)
    }
    for (const one of run) placed.add(one)
    return [run]
  })
}

/** A run has one header and one fence, so it never costs more than its items would apart. */
const runBlock = (run: ReadonlyArray<PackItem>): string => {
  const [first, last] = [run[0], run.at(-1)]
  if (first?.lines === undefined || last?.lines === undefined || first === last) return run.map(block).join("")
  const text = run.map(({ text }) => text).join("\n")
  const whole = label({ ...first, lines: [first.lines[0], last.lines[1]] })
  const isPart = run.some(({ partial }) => partial)
  return `${words("NEW", whole, nameBeside(first, text), replacing(run), isPart && "(part of it)")}\n${fenced(text)}`
}

const heading = (head: Heading): ReadonlyArray<string> => {
  const branch = head.branch ?? (head.commit && `detached at ${head.commit.slice(0, 7)}`)
  return [
    `cursor: ${head.cursor}`,
    ...(branch ? [`branch: ${branch}`] : []),
    ...(head.worktree ? [`worktree: ${head.worktree}`] : []),
    ...(head.risks.length > 0 ? [`risks: ${head.risks.join(", ")}`] : []),
    ...head.warnings.map((warning) => `warning: ${warning}`),
  ].map((line) => `${oneLine(line)}\n`)
}

const invalidations = (items: ReadonlyArray<PackItem>): ReadonlyArray<string> => [
  ...items
    .filter((item) => item.id === "*")
    .map((item) => `INVALIDATE_PREVIOUS * (${item.reason}): stop trusting all earlier packs\n`),
  ...grouped(
    items.filter((item) => item.id !== "*"),
    (item) => `INVALIDATE_PREVIOUS ${place(item)} (${oneLine(item.reason ?? "")})`,
    (item) => words(item.path === undefined ? item.id : range(item), symbol(item)),
  ),
]

/** Neighbours that moved together are one move. */
const joinedMoves = (moved: ReadonlyArray<PackItem>): ReadonlyArray<PackItem> => {
  const follows = (a: Location, b: Location): boolean => a.path === b.path && a.lines?.[1] === (b.lines?.[0] ?? 0) - 1
  const runs: Array<PackItem> = []
  for (const items of Map.groupBy(moved, place).values()) {
    for (const item of items.toSorted((a, b) => (a.lines?.[0] ?? 0) - (b.lines?.[0] ?? 0))) {
      const last = runs.at(-1)
      if (
        last?.lines &&
        last.previous &&
        item.lines &&
        item.previous &&
        follows(last, item) &&
        follows(last.previous, item.previous)
      ) {
        const previous = { ...last.previous, lines: [last.previous.lines[0], item.previous.lines[1]] as const }
        runs[runs.length - 1] = { ...last, lines: [last.lines[0], item.lines[1]], previous }
      } else runs.push(item)
    }
  }
  return runs
}

const omissions = (items: ReadonlyArray<PackItem>): ReadonlyArray<string> => {
  const moved = items.filter((item) => item.moved)
  const counts = Array.from(
    Map.groupBy(
      items.filter((item) => !item.moved),
      place,
    ),
    ([path, members]) => `${path} (${members.length})`,
  )
  return [
    ...grouped(
      joinedMoves(moved),
      (item) => `OMIT_UNCHANGED moved, now in ${place(item)}`,
      (item) => words(range(item), replacing([item])),
    ),
    ...(counts.length > 0 ? [`OMIT_UNCHANGED ${counts.join(", ")}\n`] : []),
    ...(items.length > 0 ? ["If you no longer see omitted items, ask again with no cursor or session.\n"] : []),
  ]
}

/** Matching lines under their file's name, as ripgrep prints them. */
const matchList = (items: ReadonlyArray<PackItem>): ReadonlyArray<string> => [
  ...(items.length > 0 ? ["RESTORE_AVAILABLE:\n"] : []),
  ...[...Map.groupBy(items, place)].flatMap(([path, members]) => [
    `- ${path}\n`,
    ...members.flatMap(({ excerpts = [] }) => excerpts.map(({ line, text }) => `${line}:${oneLine(text)}\n`)),
  ]),
]

export const summaryBlock = ({ title, lines }: Summary): string =>
  `${oneLine(title)}\n${fenced(lines.map(oneLine).join("\n"))}`

/** The pieces below the heading. */
export const body = (items: ReadonlyArray<PackItem>): ReadonlyArray<string> => {
  const inState = (...states: ReadonlyArray<PackItem["state"]>): ReadonlyArray<PackItem> =>
    items.filter((item) => states.includes(item.state))
  const offers = inState("RESTORE_AVAILABLE").filter(({ listed }) => !listed)
  return [
    ...invalidations(inState("INVALIDATE_PREVIOUS")),
    ...inState("PINNED").map(block),
    ...inRuns(inState("NEW", "CHANGED")).map(runBlock),
    ...omissions(inState("OMIT_UNCHANGED")),
    ...matchList(items.filter(({ listed }) => listed)),
    ...(offers.length > 0 ? ["RESTORE_AVAILABLE, best first:\n"] : []),
    ...offers.map(block),
  ]
}

/**
 * The text form, in pieces. Each starts a line and ends one, so no token spans two of them and their
 * token counts add up to that of the whole.
 */
export const blocks = (head: Heading, items: ReadonlyArray<PackItem>): ReadonlyArray<string> => [
  ...heading(head),
  ...body(items),
  ...(head.summaries ?? []).map(summaryBlock),
]

export const render = (pack: Heading & Pick<Pack, "items">): string => blocks(pack, pack.items).join("")
