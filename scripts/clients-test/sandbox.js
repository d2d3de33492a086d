// One client on one repository, with a new home folder, an empty environment and a scripted model.
import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { networkInterfaces, tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { onTestFinished } from "vitest"
import { startModel } from "./model.js"

const SOLERA = join(import.meta.dirname, "../../bin/solera.js")
/** Opens a subagent's task, which tells its requests from its parent's. */
export const SUBTASK = "As a subagent,"

export function write(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), typeof content === "string" ? content : JSON.stringify(content))
  }
}

/** The environment that the client gave Solera's server. */
export const serverVariables = ({ home }) => readFileSync(join(home, "server.env"), "utf8")

/** What the hooks wrote to standard error, which says who answered each. */
export const hookLog = ({ home }) => readFileSync(join(home, "hooks.log"), "utf8")

/** Answers each request with what a generator yields, and hands it the next request. */
function player(script) {
  const { promise: done, resolve } = Promise.withResolvers()
  let steps
  const play = async (request) => {
    steps ??= script(request)
    const step = await steps.next(request)
    play.isDone = step.done
    if (step.done) resolve()
    return step.value ?? "Done."
  }
  return Object.assign(play, { done })
}

export async function sandbox(client, files, variables = {}) {
  const { SOLERA_TEST_CLIENTS: commands } = process.env
  if (!commands || Object.keys(networkInterfaces()).join() !== "lo")
    throw new Error("A client runs only where loopback is all that there is. Use `npm run test:clients`.")
  const base = realpathSync(mkdtempSync(join(tmpdir(), "solera-client-")))
  const [root, home] = [join(base, "repo"), join(base, "home")]
  write(root, files)
  const shim = [
    "#!/bin/sh",
    `[ "$2" = --stdio ] && env >"${home}/server.env"`,
    `[ "$1" = hook ] && export NODE_DEBUG=solera && exec 2>>"${home}/hooks.log"`,
    `exec "${process.execPath}" "${SOLERA}" "$@"`,
  ].join("\n")
  write(base, { "tmp/.keep": "", "bin/solera": shim })
  chmodSync(join(base, "bin/solera"), 0o755)

  let respond
  const model = await startModel(client.protocol, (request) => respond(request))
  onTestFinished(() => {
    model.close()
    rmSync(base, { recursive: true, force: true, maxRetries: 5 })
  })
  const env = {
    HOME: home,
    PATH: [join(base, "bin"), commands, dirname(process.execPath), "/usr/bin", "/bin"].join(":"),
    TMPDIR: join(base, "tmp"),
    SOLERA_SOCKETS: join(base, "sockets"),
    ...client.env(model.url, join(base, "tmp")),
    ...variables,
  }
  write(home, { ".keep": "", ...client.home(model.url, root) })
  const exec = (command, ...args) => execFileSync(command, args, { cwd: root, env, encoding: "utf8", stdio: "pipe" })
  const commit = (subject = "Start") => {
    exec("git", "add", "--all")
    exec("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", subject)
  }
  exec("git", "init", "-qb", "main")
  commit()

  /** Runs a program while `answer` stands in for the model, and gives its standard output. */
  async function run([command, ...args], answer) {
    respond = answer
    const child = spawn(command, args, { cwd: root, env, stdio: ["ignore", "pipe", "pipe"], timeout: 300_000 })
    const printed = { stdout: "", stderr: "" }
    for (const name of Object.keys(printed)) child[name].on("data", (chunk) => (printed[name] += chunk))
    const [code] = await Promise.race([once(child, "close"), model.failure]).finally(() => child.kill())
    if (code !== 0) throw new Error(`${command} exited with ${code}:\n${printed.stderr}${printed.stdout.slice(-2000)}`)
    return printed.stdout
  }

  return {
    ...{ root, home, exec, commit, run },
    edit: (path, from, to) => write(root, { [path]: readFileSync(join(root, path), "utf8").replace(from, to) }),
    /** One prompt. `script` plays the agent, and `subagent` the one that it starts. Each must get to its end. */
    async prompt(text, script, { how = "new", flags = [], subagent } = {}) {
      const child = subagent && player(subagent)
      const parent = player((request) => script(request, child?.done))
      await run([...client.command(text, how), ...flags], (request) =>
        (child && request.prompts.includes(SUBTASK) ? child : parent)(request),
      )
      if (!parent.isDone || (child && !child.isDone)) throw new Error("The client ended before the script.")
    },
  }
}
