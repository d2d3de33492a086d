import { createServer } from "node:http"
import { json } from "node:stream/consumers"
import { describe, expect, onTestFinished, test } from "vitest"
import { layerOpenAiEmbedder } from "../src/OpenAiEmbedder.ts"
import { boats, conversation, edit, git, inState, opened, repo, write } from "./world.ts"

const FILES = {
  ...boats(),
  "src/call.ts": 'import { rigCanoe } from "./canoe"\n\nexport function launch() {\n  return rigCanoe([1])\n}\n',
  "srcs/other.js": "function rigCanoeAgain() {}\n",
  "docs/canoe.md": "---\ntags: [Boats]\n---\n# Canoe\n\nHow to rig a canoe.\n",
  "docs/more.md": "# Canoe\n\nRig the canoe twice.\n",
}
const paths = ({ pack }) => [...new Set(pack.items.map((item) => item.path))].sort()

test("a held hit is not sent again, and a compact hit is never held", async () => {
  const { search } = await conversation()
  const compact = await search({
    query: "rigCanoe",
    limit: 1,
    exact: { pattern: ["rigCanoe row 5"] },
    compact: true,
    contextLines: 1,
  })
  expect(compact.items[0].excerpts.map(({ line }) => line)).toEqual([26, 27, 28])
  expect((await search({ query: "rigCanoe", limit: 1 })).items).toMatchObject([
    { state: "NEW", id: compact.items[0].id },
  ])
  expect((await search({ query: "rig canoe", limit: 1 })).items).toMatchObject([{ state: "OMIT_UNCHANGED" }])
})

test("a compact hit shows every exact match, and a few lines with the query's words", async () => {
  const solera = await opened(repo({ "a.txt": "oar?.\nkeel\n".repeat(8) }))
  const lines = async (request) =>
    (await solera.search({ ...request, compact: true, contextLines: 0 })).pack.items.flatMap(({ excerpts }) =>
      excerpts.map(({ line }) => line),
    )
  const all = [1, 3, 5, 7, 9, 11, 13, 15]
  expect(await lines({ query: "oar", exact: { pattern: ["oar"] } })).toEqual(all)
  expect(await lines({ query: "?." })).toEqual(all)
  expect(await lines({ query: "oar" })).toEqual(all.slice(0, 5))
})

test("a compact exact search lists every line in file order, in less than grep takes", async () => {
  const root = repo(boats())
  const solera = await opened(root)
  const request = { exact: { pattern: ["row 1"] }, compact: true }
  const linesOf = ({ items }) =>
    items.flatMap(({ path, excerpts }) => excerpts.map(({ line, text }) => `${path}:${line}:${text}\n`))
  const grep = git(root, "grep", "-n", "row 1")
  const { pack, text } = await solera.search(request)
  expect(linesOf(pack).join("")).toBe(grep)
  expect(text.length).toBeLessThan(grep.length)

  const tight = (await solera.search({ ...request, tokenBudget: 500 })).pack
  expect(grep.startsWith(linesOf(tight).join(""))).toBe(true)
  expect(tight.warnings).toEqual([expect.stringContaining(`past the budget: ${60 - linesOf(tight).length} in`)])
})

test("hits past the budget are offered in their order", async () => {
  const solera = await opened(repo(boats()))
  const [wide, tight] = await Promise.all(
    [6000, 700].map((tokenBudget) => solera.search({ query: "rig", limit: 4, tokenBudget })),
  )
  expect(tight.pack.items.map((item) => item.symbol)).toEqual(wide.pack.items.map((item) => item.symbol))
  expect(tight.pack.items.at(-1).state).toBe("RESTORE_AVAILABLE")
})

test("filters narrow the files", async () => {
  const solera = await opened(repo(FILES))
  const found = async (request) => paths(await solera.search({ query: "rig canoe", limit: 50, ...request }))
  expect(await found({ target: "docs" })).toEqual(["docs/canoe.md", "docs/more.md"])
  expect(await found({ tags: ["boats"] })).toEqual(["docs/canoe.md"])
  expect(await found({ globs: ["*.{js,md}", "!more.*"] })).toEqual(["docs/canoe.md", "srcs/other.js"])
  expect(await found({ path: "src" })).not.toContain("srcs/other.js")
  expect(await found({ path: "src/can" })).toEqual(["src/canoe.ts"])
  expect(await found({ path: "." })).toEqual(await found({}))
  expect((await found({ threshold: 1 })).length).toBe(1)
  await expect(found({ path: ".." })).rejects.toMatchObject({ code: "unsafe" })
})

