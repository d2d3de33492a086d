import * as Effect from "effect/Effect"
import { type Artifact, type Candidate, type Choice, compile, distinct, MOST_OFFERS, roomIn } from "../pack/Artifact.ts"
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
import { tellingLine } from "./Keywords.ts"
import { Memories } from "./Memories.ts"
import * as OpenFiles from "./OpenFiles.ts"
import { Ranker, type Ranking } from "./Ranker.ts"
import type { RuleFiles } from "./RuleFiles.ts"
import * as Rules from "./Rules.ts"
import { RANGE } from "./Target.ts"

// The most of the room that each kind may take from source.
const SHARES = { memories: 0.15, rules: 0.15, manifests: 0.03, promptPins: 0.75 }

/** Rules are sent for naming this many of the best items. */
const LEADING_ITEMS = 3
/** Of notes and rules. */
const MOST_EXTRA_OFFERS = 3
/** Any task leads with this many of the places where the last run failed. */
const MOST_LEADS = 4

/** The tokens of the notes that tell where the work stands. */
const RESUME_ROOM = 400

const chosen = (choices: ReadonlyArray<Choice>): ReadonlyArray<Choice> => choices.filter(({ use }) => use === "chosen")

const cut = (choices: ReadonlyArray<Choice>): ReadonlyArray<Choice> => choices.filter(({ use }) => use === "cut")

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
  const crowded = purpose === "prompt" && pinsPrice > budget.limit * SHARES.promptPins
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
  let room = roomIn(budget, snapshot, { risks, warnings: Warning.within(budget, warnings) }) - (crowded ? 0 : pinsPrice)
  room -= Math.min(sum(budget.cost, summaries.map(summaryBlock)), room)
  // The best source is paid for before all that merely goes with it.
  const spare = room - compile(main.slice(0, 1), budget, room).spent
  const take = (candidates: ReadonlyArray<Candidate>, most: number): ReadonlyArray<Choice> => {
    const { choices, spent } = compile(candidates, budget, most, candidates.length)
    room -= spent
    return choices
  }
  if (resumes && byWorth) room = Math.min(room, RESUME_ROOM)
  const shared = [
    ...take(notes, resumes ? room : spare * SHARES.memories),
    ...take(governing.filter(isDue), spare * SHARES.rules),
  ]
  const dependencies = chosen(take(manifests, spare * SHARES.manifests))
  const paidFor = new Set(dependencies.map(({ item }) => keyOf(item)))
  const source = take(
    main.filter(({ item }) => !paidFor.has(keyOf(item))),
    room,
  )
  // What the source leaves goes to the notes and rules that their shares could not hold.
  const waiting = cut(shared).filter(({ item }) => !byWorth || item.kind !== "rule")
  const late = new Set(chosen(take(waiting, room)).map(({ item }) => item))
  const extras = shared.map((choice): Choice => (late.has(choice.item) ? { ...choice, use: "chosen" } : choice))

  const pointers = installed.map((one): Choice => ({ ...one, weak: true, use: "cut" }))
  const offers = [...pointers, ...cut(extras).slice(0, resumes ? MOST_OFFERS - pointers.length : MOST_EXTRA_OFFERS)]
  const offered = new Set([...offers, ...cut(source).slice(0, MOST_OFFERS - offers.length)])
  // What the task names is offered before what merely matches it.
  const firstCut = source.findIndex(({ use }) => use === "cut")
  const choices = [
    ...source.toSpliced(firstCut < 0 ? source.length : firstCut, 0, ...pointers),
    ...extras,
    ...dependencies,
  ]
    .filter((one) => one.use === "chosen" || offered.has(one))
    .map((one) => (isInFile(one.item) ? { ...one, line: one.line ?? tellingLine(one.item, keywords) } : one))
  const unnamed = [
    ...cut(extras).filter((one) => one.item.kind === "rule" && !offered.has(one)),
    ...(likelyItems.length > 0 ? governing.filter((rule) => !isDue(rule)) : []),
  ]
  const ruleFiles = [...new Set(unnamed.map(({ item }) => item.path))].slice(0, 3).join(", ")

  const unreviewed = cut(source).filter(({ signals, weak }) => signals?.changed && !weak).length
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
