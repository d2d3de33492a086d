import { readFileSync, writeFileSync } from "node:fs"
import { basename, dirname, join } from "node:path"
import { expect, test } from "vitest"
import { drawChart } from "../src/chart.ts"
import { compare } from "../src/retrieval/baseline.ts"
import { minedCases } from "../src/retrieval/Case.ts"
import { score } from "../src/retrieval/scores.ts"
import { costOf } from "../src/retrieval/worth.ts"
import { scratchFolder } from "../src/scratch.ts"
import { history } from "./history.ts"
import { bench, benchJson } from "./program.ts"

const passage = (path, tokens) => ({ path, lines: [1, 10], tokens })

test("code and docs are scored apart, and neither takes the other's rank", () => {
  const spans = [
    { path: "a.ts", start: 10 },
    { path: "a.ts", start: 11 },
    { path: "a.md", start: 1 },
  ]
  const answer = { ranking: ["a.md", "a.ts", "b.ts"], delivered: [passage("a.ts", 30), passage("b.ts", 10)] }
  const cost = { noise: 0.25, tokens: 40 }
  expect(score({ kind: "task", files: ["a.ts", "a.md"], spans }, answer)).toEqual({
    all: { first: 1, top5: 1, hunks: 0.333, ...cost },
    code: { first: 1, top5: 1, hunks: 0.5, ...cost },
    docs: { first: 1, top5: 1, hunks: 0, ...cost },
  })
})

test("a query's file counts once, at its best rank", () => {
  const answer = { ranking: ["b.ts", "b.ts", "a.ts", "a.ts"], delivered: [] }
  expect(score({ kind: "query", files: ["a.ts"], spans: [] }, answer).all.ndcg10).toBe(0.5)
})

test("the right answer to an unanswerable case is no code", () => {
  const silent = (delivered) => score({ kind: "task", files: [], spans: [] }, { ranking: [], delivered }).none.silent
  expect([silent([]), silent([passage("a.ts", 5)])]).toEqual([1, 0])
})

test("a pack costs its tokens, a read of its offers, and a search for what it missed", () => {
  const cost = (pack) => costOf([{ path: "a.ts", start: 10 }], { tokens: 0, sent: [], offered: [], ...pack })
  expect(cost({})).toEqual({ cost: 1, hunks: 0, reach: 0 })
  expect(cost({ tokens: 1000, sent: [passage("a.ts")] })).toEqual({ cost: 0.098, hunks: 1, reach: 1 })
  expect(cost({ offered: ["b.ts", "a.ts", "c.ts"].map(passage) })).toEqual({ cost: 0.176, hunks: 0, reach: 1 })
  expect(cost({ offered: [{ path: "a.ts", lines: [1, 121] }] }).reach).toBe(0)
})

test("a loss on one case is not made good by a gain on another", () => {
  const marks = (a, b) =>
    new Map([
      ["a", { first: a }],
      ["b", { first: b }],
    ])
  expect(compare(marks(1, 0), marks(0, 1))).toEqual({
    worse: ["a: first fell from 1 to 0"],
    better: ["b: first rose from 0 to 1"],
  })
})

test("a mined task wants the lines of the parent that the fix changed, tests aside", () => {
  const [{ files, spans }] = minedCases(history(), 5)
  expect([files, spans.map(({ start }) => start)]).toEqual([["src/pârcel [a].ts"], [1, 10, 20, 30]])
})

test("a set is scored beside the baselines, and only --write-baseline rewrites the baseline", () => {
  const root = history()
  const [set, baseline] = ["set.jsonl", "baseline.json"].map((name) => join(scratchFolder(), name))
  const line = (files) =>
    JSON.stringify({ id: "a", repo: `owner/${basename(root)}`, commit: "HEAD", task: "negate parcel9", files })
  const flags = ["retrieval", "--set", set, "--repos", dirname(root), "--baseline", baseline]

  writeFileSync(set, line(["src/pârcel [a].ts"]))
  const { summary } = benchJson(...flags, "--write-baseline")
  expect(summary.filter(({ target }) => target === "code").map(({ retriever, first }) => [retriever, first])).toEqual([
    ["solera", 1],
    ["bm25", 1],
    ["naive", 1],
  ])

  writeFileSync(set, line(["other.ts"]))
  expect(bench(...flags)).toMatchObject({ status: 2, stderr: expect.stringContaining("a: first fell from 1 to 0") })
  expect(JSON.parse(readFileSync(baseline, "utf8"))).toEqual({ a: { first: 1, top5: 1 } })

  writeFileSync(set, `${line([])}\n{"task": 5}`)
  expect(bench(...flags)).toMatchObject({ status: 1, stderr: expect.stringContaining("set.jsonl:2") })
})

test("a label stays text in a chart", () => {
  const svg = drawChart({ title: "<script>", labels: ["a & <b>"], series: [{ name: '"', values: [null] }] })
  expect(svg).toContain("a &#38; &#60;b&#62;")
  expect(svg).not.toMatch(/<script|NaN/)
})
