import { derive } from "../Identifier.ts"
import { type Artifact, type Choice, MOST_OFFERS } from "../pack/Artifact.ts"
import { type Budget, pointer, sum } from "../pack/Budget.ts"
import type { PackItem } from "../pack/Pack.ts"
import { type Heading, summaryBlock } from "../pack/Render.ts"
import type { Summary } from "../pack/Summary.ts"
import { excerptAt } from "../select/Keywords.ts"
import { type Belief, sameVersion } from "../session/Holdings.ts"
import { type Item, isInFile, keyOf } from "../worktree/Item.ts"
import { largest, PackDraft, type PackEntry } from "./PackDraft.ts"
import { patchBetween } from "./Patch.ts"
import type { Verdict } from "./Verdict.ts"

/** What the diff knows of the agent. */
export interface AgentState {
  readonly beliefs: ReadonlyMap<string, Belief>
  readonly verdicts: ReadonlyMap<string, Verdict>
  readonly isHeld: (belief: Belief) => boolean
  /** The held texts that may be patched, by hash. */
  readonly texts: ReadonlyMap<string, string>
  /** On a repeated request, whether an item appeared or changed since the last; otherwise always true. */
  readonly isNews: (item: Item) => boolean
  /** The agent asked again for what was omitted, so it has lost it. */
  readonly insists: boolean
  /** For what was told before a value became known as a secret. */
  readonly mask: (text: string) => string
  readonly salt: string
  /** Why the pack must open with `*`, if it must. */
  readonly reset?: string | undefined
}

export const holdingNothing = (salt: string, reset: string | undefined): AgentState => ({
  beliefs: new Map(),
  verdicts: new Map(),
  isHeld: () => false,
  texts: new Map(),
  isNews: () => true,
  insists: false,
  mask: (text) => text,
  salt,
  reset,
})

/** For each item as it is now, the belief that answers to it. One that is surely held goes before others. */
const ownersOf = ({ beliefs, verdicts, isHeld }: AgentState): ReadonlyMap<string, Belief> => {
  const weight = (belief: Belief): number => (isHeld(belief) ? 2 : belief.delivered === "no" ? 0 : 1)
  const owners = new Map<string, Belief>()
  for (const belief of beliefs.values()) {
    const verdict = verdicts.get(belief.id)
    if (verdict?.is === "gone") continue
    const key = keyOf(verdict?.item ?? belief)
    const rival = owners.get(key)
    if (rival === undefined || weight(belief) > weight(rival)) owners.set(key, belief)
  }
  return owners
}

const invalidation = (belief: Belief, verdict: Verdict, { mask }: AgentState): PackEntry => {
  const reason = verdict.is === "gone" ? verdict.reason : verdict.is
  return {
    shown: {
      state: "INVALIDATE_PREVIOUS",
      ...pointer(belief.id, { ...belief, symbol: belief.symbol && mask(belief.symbol) }),
      reason,
    },
  }
}

/** The text form knows an item by its place, so it must name the old one. */
const previousOf = (belief: Belief | undefined, item: Item): Pick<PackItem, "previous"> =>
  belief === undefined ||
  belief.delivered === "no" ||
  !isInFile(item) ||
  sameVersion(belief, { ...item, hash: belief.hash })
    ? {}
    : { previous: { path: belief.path, lines: belief.lines } }

/** How a surely held item is brought up to date. */
const update = (belief: Belief, now: NonNullable<PackEntry["now"]>, agent: AgentState): PackEntry => {
  const { item } = now
  const shown = { ...pointer(belief.id, item), ...previousOf(belief, item) }
  const verdict = agent.verdicts.get(belief.id)?.is
  if (verdict === "moved") return { now, shown: { state: "OMIT_UNCHANGED", ...shown, moved: true } }
  if (verdict !== "changed") return { now, shown: { state: "OMIT_UNCHANGED", ...shown } }
  const text = isInFile(item) ? agent.texts.get(belief.hash) : undefined
  const patch = text === undefined ? undefined : patchBetween({ text, lines: belief.lines }, item)
  return { now, shown: { state: "CHANGED", ...shown, ...(patch === undefined ? { text: item.text } : { patch }) } }
}

