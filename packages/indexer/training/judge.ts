// Fits weights to examples, and judges them on repositories that had no part in the fit.
import { FILE_SIGNALS } from "../src/ranking/file-signals.ts"
import { ITEM_SIGNALS } from "../src/ranking/item-signals.ts"
import { SHORTLIST_SIGNALS } from "../src/ranking/shortlist-signals.ts"
import { BY_JUDGEMENT } from "../src/ranking/weights.ts"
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

function fitStage(choices: ReadonlyArray<Choice>, signals: object, given: Fitted): Fitted {
  const names = Object.keys(signals).filter((name) => !(name in given))
  return regress(choices.filter(found), names, given)
}

const fitRanking = (examples: ReadonlyArray<Example>) => ({
  rerank: fitStage(
    examples.map((it) => it.rerank),
    { ...FILE_SIGNALS, ...SHORTLIST_SIGNALS },
    GIVEN.rerank,
  ),
  item: fitStage(
    examples.flatMap((it) => it.files.map((file) => file.items)),
    ITEM_SIGNALS,
    GIVEN.item,
  ),
  recall: mean(examples, (it) => found(it.rerank)),
})

export const fit = (examples: ReadonlyArray<Example>) => ({
  retrieve: fitStage(
    examples.map((it) => it.retrieve),
    FILE_SIGNALS,
    GIVEN.retrieve,
  ),
  ...fitRanking(examples),
})

function outcomeOf({ one, rerank, files }: Example, weights: ReturnType<typeof fitRanking>) {
  const chances = chancesIn(rerank, { ...weights.rerank, ...GIVEN.rerank })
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
    items: items.filter(({ chance }) => chance >= Math.min(...BANDS)),
  }
}

/** Two tables: how often each repository's files were found, and how often items of each chance held the change. */
export function crossValidate(examples: ReadonlyArray<Example>) {
  const repos = [...new Set(examples.map(({ one }) => one.repo))].sort()
  const folds = Map.groupBy(examples, ({ one }) => repos.indexOf(one.repo) % FOLDS)
  const outcomes = [...folds.values()].flatMap((leftOut) => {
    const weights = fitRanking([...folds.values()].filter((fold) => fold !== leftOut).flat())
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
