import * as Effect from "effect/Effect"
import type { PackEntry } from "../diff/PackDraft.ts"
import { oneLine } from "../Printable.ts"
import type { Candidate, WhyQuery } from "../pack/Artifact.ts"
import { priceOf } from "../pack/Budget.ts"
import { SoleraError } from "../SoleraError.ts"
import { Ranker, type Ranking } from "../select/Ranker.ts"
import { isFolder } from "../select/Target.ts"
import { keyOf } from "../worktree/Item.ts"
import type { Snapshot } from "../worktree/Worktrees.ts"
import { type Delivery, type Reply, whyOffered } from "./Delivery.ts"

export const inquire = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  asked: string,
  work: {
    readonly task: string
    readonly answers: Ranking["answers"]
    readonly ranked: ReadonlyArray<Candidate>
    readonly rules: ReadonlyArray<Candidate>
  },
): Effect.fn.Return<WhyQuery, SoleraError, Ranker> {
  const path = yield* snapshot.relative(asked)
  if (isFolder(snapshot, path))
    return yield* new SoleraError({ code: "usage", message: `${asked} is a folder.`, hint: "Ask why about one file." })
  return {
    path,
    absence: snapshot.files.has(path) ? undefined : (yield* snapshot.whyAbsent(path)).reason,
    answers: work.answers,
    ranked: [...new Set(work.ranked.map(({ item }) => item.path))],
    best: work.ranked.find(({ item }) => item.path === path),
    shared: yield* (yield* Ranker).sharedWords(snapshot, work.task, path),
    isRuleFile: work.rules.some(({ item }) => item.path === path),
    isEmpty: (yield* snapshot.text(path)) === "",
  }
})

const UNRANKED = {
  review:
    "The request is a review. The diff does not change this file, and it is not among the nearest users or tests of what changed.",
  map: "The request asks how the code is laid out, so it gets a map and no text.",
  failure: "The request is about the failed run, which does not lead to this file.",
  resume: "The request asks where the work stands, so it gets notes and a summary, and no code.",
  talk: "The request points to no code, so no file was ranked.",
}

const some = (list: ReadonlyArray<string>): string => `${list.slice(0, 8).join(", ")}${list.length > 8 ? ", …" : ""}`
const linesOf = (entries: ReadonlyArray<PackEntry>): string =>
  some(
    entries
      .flatMap(({ shown }) => (shown.lines ? [shown.lines] : []))
      .sort((a, b) => a[0] - b[0])
      .map((lines) => lines.join("-")),
  )

/** Its place among the files, and the words that it has. */
function ranking({ path, ranked, best, shared, answers, isRuleFile, isEmpty }: WhyQuery): ReadonlyArray<string> {
  const words =
    shared.length > 0 ? `It shares these words with the task: ${some(shared)}.` : "It shares no word with the task."
  if (best === undefined) {
    if (isEmpty) return ["It is empty."]
    if (answers !== undefined) return [UNRANKED[answers]]
    const better =
      ranked.length > 0
        ? `It ranks below the ${ranked.length} best files, which begin with ${ranked[0]}.`
        : "No file matches well enough to be ranked."
    const rules = "It is a rule file, whose sections come where they govern the chosen code and bear on the task."
    return [words, ...(isRuleFile ? [rules] : shared.length > 0 ? [better] : [])]
  }
  if (answers !== undefined) return []
  const percent = (best.score ?? 0) * 100
  const chance = best.score
    ? `, and the chance that its best item is needed is ${percent < 1 ? "under 1" : Math.round(percent)}%`
    : ""
  return [`It is number ${ranked.indexOf(path) + 1} of the ${ranked.length} files ranked${chance}.`, words]
}

/** What became of it in the pack. */
function outcome(whyQuery: WhyQuery, { entries, artifact, budget, session, pack }: Delivery): ReadonlyArray<string> {
  const { path, best } = whyQuery
  const own = entries.filter(({ now }) => now?.item.path === path)
  const inState = (...states: ReadonlyArray<string>) => own.filter(({ shown }) => states.includes(shown.state))
  const [sent, held, offered] = [
    inState("NEW", "CHANGED", "PINNED"),
    inState("OMIT_UNCHANGED"),
    inState("RESTORE_AVAILABLE"),
  ]
  const reasonOf = ([first]: ReadonlyArray<PackEntry>): string =>
    first?.choice?.reason ?? "it changed since it was last sent"
  if (sent.length > 0) return [`${path} is sent (lines ${linesOf(sent)}): ${reasonOf(sent)}.`]
  if (held.length > 0) return [`${path} is not sent again: lines ${linesOf(held)} are held, and unchanged.`]

  const choice =
    offered[0]?.choice ??
    artifact.choices.find(({ item }) => item.path === path) ??
    (best && { ...best, use: "cut" as const })
  if (choice === undefined) return [`${path} is not sent.`]
  const wasOffered = [...session.holdings.beliefs.values()].some((it) => it.offered && keyOf(it) === keyOf(choice.item))
  const price = Math.round(priceOf(budget, choice.item))
  const isForRoom = !choice.weak && !offered[0]?.repeated && choice.item.kind === "source"
  if (offered.length === 0 && !choice.weak && (choice.item.kind === "rule" || (choice.use === "chosen" && wasOffered)))
    return [
      `${path} is not sent.`,
      wasOffered
        ? "It was offered earlier in this session."
        : "Rules come only where they govern the chosen code, within their share of the budget.",
    ]
  return [
    offered.length > 0
      ? `${path} is offered (lines ${linesOf(offered)}), but its text is not sent.`
      : `${path} is not sent.`,
    isForRoom
      ? `Its best item has about ${price} tokens, and better items left less than that of the budget of ${budget.limit}. The pack has ${pack.tokens}.`
      : `Its best item has about ${price} tokens (${choice.reason}). It is held back: ${whyOffered(choice, offered[0]?.repeated)}.`,
    ...(offered.length > 0
      ? []
      : [wasOffered ? "It was offered earlier in this session." : "The list of offers was full, or had no room."]),
  ]
}

/** Says in plain words why a file is in a pack, or is not. */
export function account(
  whyQuery: WhyQuery,
  delivery: Delivery,
  mask: (text: string) => string,
): NonNullable<Reply["why"]> {
  const { path, absence } = whyQuery
  const sent = delivery.pack.items.some((item) => item.path === path && (item.text ?? item.patch) !== undefined)
  const isSettled = whyQuery.best === undefined && delivery.entries.some(({ now }) => now?.item.path === path)
  const sentences = absence
    ? [`${path} is not sent, since it ${absence}.`]
    : [...outcome(whyQuery, delivery), ...(isSettled ? [] : ranking(whyQuery))]
  return { path, sent, reason: sentences.map((sentence) => oneLine(mask(sentence))).join("\n") }
}