/** Sends some lines of an item that is larger than the budget, or else the start of one line. */
const fitPart = (draft: PackDraft, choice: Choice, id: string): boolean => {
  const { item } = choice
  const first = Math.max(item.lines[0], choice.from ?? 0)
  const lines = item.text.split("\n").slice(first - item.lines[0])
  const [line = ""] = lines
  const entry = { now: choice, choice }
  const someLines = (n: number): boolean => {
    const shown = pointer(id, { ...item, lines: [first, first + n - 1] })
    return draft.fit({ ...entry, shown: { state: "NEW", ...shown, text: lines.slice(0, n).join("\n"), partial: true } })
  }
  const someCharacters = (n: number): boolean => {
    const excerpts = [{ line: first, text: `${line.slice(0, n).toWellFormed()}… [clipped]` }]
    return draft.fit({ ...entry, shown: { state: "RESTORE_AVAILABLE", ...pointer(id, item), excerpts } })
  }
  return largest(lines.length, someLines) > 0 || largest(Math.min(line.length, 2000), someCharacters) > 0
}

/** The most of a read's budget that goes to the outline of what did not fit, and the least budget that has one. */
const OUTLINE = { share: 0.25, leastBudget: 500 }

const outlinesOf = (choices: ReadonlyArray<Choice>): ReadonlyArray<Summary> =>
  Array.from(
    Map.groupBy(choices, ({ item }) => item.path),
    ([path, those]) => ({
      title: `Outline of the rest of ${path}`,
      lines: those.flatMap(({ outline }) => outline?.() ?? []),
    }),
  ).filter(({ lines }) => lines.length > 0)

/** Fills a draft in the order of spending. It is `whole` unless something that must be said did not fit. */
const fill = (artifact: Artifact, agent: AgentState, heading: Heading, budget: Budget, forOutlines = 0): DiffResult => {
  const draft = new PackDraft(artifact, heading, budget)
  const { beliefs, verdicts, isHeld } = agent
  const { purpose } = artifact
  const owners = ownersOf(agent)
  const minted = new Map<string, string>()
  const mint = (item: Item, attempt = 0): string => {
    const id = derive(`${agent.salt}\0${keyOf(item)}\0${attempt}`)
    if (beliefs.has(id) || (minted.get(id) ?? keyOf(item)) !== keyOf(item)) return mint(item, attempt + 1)
    minted.set(id, keyOf(item))
    return id
  }
  const idOf = (choice: Choice): string => choice.id ?? owners.get(keyOf(choice.item))?.id ?? mint(choice.item)
  // An id that this pack speaks of in another way cannot also be a token.
  const tokenOf = (choice: Choice): string => (draft.entries.has(idOf(choice)) ? mint(choice.item) : idOf(choice))
  const heldAs = (choice: Choice): Belief | undefined => {
    const belief = owners.get(keyOf(choice.item))
    return belief !== undefined && isHeld(belief) ? belief : undefined
  }
  const whole = (state: "NEW" | "PINNED", choice: Choice): PackEntry => {
    const [id, { item }] = [idOf(choice), choice]
    const shown = { state, ...pointer(id, item), ...previousOf(beliefs.get(id), item), text: item.text }
    return { now: choice, choice, shown }
  }

  if (agent.reset !== undefined) draft.put({ shown: { state: "INVALIDATE_PREVIOUS", id: "*", reason: agent.reset } })

  // All that is no longer true starts as an invalidation, and becomes a move or a change if that fits.
  const updates: Array<PackEntry> = []
  for (const belief of beliefs.values()) {
    const verdict = verdicts.get(belief.id)
    if (verdict === undefined || verdict.is === "same") continue
    draft.put(invalidation(belief, verdict, agent))
    if (verdict.is !== "gone" && isHeld(belief)) updates.push(update(belief, verdict, agent))
  }
  for (const pin of artifact.choices.filter(({ use }) => use === "pinned")) {
    const held = heldAs(pin)
    if (purpose !== "prompt" || held === undefined || draft.entries.has(held.id)) draft.put(whole("PINNED", pin))
  }
  if (draft.cost > budget.limit) return { draft, whole: false }
  const isInvalidated = ({ shown }: PackEntry): boolean => draft.entries.get(shown.id)?.now === undefined
  if (purpose !== "read") for (const entry of updates) if (entry.shown.moved && isInvalidated(entry)) draft.fit(entry)

  const { summaries = [] } = artifact
  const summarised = summaries.filter((summary) => draft.summarise(summary))
  if (purpose === "read" && artifact.choices.length + summarised.length === 0 && summaries.length > 0)
    return { draft, whole: false }

  const [toOffer, repeated] = [[] as Choice[], new Set<Choice>()]
  let answered = summarised.length > 0
  draft.reserved = forOutlines
  for (const choice of artifact.choices.filter(({ use }) => use !== "pinned")) {
    const held = choice.id === undefined && !agent.insists ? heldAs(choice) : undefined
    const lapsed = (owners.get(keyOf(choice.item))?.delivered ?? "no") !== "no"
    if (choice.excerpts !== undefined) {
      const shown = { ...pointer(tokenOf(choice), choice.item), ...(choice.listed && { listed: true }) }
      draft.fit({ now: choice, choice, shown: { state: "RESTORE_AVAILABLE", ...shown, excerpts: choice.excerpts } })
    } else if (held !== undefined && (choice.use === "chosen" || purpose === "search")) {
      const entry = { ...update(held, choice, agent), choice }
      if (purpose === "prompt" && !draft.entries.has(held.id)) continue
      if (draft.fit(entry)) answered = true
      else if (draft.entries.has(held.id)) toOffer.push(choice)
    } else if (held === undefined) {
      // A read goes on in order, so that what is left is one range.
      const blocked = purpose === "read" && toOffer.length > 0
      const due = choice.use === "chosen" && !blocked && (lapsed || agent.isNews(choice.item))
      if (choice.use === "chosen" && !blocked && !due) repeated.add(choice)
      if (due && draft.fit(whole("NEW", choice))) answered = true
      else toOffer.push(choice)
    }
  }

  const [next] = toOffer
  const sentText = [...draft.entries.values()].some(({ shown }) => (shown.text ?? shown.patch) !== undefined)
  if (purpose === "read" && next !== undefined && !sentText) {
    // Under an id of its own, or it would replace the part that was sent before.
    if (fitPart(draft, next, mint(next.item))) toOffer.shift()
    else if (!answered) return { draft, whole: false }
  }

  draft.reserved = 0
  const isOutlined = forOutlines > 0 && outlinesOf(toOffer).filter((outline) => draft.summarise(outline)).length > 0

  // A repeated task has no use for ever weaker offers, but a search goes on to the hits that were not named yet.
  const isFresh = (choice: Choice): boolean => !owners.get(keyOf(choice.item))?.offered
  const offers = (purpose === "search" ? toOffer.filter(isFresh) : toOffer)
    .slice(0, isOutlined ? 1 : MOST_OFFERS)
    .filter(isFresh)
  for (const choice of offers) {
    const { item, line } = choice
    const shown = {
      ...pointer(tokenOf(choice), item),
      ...(line !== undefined && { excerpts: [excerptAt(item, line)] }),
    }
    draft.fit({ now: choice, choice, repeated: repeated.has(choice), shown: { state: "RESTORE_AVAILABLE", ...shown } })
  }
  for (const entry of updates) if (isInvalidated(entry)) draft.fit(entry)
  return { draft, whole: true }
}

