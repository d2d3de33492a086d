import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { type Candidate, distinct } from "../pack/Artifact.ts"
import { ClientProfile } from "../pack/ClientProfile.ts"
import { type Risk, risksIn } from "../pack/Risk.ts"
import type { SoleraError } from "../SoleraError.ts"
import { pathsWhere } from "../worktree/Derived.ts"
import { type Item, type ItemRef, keyOf } from "../worktree/Item.ts"
import { partsOf } from "../worktree/Parts.ts"
import { type Keywords, keywordFinder } from "./Keywords.ts"
import type { OpenFiles } from "./OpenFiles.ts"
import { RuleFiles } from "./RuleFiles.ts"
import * as Target from "./Target.ts"

export interface Rule extends Candidate {
  readonly pinned: boolean
  /** Whether it governs work on any of these paths. */
  readonly governs: (paths: ReadonlyArray<string>) => boolean
  /** The client has it in its context already. */
  readonly loaded: boolean
}

const PIN = /^[ \t]*<!--\s*solera:pin\s*-->[ \t]*$/im
const FRONT_MATTER = /^---\n[\s\S]*?\n---[ \t]*(?:\n|$)/

const saysSomething = (text: string): boolean =>
  /\S/.test(
    text
      .replace(FRONT_MATTER, "")
      .replace(PIN, "")
      .replace(/^#{1,6} .*$/gm, ""),
  )

/** Every rule of the tree, those of the deepest folder first, and the pins that `solera.json` lists. */
export const all = Effect.fnUntraced(function* (
  openFiles: OpenFiles,
  risks: ReadonlyArray<Risk>,
): Effect.fn.Return<{ rules: ReadonlyArray<Rule>; warnings: ReadonlyArray<string> }, SoleraError, RuleFiles> {
  const { snapshot } = openFiles
  const [{ isRuleFile, scope }, reader] = [yield* RuleFiles, yield* ClientProfile]
  const rules: Array<Rule> = []
  const warnings: Array<string> = []

  for (const { prefix, snapshot: part } of partsOf(snapshot)) {
    const governs: Rule["governs"] = (paths) => prefix === "" || paths.some((path) => `${path}/`.startsWith(prefix))
    for (const pin of part.settings.pins) {
      const listed = yield* Effect.result(Target.resolve(openFiles, prefix + pin, `pinned in ${prefix}solera.json`))
      if (Result.isFailure(listed)) warnings.push(`A pin in ${prefix}solera.json is missing: ${listed.failure.message}`)
      for (const rule of Result.getOrElse(listed, () => [])) {
        rules.push({ ...rule, item: { ...rule.item, kind: "rule" }, pinned: true, governs, loaded: false })
      }
    }
  }

  const depth = (path: string): number => path.split("/").length
  const paths = snapshot.derive(pathsWhere("rule files", isRuleFile)).toSorted((a, b) => depth(b) - depth(a))
  const files = (yield* Effect.forEach(paths, openFiles.open)).flatMap((file) => file ?? [])
  const texts = new Map(files.map(({ path, items }) => [path, items.map(({ text }) => text).join("\n")]))
  for (const file of files) {
    const { path } = file
    const text = texts.get(path) ?? ""
    const inScope = scope(path, text)
    const loaded = reader.loadsRule(
      path,
      text,
      (other) => snapshot.files.has(other),
      (other) => texts.get(other),
      snapshot.root,
    )
    // A marker pins the first words after it, in whichever item they stand.
    let pending: boolean = false
    for (const item of file.items) {
      const parts = item.text.split(PIN)
      const marked: boolean = parts.some((part, at) => (at > 0 || pending) && saysSomething(part))
      pending = (pending || parts.length > 1) && !saysSomething(parts.at(-1) ?? "")
      if (!saysSomething(item.text)) continue
      const relevant =
        risks.length === 0 ? [] : risksIn(`${item.symbol ?? ""} ${item.text}`).filter((risk) => risks.includes(risk))
      const reason = marked
        ? "marked as a pin"
        : relevant.length > 0
          ? `bears on ${relevant.join(", ")}`
          : "a rule in scope"
      const pinned = marked || relevant.length > 0
      rules.push({ item, fileHash: file.hash, reason, pinned, loaded, governs: (paths) => paths.some(inScope) })
    }
  }
  return { rules, warnings }
})

export interface RuleQuery {
  /** The files that it is in. */
  readonly paths: ReadonlyArray<string>
  /** Rules to pin besides those that pin themselves. */
  readonly pinned: ReadonlyArray<ItemRef>
  /** Rules in conflict, which go first and even where the client has them. */
  readonly conflicting: ReadonlyArray<ItemRef>
  /** Whether the task is about this rule file, which is then ranked like code. */
  readonly isSubject: (path: string) => boolean
  readonly pinsOnly: boolean
}

/** A rule that has this much of a task's words speaks of it. */
const BEARING = { words: 2, share: 0.3 }
/** In characters. Rules written for one part of the tree bear on all work there, while they are this short. */
const MOST_LOCAL = 600

/** Those that speak of the task, name the code that it is about, or were written for that part of the tree. */
export const bearingOn = (
  rules: ReadonlyArray<Rule>,
  keywords: Keywords,
  code: ReadonlyArray<Item>,
): ReadonlyArray<Rule> => {
  const names = code.flatMap(({ path, symbol = "" }) => [
    path.slice(path.lastIndexOf("/") + 1).replace(/^(?:index|__init__|mod|main)\..*/, path),
    ...symbol.split(".").filter((name) => /^\w+[a-z][A-Z_]\w+$/.test(name)),
  ])
  const keywordsIn = keywordFinder(keywords)
  let localRoom = MOST_LOCAL
  return rules.filter(({ item, governs }) => {
    const { count, share } = keywordsIn(item.text)
    const speaks = count >= Math.min(BEARING.words, keywords.size) && share >= BEARING.share
    if (speaks || names.some((name) => item.text.includes(name))) return true
    const isLocal = !governs([""]) && governs(code.map(({ path }) => path)) && item.text.length <= localRoom
    if (isLocal) localRoom -= item.text.length
    return isLocal
  })
}

/** Sorts rules into pins and others that govern the work, and takes both out of the ranking. Copies count once. */
export const arrange = (
  rules: ReadonlyArray<Rule>,
  ranked: ReadonlyArray<Candidate>,
  work: RuleQuery,
): Record<"pins" | "main", ReadonlyArray<Candidate>> & { readonly governing: ReadonlyArray<Rule> } => {
  const [pinned, conflicting] = [new Set(work.pinned.map(keyOf)), new Set(work.conflicting.map(keyOf))]
  const pins = distinct(
    rules.filter((rule) => (rule.pinned && rule.governs(work.paths)) || pinned.has(keyOf(rule.item))),
    ({ hash }) => hash,
  )
  const sent = new Set(pins.map(({ item }) => item.hash))
  const due = rules.filter(
    ({ item, loaded }) => !work.pinsOnly && !sent.has(item.hash) && (!loaded || conflicting.has(keyOf(item))),
  )
  const subjects = new Set(due.flatMap(({ item }) => (work.isSubject(item.path) ? keyOf(item) : [])))
  const main = ranked.filter(({ item }) => (item.kind === "rule" ? subjects.has(keyOf(item)) : !sent.has(item.hash)))

  const ranks = new Map(ranked.map(({ item }, rank) => [keyOf(item), rank]))
  const rankOf = ({ item }: Rule): number =>
    conflicting.has(keyOf(item)) ? -1 : (ranks.get(keyOf(item)) ?? ranks.size)
  const inMain = new Set(main.map(({ item }) => keyOf(item)))
  const governing = due.filter((rule) => rule.governs(work.paths) && !inMain.has(keyOf(rule.item)))
  return { pins, main, governing: distinct(governing, ({ hash }) => hash).toSorted((a, b) => rankOf(a) - rankOf(b)) }
}
