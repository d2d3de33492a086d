// The repository that the clients work in, and what each of them must be told there.
import { join } from "node:path"
import { expect } from "vitest"
import { hookLog, SUBTASK, sandbox } from "./sandbox.js"

export const PIN = "Never log card numbers."
export const RULE = "Give paintFence its colour in lower case."

/** Its lines say `NAME row N`. */
const declaration = (name) =>
  `export function ${name}(values) {\n${Array.from({ length: 8 }, (_, n) => `  values.push(${n}) // ${name} row ${n}\n`).join("")}  return values\n}\n`

const FILES = {
  "AGENTS.md": `# Paint\n\n${RULE}\n\n# Safety\n\n<!-- solera:pin -->\n${PIN}\n`,
  "package.json": { type: "module" },
  "src/fence.js": declaration("paintFence"),
  "src/gate.js": declaration("oilGate"),
  "src/roof.js": declaration("tileRoof"),
  "src/cart.js": declaration("cartTotal"),
  "src/checkout.js":
    'import { cartTotal } from "./cart.js"\n\nexport function checkout() {\n  return cartTotal([1])\n}\n',
  "src/crash.js": 'import { tileRoof } from "./roof.js"\n\ntileRoof(null)\n',
  "src/tags.ts": "export function joinTags(tags: Array<string>) {\n  return tags.join()\n}\n",
}

export async function shop(client, variables) {
  const box = await sandbox(client, FILES, variables)
  box.exec("solera", "mcp", "--install", "--client", client.id, "--hooks")
  box.commit("Set Solera up")
  return box
}

export const cursorIn = (text) => [...text.matchAll(/^cursor: (\w+)/gm)].at(-1)[1]
const row = (name, n) => `  values.push(${n}) // ${name} row ${n}`

/** A prompt, the agent's own tools and Solera's, a subagent, a resume and, where one can be caused, a compaction. */
export async function conversation(box, { tools }, { omits, briefsSubagents }) {
  async function* work(first, subagentDone) {
    expect(first.fresh).toContain("paintFence row 3")
    expect(first.fresh).toMatch(new RegExp(`PINNED.*${PIN}`, "s"))
    expect(first.tools.join()).toMatch(/solera.{1,2}get_context/)
    expect(first.all).toContain("Record decisions with remember.")
    const cursor = cursorIn(first.fresh)

    expect((yield tools.read("src/gate.js")).fresh).not.toContain("Solera:")
    expect(
      (yield tools.edit("src/fence.js", row("paintFence", 1), "  values.push(1) // own edit")).fresh,
    ).not.toContain("Solera:")
    const reply = (yield tools.own("read", { targets: ["src/fence.js", "src/gate.js"], cursor })).fresh
    expect(reply).not.toMatch(/^(INVALIDATE_PREVIOUS|CHANGED)/m)
    expect({ reads: !reply.includes("oilGate row 3"), edits: !reply.includes("own edit") }).toEqual(omits)
    expect(reply).toMatch(/src\/fence.js.*src\/gate.js|src\/gate.js.*src\/fence.js/s)

    box.edit("src/gate.js", "oilGate row 2", "by a person")
    expect((yield tools.shell("true")).fresh).toMatch(/CHANGED src\/gate.js.*by a person/s)

    const head = "export function cartTotal(values"
    const notice = (yield tools.edit("src/cart.js", `${head}) {`, `${head}, tax) {`)).fresh
    expect(notice).toContain("have not followed:\nsrc/checkout.js:4: return cartTotal([1])")

    const failure = (yield tools.shell("node src/crash.js")).fresh
    expect(failure).toContain("tileRoof row 5")
    expect(failure).not.toContain("have not followed")

    const started = (yield tools.subagent(`${SUBTASK} mend oilGate`)).fresh
    await subagentDone
    expect(started + (yield tools.shell("true")).fresh).toMatch(/CHANGED src\/gate.js.*by a subagent/s)
  }
  async function* subagent(first) {
    expect(first.fresh.includes("oilGate row 3")).toBe(briefsSubagents)
    const edited = yield tools.edit("src/gate.js", row("oilGate", 4), "  values.push(4) // by a subagent")
    expect(edited.fresh).not.toContain("Solera:")
    return tools.finish
  }
  await box.prompt("fix paintFence", work, { subagent })

  box.edit("src/roof.js", "tileRoof row 2", "overnight")
  async function* resumed(first) {
    expect(first.all).toContain("fix paintFence")
    expect(first.all).toContain("paintFence row 3")
    expect(first.fresh).toMatch(/CHANGED src\/roof.js.*overnight/s)
    expect(first.fresh).not.toContain("PINNED")
    if (tools.compaction === undefined) return

    const compacted = yield tools.compaction()
    expect(compacted.all).toMatch(
      new RegExp(`Some work was done.*PINNED.*${PIN}|PINNED.*${PIN}.*Some work was done`, "s"),
    )
    const again = yield tools.own("read", { targets: ["src/roof.js"], cursor: cursorIn(first.fresh) })
    expect(again.fresh).toContain("tileRoof row 3")
  }
  await box.prompt("go on", resumed, { how: "resume" })
  expect(hookLog(box)).toContain("answered by process")
  expect(hookLog(box)).not.toMatch(/^solera: |it differs in/m)
}

/** With the plugin in place of the installer's files. `install` is the client's word for that. */
export async function withPlugin(client, command, install, toolName) {
  const box = await sandbox(client, FILES, { SOLERA_REPOSITORY: "shop" })
  box.exec(command, "plugin", "marketplace", "add", join(import.meta.dirname, "../.."))
  box.exec(command, "plugin", install, "solera@solera")
  await box.prompt("fix paintFence", async function* (first) {
    expect(first.tools).toContain(toolName)
    yield client.tools.edit("src/fence.js", row("paintFence", 1), "  values.push(1) // own edit")
    const call = client.tools.own("read", { targets: ["src/fence.js"], cursor: cursorIn(first.fresh) })
    expect((yield call.namespace ? call : { ...call, name: toolName }).fresh).toContain("OMIT_UNCHANGED")
  })
  return box
}
