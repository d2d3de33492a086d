// Fits weights to examples, and judges them on repositories that had no part in the fit.
import { not } from "effect/Predicate"
import { FILE_SIGNALS } from "../src/ranking/file-signals.ts"
import { ITEM_SIGNALS } from "../src/ranking/item-signals.ts"
import { MEANING_FILE_SIGNALS, MEANING_ITEM_SIGNALS } from "../src/ranking/meaning-signals.ts"
import { SHORTLIST_SIGNALS } from "../src/ranking/shortlist-signals.ts"
import { BY_JUDGEMENT, type Weights } from "../src/ranking/weights.ts"
import type { Example } from "./choices.ts"
import { type Choice, chancesIn, type Fitted, regress } from "./regression.ts"

const FOLDS = 4
const BANDS = [0.01, 0.03, 0.1, 0.2, 0.4, 0.6]
const GIVEN = {
  retrieve: BY_JUDGEMENT.file,
  rerank: { ...BY_JUDGEMENT.file, ...BY_JUDGEMENT.shortlist },
  item: BY_JUDGEMENT.item,
}

const found = ({ shares }: Choice): number => shares.reduce((a, b) => a + b, 0)

const mean = <A>(list: ReadonlyArray<A>, figure: (one: A) => number | boolean): number =>
  Number((list.reduce((sum, one) => sum + Number(figure(one)), 0) / list.length).toFixed(3))

const withMeaning = (name: string): boolean => name in MEANING_FILE_SIGNALS || name in MEANING_ITEM_SIGNALS

function fitStage(choices: ReadonlyArray<Choice>, signals: object, given: Fitted, isFitted = not(withMeaning)): Fitted {
  const names = Object.keys(signals).filter((name) => isFitted(name) && !(name in given))
  return regress(choices.filter(found), names, given)
}

const RERANK_SIGNALS = { ...FILE_SIGNALS, ...SHORTLIST_SIGNALS }

const choicesIn = (examples: ReadonlyArray<Example>) => ({
  retrieve: examples.map((it) => it.retrieve),
  rerank: examples.map((it) => it.rerank),
  item: examples.flatMap((it) => it.files.map((file) => file.items)),
})

/** The weights of all signals but those of meaning. */
export function fit(examples: ReadonlyArray<Example>) {
  const { retrieve, rerank, item } = choicesIn(examples)
  return {
    retrieve: fitStage(retrieve, FILE_SIGNALS, GIVEN.retrieve),
    rerank: fitStage(rerank, RERANK_SIGNALS, GIVEN.rerank),
    item: fitStage(item, ITEM_SIGNALS, GIVEN.item),
    recall: mean(rerank, found),
  }
}

export const withJudgement = ({ rerank, item, recall }: ReturnType<typeof fit>): Judged => ({
  rerank: { ...rerank, ...GIVEN.rerank },
  item,
  recall,
})

const withoutMeaning = (weights: Readonly<Fitted>): Fitted =>
  Object.fromEntries(Object.entries(weights).filter(([name]) => !withMeaning(name)))

/** The weights of meaning. The others stay as they are, so that a ranking with no vectors does too. */
export function fitMeaning(examples: ReadonlyArray<Example>, others: Weights) {
  const { retrieve, rerank, item } = choicesIn(examples)
  return {
    retrieve: fitStage(retrieve, FILE_SIGNALS, withoutMeaning(others.retrieve), withMeaning),
    rerank: fitStage(rerank, FILE_SIGNALS, withoutMeaning(others.rerank), withMeaning),
    item: fitStage(item, ITEM_SIGNALS, withoutMeaning(others.item), withMeaning),
  }
}

export const besideWords = (others: Weights, meaning?: ReturnType<typeof fitMeaning>): Judged => ({
  rerank: { ...withoutMeaning(others.rerank), ...meaning?.rerank },
  item: { ...withoutMeaning(others.item), ...meaning?.item },
  recall: others.recall,
})

interface Judged {
  readonly rerank: Fitted
  readonly item: Fitted
  readonly recall: number
}

const gainOf = (ranks: ReadonlyArray<number>): number => ranks.reduce((sum, rank) => sum + 1 / Math.log2(rank + 2), 0)

function outcomeOf({ one, rerank, files }: Example, weights: Judged) {
  const chances = chancesIn(rerank, weights.rerank)
  const ranked = files.map((file, at) => ({ ...file, chance: weights.recall * (chances[at] ?? 0) }))
  const paths = ranked.sort((a, b) => b.chance - a.chance).map(({ path }) => path)
  const items = ranked.flatMap(({ items, chance }) =>
    Array.from(chancesIn(items, weights.item), (within, at) => ({
      chance: chance * within,
      share: items.shares[at] ?? 0,
    })),
  )
  return {
    repo: one.repo,
    first: one.files.includes(paths[0] ?? ""),
    top5: one.files.every((path) => paths.slice(0, 5).includes(path)),
    ndcg10:
      gainOf(paths.slice(0, 10).flatMap((path, rank) => (one.files.includes(path) ? rank : []))) /
      gainOf([...one.files.keys()].slice(0, 10)),
    items: items.filter(({ chance }) => chance >= Math.min(...BANDS)),
  }
}

/** Two tables: how often each repository's files were found, and how often items of each chance held the change. */
export function crossValidate(examples: ReadonlyArray<Example>, fitTo: (some: ReadonlyArray<Example>) => Judged) {
  const repos = [...new Set(examples.map(({ one }) => one.repo))].sort()
  const folds = Map.groupBy(examples, ({ one }) => repos.indexOf(one.repo) % FOLDS)
  const outcomes = [...folds.values()].flatMap((leftOut) => {
    const weights = fitTo([...folds.values()].filter((fold) => fold !== leftOut).flat())
    return leftOut.map((example) => outcomeOf(example, weights))
  })
  const byRepo = [...Map.groupBy(outcomes, ({ repo }) => repo), ["all", outcomes] as const]
  const items = outcomes.flatMap((it) => it.items).sort((a, b) => a.chance - b.chance)
  return [
    byRepo.map(([repo, list]) => ({
      repo,
      cases: list.length,
      first: mean(list, (it) => it.first),
      top5: mean(list, (it) => it.top5),
      ndcg10: mean(list, (it) => it.ndcg10),
    })),
    Array.from(
      Map.groupBy(items, ({ chance }) => BANDS.findLast((least) => chance >= least)),
      ([from, list]) => ({
        from,
        items: list.length,
        chance: mean(list, (it) => it.chance),
        observed: mean(list, (it) => it.share),
      }),
    ),
  ]
}
