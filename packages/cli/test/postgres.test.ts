import { once } from "node:events"
import { existsSync } from "node:fs"
import { createServer } from "node:net"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { describe, expect, test } from "vitest"
import { database, SERVER } from "../../storage/test/postgres.ts"
import { commit, declaration, edit, env, folder, git, json, repo, run } from "./harness.ts"

const FILE = "src/kite.ts"
const ROW = "flyKite row 7"
const on = (url) => ({ env: { ...env, SOLERA_DATABASE_URL: url } })

describe.skipIf(!SERVER)("with SOLERA_DATABASE_URL", () => {
  test("a cursor and a note go on in a shallow clone, judged against its tree, and in no other repository", async () => {
    const shared = on(await database())
    const here = repo({ [FILE]: declaration("flyKite") })
    commit(here)
    const there = join(folder(), "clone")
    git(here, "clone", "-q", "--depth", "1", pathToFileURL(here).href, there)

    const { cursor, items } = json(here, ["compile", "--task", "flyKite"], shared)
    json(here, ["remember", "Kites need wind", "--anchor", `${FILE}#flyKite`], shared)
    expect(json(there, ["recall", "wind"], shared).notes).toMatchObject([{ status: "current" }])

    edit(there, FILE, ROW, "edited")
    const [changed] = json(there, ["read", FILE, "--cursor", cursor], shared).items
    expect(changed).toMatchObject({ state: "CHANGED", id: items[0].id, patch: expect.stringContaining("edited") })
    expect(json(there, ["recall", "wind", "--all"], shared).notes).toMatchObject([{ status: "stale" }])
    expect(json(here, ["recall", "wind"], shared).notes).toMatchObject([{ status: "current" }])
    expect(existsSync(join(here, ".git/solera/state.db"))).toBe(false)

    const other = repo({ [FILE]: declaration("flyKite", 15) })
    expect(json(other, ["read", FILE, "--cursor", cursor], shared).items[0].id).toBe("*")
    expect(json(other, ["recall", "--all"], shared).notes).toEqual([])
  })

  test("backup and restore move notes from SQLite to PostgreSQL and back", async () => {
    const shared = on(await database())
    const [root, fresh] = [repo({ "a.txt": "a" }), repo({ "a.txt": "a" })]
    const [out, back] = [join(folder(), "out.jsonl"), join(folder(), "back.jsonl")]
    const { id } = json(root, ["remember", "Kites need wind"])
    json(root, ["backup", out])
    json(root, ["restore", out], shared)
    json(root, ["backup", back], shared)
    json(fresh, ["restore", back])
    expect(json(fresh, ["recall", "wind"]).notes).toMatchObject([{ id, text: "Kites need wind" }])
  })

  test("tables of the user's own are queried from another clone, and a refused batch leaves nothing", async () => {
    const shared = on(await database())
    const here = repo({ [FILE]: declaration("flyKite") })
    commit(here)
    const there = join(folder(), "clone")
    git(here, "clone", "-q", pathToFileURL(here).href, there)
    const knowledge = (action, input) => run(here, ["knowledge", action, JSON.stringify(input)], shared).status
    const node_tables = [{ name: "Task", properties: [{ name: "points", type: "INT64" }] }]
    const rel_tables = [{ name: "CHANGES", from_label: "Task", to_label: "Symbol" }]
    const batch = (key, symbol) => ({
      nodes: [{ label: "Task", key, properties: { points: 3 } }],
      edges: [{ type: "CHANGES", from_label: "Task", from_key: key, to_label: "Symbol", to_key: `${FILE}#${symbol}` }],
    })
    expect(knowledge("define", { node_tables, rel_tables })).toBe(0)
    expect([knowledge("upsert", batch("a", "flyKite")), knowledge("upsert", batch("b", "absent"))]).toEqual([0, 1])

    const cypher = "MATCH (t:Task) OPTIONAL MATCH (t)-[:CHANGES]->(s) RETURN t.id, t.points, s.name"
    expect(json(there, ["query", cypher], shared).rows).toEqual([["a", 3, "flyKite"]])
    expect(existsSync(join(here, ".git/solera/state.db"))).toBe(false)
  })

  test("doctor recommends verify-full where no certificate is checked", () => {
    const root = repo({ "a.txt": "a" })
    const check = (query) =>
      JSON.parse(run(root, ["doctor", "--json"], on(`${SERVER}?${query}`)).stdout).checks.find(({ name }) =>
        /TLS/.test(name),
      )
    expect(check("sslmode=require")).toMatchObject({
      status: "warn",
      message: expect.stringContaining("checks no certificate"),
      hint: expect.stringContaining("verify-full"),
    })
    expect(check("sslmode=verify-full").status).toBe("pass")
  })

  test("a wrong password is refused without being shown", () => {
    const url = Object.assign(new URL(SERVER), { password: "not-the-password" }).href
    const { status, stdout, stderr } = run(repo({ "a.txt": "a" }), ["remember", "lost", "--json"], on(url))
    expect([status, stderr]).toEqual([4, expect.stringContaining("authentication failed")])
    expect(stdout + stderr).not.toContain("not-the-password")
  })
})

test("when the database is down, a turn answers in full and says so, and a write fails", async () => {
  const server = createServer().listen(0, "127.0.0.1")
  await once(server, "listening")
  const down = on(`postgres://me:hush-hush@127.0.0.1:${server.address().port}/db`)
  await once(server.close(), "close")
  const root = repo({ [FILE]: declaration("flyKite") })

  const turn = run(root, ["compile", "--task", "flyKite", "--session", "s"], down)
  expect([turn.status, turn.stdout]).toEqual([
    0,
    expect.stringMatching(/nothing is omitted.*PostgreSQL[\s\S]*flyKite row 7/),
  ])
  const write = run(root, ["remember", "Kites need wind"], down)
  expect([write.status, write.stderr]).toEqual([4, expect.stringContaining("PostgreSQL at 127.0.0.1")])
  expect(turn.stdout + turn.stderr + write.stdout + write.stderr).not.toContain("hush-hush")
})
