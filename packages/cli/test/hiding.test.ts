import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { folder, git, json, mcp, output, repo, run, write } from "./harness.ts"

const VALUE = "plum-walrus-tango"
const AGENT = { "agent/solera.yaml": "name: a\n", "agent/instructions.md": `Log in with ${VALUE}.\n` }
const CODE = { "k.ts": `export const okapi = "${VALUE}"\n` }

const bytesIn = (...folders) =>
  folders
    .flatMap((one) => readdirSync(one, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"))
    .join("")

test.each([
  ["ignored", "secrets.env\n", false],
  ["ignored, from a linked worktree", "secrets.env\n", true],
  ["in an ignored folder", "agent/\n", false],
  ["in an ignored folder, from a linked worktree", "agent/\n", true],
])("a nested secrets.env masks when it is %s", (_, ignored, isLinked) => {
  const main = repo({ ...CODE, ...AGENT, ".gitignore": ignored })
  write(main, { "agent/secrets.env": `PW=${VALUE}\n` })
  const root = isLinked ? join(folder(), "linked") : main
  if (isLinked) git(main, "worktree", "add", "-q", root)
  output(root, ["remember", `The okapi password is ${VALUE}`])
  const reply = output(root, ["compile", "--task", `why is okapi ${VALUE}`])
  expect(reply).toContain('okapi = "[masked:PW]"')
  expect(reply + bytesIn(join(root, ".solera"), join(main, ".git/solera"))).not.toContain(VALUE)
})

test("an agent folder served from a linked worktree is masked, though the main one's settings are broken", async () => {
  const main = repo({ ...CODE, ...AGENT, ".gitignore": "secrets.env\n" })
  const linked = join(folder(), "linked")
  git(main, "worktree", "add", "-q", linked)
  write(main, { "agent/secrets.env": `PW=${VALUE}\n`, "solera.json": "{" })
  expect(output(linked, ["read", "k.ts"])).toContain("[masked:PW]")
  const { client, call } = await mcp(folder(), ["--folder", join(linked, "agent")])
  expect(client.getInstructions()).toContain("Log in with [masked:PW]")
  expect(await call("read_context", { path: "instructions.md" })).toContain("Log in with [masked:PW]")
})

test("status and doctor name patterns that match nothing", () => {
  const root = repo({
    ...CODE,
    "private/a.ts": "a\n",
    ".soleraignore": "# Ours\nprivate\nprivate/a.ts\n.git\nprivat/\n",
    "solera.json": '{ "include": ["scr"], "exclude": ["*.{pem,key}"] }',
  })
  const { warnings } = json(root, ["status"])
  expect(warnings).toEqual([
    '"include" in solera.json leaves no file to read.',
    'In "include" of solera.json, no file outside ignored folders matches "scr".',
    'In "exclude" of solera.json, no file outside ignored folders matches "*.{pem,key}".',
    'In .soleraignore, no file outside ignored folders matches "privat/".',
  ])
  for (const command of ["status", "doctor"]) expect(run(root, [command]).stdout).toContain(warnings[3])
  expect(output(root, ["compile", "--task", "okapi"])).toContain(warnings[0])
})
