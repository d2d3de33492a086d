import * as Effect from "effect/Effect"
import { type Artifact, type Choice, compile, distinct, roomIn } from "../pack/Artifact.ts"
import { priceOf, sum } from "../pack/Budget.ts"
import { summaryBlock } from "../pack/Render.ts"
import { Risk, risksIn } from "../pack/Risk.ts"
import type { SoleraError } from "../SoleraError.ts"
import type { CompileRequest } from "../turn/Request.ts"
import type { TurnContext } from "../turn/Turn.ts"
import * as Warning from "../turn/Warning.ts"
import { inquire } from "../turn/Why.ts"
import { isInFile, keyOf } from "../worktree/Item.ts"
import { mainOf } from "../worktree/Parts.ts"
import { allocate, chosen } from "./Allocation.ts"
import { tellingLine } from "./Keywords.ts"
import { Memories } from "./Memories.ts"
import * as OpenFiles from "./OpenFiles.ts"
import { Ranker, type Ranking } from "./Ranker.ts"
import type { RuleFiles } from "./RuleFiles.ts"
import * as Rules from "./Rules.ts"
import { RANGE } from "./Target.ts"

/** The most of a prompt's budget that pins may take. */
const PROMPT_PINS_SHARE = 0.75
/** Rules are sent for naming this many of the best items. */
const LEADING_ITEMS = 3
/** Any task leads with this many of the places where the last run failed. */
const MOST_LEADS = 4

type Request = CompileRequest & { readonly task: string }

const risksOf = (request: Request): ReadonlyArray<Risk> => {
  const named = [
    ...risksIn([request.task, ...(request.files ?? []), ...(request.symbols ?? [])].join("\n")),
    ...(request.risks ?? []),
    { security_fix: "security", migration: "migration" }[String(request.taskType)],
  ]
  return Risk.literals.filter((risk) => named.includes(risk))
}

/**
 * The code for a task, with the rules, notes and manifest entries that go with it. For a user's prompt, which may be
 * mere talk, there is code only on a clear match, and no rule but the pins.
 */
