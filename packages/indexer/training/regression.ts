// Softmax regression by Newton's method, which needs no seed or learning rate: the same cases give the same weights.
import { Matrix, solve } from "ml-matrix"
import { add, type Columns, chancesOf, type Scores, weightedSum } from "../src/ranking/scores.ts"

/** Some files, or the items of one file. */
export interface Choice {
  readonly columns: Columns
  /** The share of the change that lies in each. They sum to less than 1 where some of it lies elsewhere. */
  readonly shares: Scores
}

export type Fitted = Record<string, number>

const STEPS = 10
/** Pulls each weight towards 0, about as one case would. It matters only for signals that few cases have. */
const RIDGE = 1

const dot = (a: Scores, b: Scores): number => a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0)

export const chancesIn = ({ columns, shares }: Choice, weights: Readonly<Fitted>): Scores =>
  chancesOf(weightedSum(columns, weights, shares.length))

/** The gradient and the Hessian of the negative log-likelihood. */
function derivatives(choices: ReadonlyArray<Choice>, names: ReadonlyArray<string>, weights: Readonly<Fitted>) {
  const gradient = Float64Array.from(names, (name) => RIDGE * (weights[name] ?? 0))
  const hessian = Matrix.eye(names.length).mul(RIDGE)
  for (const choice of choices) {
    const found = choice.shares.reduce((a, b) => a + b, 0)
    const chances = chancesIn(choice, weights)
    const centred = names.map((name) => {
      const values = choice.columns.get(name)
      const mean = values ? dot(values, chances) : 0
      return chances.map((_, at) => (values?.[at] ?? 0) - mean)
    })
    centred.forEach((values, row) => {
      add(gradient, row, -dot(values, choice.shares))
      const weighted = values.map((value, at) => found * value * (chances[at] ?? 0))
      for (const [column, others] of centred.entries())
        hessian.set(row, column, hessian.get(row, column) + dot(weighted, others))
    })
  }
  return { gradient: Matrix.columnVector([...gradient]), hessian }
}

/** Fits a weight to each of `names`, beside the `given` ones. */
export function regress(choices: ReadonlyArray<Choice>, names: ReadonlyArray<string>, given: Readonly<Fitted>): Fitted {
  const weights: Fitted = {}
  for (let step = 0; step < STEPS; step++) {
    const { gradient, hessian } = derivatives(choices, names, { ...given, ...weights })
    const change = solve(hessian, gradient)
    // A full step from far away can overshoot.
    const damping = Math.min(1, 2 / Matrix.abs(change).max())
    for (const [at, name] of names.entries()) weights[name] = (weights[name] ?? 0) - damping * change.get(at, 0)
  }
  return Object.fromEntries(names.map((name) => [name, Number(weights[name]?.toFixed(2))]))
}
