import { join } from "node:path"
import { expect, test } from "vitest"
import { folder, json } from "../../../packages/cli/test/harness.ts"
import { saved, tinyModel } from "../../../packages/model/test/hub.ts"

const bench = (...args) => json(folder(), ["bench", ...args, "--model", saved(folder(), tinyModel()).folder]).results

test("the paraphrases benchmark scores recall with a model and without", () => {
  const lines = '{"project":"a","note":"Use cents.","query":"money"}\n{"project":"a","query":"kite"}\n'
  const set = join(saved(folder(), { "set.jsonl": lines }).folder, "set.jsonl")
  expect(bench("paraphrases", "--set", set)).toMatchObject([
    { top3: 0, silent: 1 },
    { top3: 1, silent: 1 },
  ])
})

test("the vectors benchmark measures each codec", () => {
  expect(
    bench("vectors", "--sizes", "20", "--queries", "2").map(({ codec, bytes, recall10 }) => [codec, bytes, recall10]),
  ).toEqual([
    ["fp32", 12, 1],
    ["int8", 7, 1],
    ["polar", 5, 1],
    ["binary", 5, 1],
  ])
})