test("the lists of .grepmind.json are honoured, and a broken one is named", async () => {
  const root = repo({
    ...FILES,
    ".grepmind.json": '{ "version": 1, "code": { "include": ["srcs/**"] }, "docs": { "exclude": ["**/more.md"] } }',
  })
  const solera = await opened(root)
  expect(paths(await solera.search({ query: "rig canoe" }))).toEqual(["docs/canoe.md", "srcs/other.js"])
  write(root, { ".grepmind.json": '{ "code": { "include": "src" } }' })
  await expect(solera.search({ query: "rig" })).rejects.toMatchObject({
    code: "setup",
    message: expect.stringContaining(".grepmind.json"),
  })
})

test("hops add callers", async () => {
  const solera = await opened(repo(FILES))
  const { pack, explanations } = await solera.search({ query: "rigCanoe", target: "code", limit: 1, hops: 1 })
  expect(pack.items.map((item) => item.symbol)).toEqual(["rigCanoe", "launch"])
  expect(explanations[1].reason).toContain("calls rigCanoe")
})

test("a compact caller shows its call, and a guessed one is named", async () => {
  const solera = await opened(
    repo({
      "a.ts": "export class Oar {\n  feather() {\n    return 1\n  }\n}\n",
      "b.ts": "export function row(oar) {\n  const speed = 2\n  return oar.feather() * speed\n}\n",
    }),
  )
  const { pack } = await solera.search({ query: "feather", limit: 1, hops: 1, compact: true, contextLines: 0 })
  expect(pack.items[1]).toMatchObject({ symbol: "row", excerpts: [{ line: 3 }] })
  expect(pack.warnings).toEqual(["These neighbours are guessed by name: row."])
})

test("a name that no searched file has is reported, though its words find hits", async () => {
  const solera = await opened(repo(FILES))
  const warnings = async (request) => (await solera.search(request)).pack.warnings
  expect(await warnings({ query: "sinkCanoe" })).toEqual([expect.stringContaining("the name sinkCanoe.")])
  expect(await warnings({ query: "rigCanoe", target: "docs" })).toEqual([expect.stringContaining("the name rigCanoe.")])
  expect(await warnings({ query: "sink the rig_canoe" })).toEqual([])
})

