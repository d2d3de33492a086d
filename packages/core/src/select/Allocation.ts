// How a task's pack shares its room among source, notes, rules and manifest entries, and what it offers of the rest.
import { type Candidate, type Choice, compile, MOST_OFFERS } from "../pack/Artifact.ts"
import type { Budget } from "../pack/Budget.ts"
import { keyOf } from "../worktree/Item.ts"

/** The most of the room that each kind may take from source. */
const SHARES = { notes: 0.15, rules: 0.15, manifests: 0.03 }
/** Of notes and rules. */
const MOST_EXTRA_OFFERS = 3
/** The tokens of the notes that tell where the work stands. */
const RESUME_ROOM = 400

/** Each kind best first. */
interface Candidates extends Readonly<Record<keyof typeof SHARES, ReadonlyArray<Candidate>>> {
  readonly source: ReadonlyArray<Candidate>
  /** Declarations of installed packages, which are only ever offered. */
  readonly installed: ReadonlyArray<Candidate>
}

interface Terms {
  readonly budget: Budget
  readonly room: number
  /** The budget is a ceiling, and need not be filled. */
  readonly byWorth: boolean
  /** The notes are the answer. */
  readonly resumes: boolean
}

export interface Allocation {
  /** Those that are sent or offered. */
  readonly choices: ReadonlyArray<Choice>
  /** Offered or not. */
  readonly unsentSource: ReadonlyArray<Choice>
  /** Neither sent nor offered. */
  readonly unnamedRules: ReadonlyArray<Choice>
}

export const chosen = (choices: ReadonlyArray<Choice>): ReadonlyArray<Choice> =>
  choices.filter(({ use }) => use === "chosen")

const cut = (choices: ReadonlyArray<Choice>): ReadonlyArray<Choice> => choices.filter(({ use }) => use === "cut")

export function allocate(candidates: Candidates, { budget, room, byWorth, resumes }: Terms): Allocation {
  // The best source is paid for before all that merely goes with it.
  const spare = room - compile(candidates.source.slice(0, 1), budget, room).spent
  let left = resumes && byWorth ? Math.min(room, RESUME_ROOM) : room
  const take = (some: ReadonlyArray<Candidate>, most: number): ReadonlyArray<Choice> => {
    const { choices, spent } = compile(some, budget, most, some.length)
    left -= spent
    return choices
  }
  const shared = [
    ...take(candidates.notes, resumes ? left : spare * SHARES.notes),
    ...take(candidates.rules, spare * SHARES.rules),
  ]
  const manifests = chosen(take(candidates.manifests, spare * SHARES.manifests))
  const paidFor = new Set(manifests.map(({ item }) => keyOf(item)))
  const source = take(
    candidates.source.filter(({ item }) => !paidFor.has(keyOf(item))),
    left,
  )
  // What the source leaves goes to the notes and rules that their shares could not hold.
  const waiting = cut(shared).filter(({ item }) => !byWorth || item.kind !== "rule")
  const late = new Set(chosen(take(waiting, left)).map(({ item }) => item))
  const extras = shared.map((choice): Choice => (late.has(choice.item) ? { ...choice, use: "chosen" } : choice))

  const pointers = candidates.installed.map((one): Choice => ({ ...one, weak: true, use: "cut" }))
  const offers = [...pointers, ...cut(extras).slice(0, resumes ? MOST_OFFERS - pointers.length : MOST_EXTRA_OFFERS)]
  const offered = new Set([...offers, ...cut(source).slice(0, MOST_OFFERS - offers.length)])
  // What the task names is offered before what merely matches it.
  const firstCut = source.findIndex(({ use }) => use === "cut")
  const inOrder = [
    ...source.toSpliced(firstCut < 0 ? source.length : firstCut, 0, ...pointers),
    ...extras,
    ...manifests,
  ]
  return {
    choices: inOrder.filter((one) => one.use === "chosen" || offered.has(one)),
    unsentSource: cut(source),
    unnamedRules: cut(extras).filter((one) => one.item.kind === "rule" && !offered.has(one)),
  }
}