export const forTask = Effect.fn("select.task")(function* (
  request: Request,
  purpose: "compile" | "prompt",
  { snapshot, budget, session }: TurnContext,
): Effect.fn.Return<Artifact, SoleraError, Memories | Ranker | RuleFiles> {
  const [ranker, memories, openFiles] = [yield* Ranker, yield* Memories, yield* OpenFiles.make(snapshot)]
  const { task, taskType, diff, why, symbols = [], environmentScope, featureFlags } = request
  const files = yield* Effect.forEach(request.files ?? [], (file) => snapshot.relative(file.replace(RANGE, "")))
  // A test may be given by its title, which is no path.
  const tests = yield* Effect.forEach(request.tests ?? [], (test) =>
    Effect.orElseSucceed(snapshot.relative(test), () => test),
  )
  const risks = risksOf(request)
  // Notes and runs are about the main repository, whichever others are served beside it.
  const memoryQuery = { snapshot: mainOf(snapshot), task, sessionId: session.id, environmentScope, featureFlags }
  const troubles: Array<string> = []
  const orWarn = <A>(effect: Effect.Effect<A, SoleraError>, otherwise: A): Effect.Effect<A> =>
    Effect.catch(effect, (error) => {
      troubles.push(`Notes and runs are left out. ${error.message}`)
      return Effect.succeed(otherwise)
    })

  const nothing: Ranking = { items: [], warnings: [] }
  // Nobody asked for a prompt's pack, so its budget is never more than a ceiling.
  const byWorth = !budget.isGiven || purpose === "prompt"
  const lastFailure = yield* Effect.cached(orWarn(memories.lastFailure(memoryQuery), undefined))
  const query = { task, files, symbols, tests, taskType, diff, lastFailure, tokenBudget: budget.limit, byWorth }
  const found =
    task === "" && diff === undefined
      ? nothing
      : yield* ranker.rank(snapshot, { ...query, onlyIfClear: purpose === "prompt" })
  const leads = purpose === "compile" && !found.answers ? ((yield* lastFailure)?.places.slice(0, MOST_LEADS) ?? []) : []
  // "Fix the bug" matches nothing by its words, but where a run failed it needs no map of the repository.
  const isAnswered = leads.length > 0 && found.items.every(({ score }) => score === 0)
  // Only to a session that holds nothing yet is a mere "continue" a question.
  const resumes = found.answers === "resume"
  const isNew = resumes && [...session.holdings.beliefs.values()].every(({ pinned }) => pinned)
  const ranking = (purpose === "compile" && !isAnswered) || found.clear || isNew ? found : nothing
  const { keywords = new Map(), answers, summaries = [] } = ranking
  const hasNoCode = answers === "talk" || answers === "resume" || answers === "map"
  const ranked = distinct([
    ...(yield* openFiles.candidates(leads, "the last run failed here")),
    ...(yield* openFiles.candidates(ranking.items, "matches the task")),
  ])

  // A first filling shows which files the work is in, and so which rules, notes and dependencies go with it.
  const code = ranked.filter(({ item }) => item.kind !== "rule")
  const likely = chosen(compile(code, budget, roomIn(budget, snapshot, { risks, warnings: [] })).choices)
  const likelyItems = likely.map(({ item }) => item)
  const paths = ["", ...files, ...likelyItems.map(({ path }) => path)]
  const agreed = { rules: [], warnings: [] }
  const conflicting =
    purpose === "compile" && !hasNoCode
      ? yield* orWarn(memories.conflicting(memoryQuery.snapshot, paths), agreed)
      : agreed
  const { rules, warnings: aboutPins } = yield* Rules.all(openFiles, risks)
  // A prompt has no task of its own to be risky, so what earlier tasks pinned stays pinned.
  const stillPinned = purpose === "prompt" ? [...session.holdings.beliefs.values()].filter(({ pinned }) => pinned) : []
  const { main, governing, ...arranged } = Rules.arrange(rules, ranked, {
    paths,
    pinned: stillPinned,
    conflicting: conflicting.rules,
    isSubject: (path) => files.includes(path) || task.includes(path),
    pinsOnly: purpose === "prompt" || hasNoCode,
  })

  // A hook cannot ask again with more room, and what went stale must still get through.
  const pinsPrice = arranged.pins.reduce((total, { item }) => total + priceOf(budget, item, "PINNED"), 0)
  const crowded = purpose === "prompt" && pinsPrice > budget.limit * PROMPT_PINS_SHARE
  const pins = crowded ? [] : arranged.pins

  const none = { items: [], warnings: [] }
  const remembered =
    (purpose === "compile" || ranking === found) && found !== nothing
      ? yield* orWarn(memories.relevant({ ...memoryQuery, resumes }, likelyItems), none)
      : none
  const notes = remembered.items.map((one) => ({ ...one, fileHash: "", reason: "bears on the task or its code" }))
  const imported = purpose === "compile" ? yield* ranker.dependencies(snapshot, likelyItems) : []
  const entries = imported.filter(({ name }) => !byWorth || task.includes(name.slice(name.lastIndexOf(".") + 1)))
  const manifests = yield* openFiles.candidates(entries, "the chosen code depends on it")

  const importers = hasNoCode ? [] : [...new Set([...files, ...ranked.map(({ item }) => item.path)])]
  const named =
    importers.length > 0 ? yield* snapshot.dependencies?.namedIn(query, importers) ?? Effect.succeed([]) : []
  const installed = yield* openFiles.candidates(named, "the task names it, and the code imports it")

  const disputed = new Set(conflicting.rules.map(keyOf))
  const relevant = new Set(
    byWorth ? Rules.bearingOn(governing, keywords, likelyItems.slice(0, LEADING_ITEMS)) : governing,
  )
  const isDue = (rule: Rules.Rule): boolean => relevant.has(rule) || disputed.has(keyOf(rule.item))

  const warnings = [
    ...troubles,
    ...aboutPins,
    ...(crowded ? ["The pinned rules do not fit here. get_context sends them."] : []),
    ...Warning.aboutFiles(snapshot, [task, ...files].join("\n"), likely),
    ...conflicting.warnings,
    ...remembered.warnings,
    ...ranking.warnings,
  ]
  const free =
    roomIn(budget, snapshot, { risks, warnings: Warning.within(budget, warnings) }) - (crowded ? 0 : pinsPrice)
  const room = free - Math.min(sum(budget.cost, summaries.map(summaryBlock)), free)
  const allocated = allocate(
    { source: main, notes, rules: governing.filter(isDue), manifests, installed },
    { budget, room, byWorth, resumes },
  )
  const choices = allocated.choices.map((one) =>
    isInFile(one.item) ? { ...one, line: one.line ?? tellingLine(one.item, keywords) } : one,
  )
  const unnamed = [
    ...allocated.unnamedRules,
    ...(likelyItems.length > 0 ? governing.filter((rule) => !isDue(rule)) : []),
  ]
  const ruleFiles = [...new Set(unnamed.map(({ item }) => item.path))].slice(0, 3).join(", ")

  const unreviewed = allocated.unsentSource.filter(({ signals, weak }) => signals?.changed && !weak).length
  const leftOut = [
    ...(unreviewed > 0 ? [`Changed items past the budget: ${unreviewed}. Ask again for some of the files.`] : []),
    ...(unnamed.length > 0 ? [`More rules for this code are in ${ruleFiles}.`] : []),
  ]

  return {
    purpose,
    choices: distinct([...pins.map((pin): Choice => ({ ...pin, use: "pinned" })), ...choices]),
    risks,
    warnings: [...warnings, ...leftOut],
    weighed: [...notes.map(({ item }) => item.hash), ...openFiles.hashes()],
    summaries,
    meant: answers && ranked.flatMap(({ item, weak }) => (weak ? [] : keyOf(item))),
    whyQuery: why === undefined ? undefined : yield* inquire(snapshot, why, { task, answers, ranked, rules }),
  }
})
