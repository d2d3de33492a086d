/** One number for each of a list of files or spans. */
export type Scores = Float64Array

/** Stands for all zeros, and spares a pass over every file or span. */
export const NO_SCORES: Scores = new Float64Array()

export function add(scores: Scores, at: number, amount: number): void {
  scores[at] = (scores[at] ?? 0) + amount
}

export function scoresOf<A>(list: ReadonlyArray<A>, score: (one: A, at: number) => number): Scores {
  const scores = new Float64Array(list.length)
  for (let at = 0; at < list.length; at++) {
    const one = list[at]
    if (one !== undefined) scores[at] = score(one, at)
  }
  return scores
}

export function largest(scores: Scores): number {
  let best = 0
  for (let at = 0; at < scores.length; at++) best = Math.max(best, scores[at] ?? 0)
  return best
}

/** The best few of many, best first and in their own order among equals. `accepts` is asked only about contenders. */
export function bestOf<A>(many: Iterable<A>, most: number, scoreOf: (one: A) => number, accepts?: (one: A) => boolean) {
  const best: Array<{ readonly one: A; readonly score: number }> = []
  for (const one of many) {
    const score = scoreOf(one)
    if (score <= (best[most - 1]?.score ?? -Infinity) || accepts?.(one) === false) continue
    best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { one, score })
    if (best.length > most) best.pop()
  }
  return best
}

/** Scales scores so that the best is 1. */
export function relative(scores: Scores): Scores {
  const best = largest(scores) || 1
  const scaled = new Float64Array(scores.length)
  for (let at = 0; at < scores.length; at++) scaled[at] = (scores[at] ?? 0) / best
  return scaled
}

export function times(scores: Scores, factors: Scores): Scores {
  const products = new Float64Array(scores.length)
  for (let at = 0; at < scores.length; at++) products[at] = (scores[at] ?? 0) * (factors[at] ?? 0)
  return products
}

/** Turns scores into chances that sum to 1. */
export function chancesOf(scores: Scores): Scores {
  const best = scores.reduce((most, score) => Math.max(most, score), -Infinity)
  const odds = scores.map((score) => Math.exp(score - best))
  const sum = odds.reduce((a, b) => a + b, 0)
  return odds.map((odd) => odd / sum)
}

/** BM25's worth of a word that `found` of `total` places have. */
export const inverseFrequency = (found: number, total: number): number =>
  Math.log(1 + (total - found + 0.5) / (found + 0.5))

/** What each signal added to one score. */
export type Parts = ReadonlyArray<readonly [signal: string, amount: number]>

/** The values of some signals, each for the same list of files or spans. */
export type Columns = ReadonlyMap<string, Scores>

/** Leaves out the signals that have no weight. */
export const measure = <Input>(
  signals: Readonly<Record<string, (input: Input) => Scores>>,
  weights: Readonly<Record<string, number>>,
  input: Input,
): Columns =>
  new Map(Object.entries(signals).flatMap(([name, signal]) => (weights[name] ? [[name, signal(input)]] : [])))

function addAll(total: Scores, values: Scores, weight: number): void {
  for (let at = 0; at < values.length; at++) total[at] = (total[at] ?? 0) + weight * (values[at] ?? 0)
}

export function weightedSum(columns: Columns, weights: Readonly<Record<string, number>>, count: number): Scores {
  const total = new Float64Array(count)
  for (const [name, values] of columns) addAll(total, values, weights[name] ?? 0)
  return total
}

export const partsOf = (columns: Columns, weights: Readonly<Record<string, number>>, at: number): Parts =>
  Array.from(columns, ([name, values]) => [name, (weights[name] ?? 0) * (values[at] ?? 0)])

/** The share of each signal among those that spoke for something. Parts of one name are added up. */
export function sharesOf(parts: Parts): Record<string, number> {
  const helpful = parts.filter(([, amount]) => amount > 0)
  const sum = helpful.reduce((all, [, amount]) => all + amount, 0)
  const shares: Record<string, number> = {}
  for (const [name, amount] of helpful) shares[name] = (shares[name] ?? 0) + amount / sum
  return shares
}