export interface DiffResult {
  readonly draft: PackDraft
  /** False when the budget cannot hold the heading and the pins. */
  readonly whole: boolean
}

/** An artifact minus what the agent holds, plus what it must stop trusting. */
export const diff = (artifact: Artifact, agent: AgentState, heading: Heading, budget: Budget): DiffResult => {
  const outcome = fill(artifact, agent, heading, budget)
  const invalidates = [...outcome.draft.entries.values()].some(({ shown, now }) => !now && shown.id !== "*")
  if (outcome.whole) {
    const rest =
      artifact.purpose === "read" && budget.limit >= OUTLINE.leastBudget ? outlinesOf(outcome.draft.missing) : []
    if (rest.length === 0) return outcome
    // Making room for the outline leaves more out, so it grows.
    const room = Math.min(budget.limit * OUTLINE.share, 1.2 * sum(budget.cost, rest.map(summaryBlock)) + 40)
    const outlined = fill(artifact, agent, heading, budget, room)
    return outlined.whole ? outlined : outcome
  }
  // Invalidations and pins go before all warnings but the first.
  if (heading.warnings.length > 1)
    return diff(artifact, agent, { ...heading, warnings: heading.warnings.slice(0, 1) }, budget)
  if (!invalidates) return outcome
  // A token that was restored by belongs to the ids that `*` ends.
  const choices = artifact.choices.map((choice) => ({ ...choice, id: undefined }))
  return fill({ ...artifact, choices }, holdingNothing(agent.salt, "too much has changed"), heading, budget)
}
