// 95% intervals. The unit is a task, since runs of one task are alike.
import { mean, sum } from "../figures.ts"

export interface Estimate {
  readonly mean: number
  /** Null where there are too few tasks to tell. */
  readonly interval: readonly [low: number, high: number] | null
}

const Z = 1.96
/** Student's t at 97.5%, from one degree of freedom. Past these, the formula is within 0.01 of it. */
const T = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306]
const quantile = (degrees: number): number => T[degrees - 1] ?? Z + 2.372 / degrees + 2.823 / degrees ** 2

export function ofMean(values: ReadonlyArray<number>): Estimate {
  const [middle, count] = [mean(values), values.length]
  const variance = sum(values.map((value) => (value - middle) ** 2)) / (count - 1)
  const margin = quantile(count - 1) * Math.sqrt(variance / count)
  return { mean: middle, interval: count < 2 ? null : [middle - margin, middle + margin] }
}

/** For what cannot be negative. */
export function ofAmount(values: ReadonlyArray<number>): Estimate {
  const { mean: middle, interval } = ofMean(values)
  return { mean: middle, interval: interval && [Math.max(0, interval[0]), interval[1]] }
}

/** Wilson's, which stays wide where every task came out the same. */
export function ofShare(shares: ReadonlyArray<number>): Estimate & { readonly interval: readonly [number, number] } {
  const [share, count] = [mean(shares), shares.length]
  const weight = Z ** 2 / count
  const margin = Z * Math.sqrt((share * (1 - share) + weight / 4) / count)
  const bound = (sign: number): number => Math.min(1, Math.max(0, (share + weight / 2 + sign * margin) / (1 + weight)))
  return { mean: share, interval: [bound(-1), bound(1)] }
}

/** Newcombe's, from the two of Wilson. It ignores that the tasks are paired, and so errs wide. */
export function ofShareDifference(before: ReadonlyArray<number>, after: ReadonlyArray<number>): Estimate {
  const [a, b] = [ofShare(after), ofShare(before)]
  const difference = a.mean - b.mean
  return {
    mean: difference,
    interval: [
      difference - Math.hypot(a.mean - a.interval[0], b.interval[1] - b.mean),
      difference + Math.hypot(a.interval[1] - a.mean, b.mean - b.interval[0]),
    ],
  }
}