describe("exact matches", () => {
  test("answer a query that has no words", async () => {
    const solera = await opened(repo({ "a.ts": "a?.b\n", "b.ts": "a.b\n" }))
    expect(paths(await solera.search({ query: "?." }))).toEqual(["a.ts"])
  })

  test("answer a query of one very long word, and keep their place after a letter whose lower case is longer", async () => {
    const solera = await opened(repo({ "a.txt": `oar\n${"x".repeat(40_000)}\n`, "b.txt": "İİİİİİ ΟΔΟΣ\nkeel\n" }))
    expect(paths(await solera.search({ query: "X".repeat(40_000), compact: true }))).toEqual(["a.txt"])
    expect((await solera.search({ query: "?".repeat(40_000) })).text).toContain("Nothing matches")
    const { pack } = await solera.search({ query: "x", exact: { pattern: ["οδοσ"] }, compact: true, contextLines: 0 })
    expect(pack.items).toMatchObject([{ path: "b.txt", excerpts: [{ line: 1 }] }])
  })

  test("take ripgrep's spellings too", async () => {
    const solera = await opened(repo({ "a.txt": "Oar 12\n", "b.txt": "oar: \\A\n" }))
    const cases = {
      "[[:upper:]]ar[[:space:]_][[:digit:]]+": ["a.txt"],
      "^[^[:upper:]]+[[:punct:]]": ["b.txt"],
      "(?i)OAR": ["a.txt", "b.txt"],
      "\\A(?P<word>Oar) 12\\z": ["a.txt"],
      "\\\\A": ["b.txt"],
    }
    for (const [one, files] of Object.entries(cases)) {
      const exact = { pattern: [one], regex: true, caseSensitive: true }
      expect([one, paths(await solera.search({ query: "oar", exact }))]).toEqual([one, files])
    }
  })

  test("are found wherever the query ranks them", async () => {
    const solera = await opened(repo(FILES))
    const found = async (exact) => paths(await solera.search({ query: "unrelated words", exact }))
    expect(await found({ pattern: ["RIGCANOE([1])", "twice"] })).toEqual(["docs/more.md", "src/call.ts"])
    expect(await found({ pattern: ["RIGCANOE"], caseSensitive: true })).toEqual([])
    expect(await found({ pattern: ["^function \\w+Again"], regex: true })).toEqual(["srcs/other.js"])
  })

  test("a bad or runaway expression gets a clear error", async () => {
    const solera = await opened(repo({ "a.txt": `${"a".repeat(60)}!\n` }))
    const error = (pattern) =>
      solera.search({ query: "a", exact: { pattern: [pattern], regex: true } }).catch((error) => error)
    expect(await error("(")).toMatchObject({ code: "usage", message: expect.stringContaining("Unterminated group") })
    expect(await error("^(a+)+$")).toMatchObject({ code: "usage", message: expect.stringContaining("too long") })
  })

  test("5,000 lines and one of a megabyte fit the budget, with the rest counted", async () => {
    const many = Array.from({ length: 5000 }, (_, n) => `needle ${n}\n`).join("")
    const solera = await opened(repo({ "a.txt": `${"hay ".repeat(250_000)}needle\n${many}`, "b.txt": "needle\n" }))
    const { pack, text } = await solera.search({ query: "hay", exact: { pattern: ["needle"] }, tokenBudget: 2000 })
    expect(pack.tokens).toBeLessThanOrEqual(2000)
    expect(text).toMatch(/past the limit: 4\d\d\d in/)
    expect(inState(pack, "RESTORE_AVAILABLE")[0].excerpts[0].text).toMatch(/^….*needle… \[clipped]$/)
  })
})

describe("semantic search", () => {
  /** Knows that a vessel is a canoe, and nothing else. */
  async function endpoint() {
    const inputs = []
    const server = createServer(async (request, response) => {
      const { input } = await json(request)
      if (request.url !== "/v1/embeddings" || request.headers.authorization !== "Bearer key")
        return response.writeHead(401).end()
      inputs.push(...input)
      const data = input.map((text, index) => ({
        index,
        embedding: /vessel|towCanoe/.test(text) ? [0.9, 0] : [0, 0.3],
      }))
      response.end(JSON.stringify({ data: data.reverse() }))
    })
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening))
    const close = () => new Promise((closed) => server.close(closed).closeAllConnections())
    onTestFinished(close)
    const url = `http://127.0.0.1:${server.address().port}/v1`
    return { inputs, close, embedder: (apiKey = "key") => layerOpenAiEmbedder({ url, model: "m", apiKey }) }
  }

  test("finds what no word matches, and embeds each masked text once", async () => {
    const { inputs, embedder } = await endpoint()
    const root = repo({ ...boats(), "a.txt": "hush-hush-value\n", "secrets.env": "KEY=hush-hush-value\n" })
    const search = async () => (await (await opened(root, { embedder: embedder() })).search({ query: "vessel" })).pack
    await expect.poll(search, { timeout: 20_000 }).toMatchObject({ warnings: [], items: [{ symbol: "towCanoe" }] })
    expect(inputs.splice(0).join()).not.toContain("hush-hush")
    edit(root, "src/anchor.ts", "row 7", "edited")
    await expect.poll(search, { timeout: 20_000 }).toMatchObject({ warnings: [] })
    expect([...new Set(inputs)].filter((text) => text !== "vessel")).toEqual([expect.stringContaining("edited")])
  })

  test("answers lexically, and says so, when the endpoint refuses or is down", async () => {
    const { close, embedder } = await endpoint()
    const solera = await opened(repo(boats()), { embedder: embedder("wrong") })
    const search = async () => (await solera.search({ query: "rigCanoe", limit: 1 })).text
    expect(await search()).toMatch(/lexical only.*answered 401[\s\S]*rigCanoe row 7/)
    await close()
    expect(await search()).toMatch(/lexical only.*cannot be reached[\s\S]*rigCanoe row 7/)
  })
})
