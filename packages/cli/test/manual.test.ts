// Runs each `console` block of the README and the manual, and compares what it prints.
// A page's commands run in order, in one copy of the sample project. `…` stands for any text.
import { exec } from "node:child_process"
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs"
import { delimiter, join } from "node:path"
import { marked } from "marked"
import { describe, test } from "vitest"
import { BIN, commit, env, folder, git, write } from "./harness.ts"

const CHECKOUT = join(import.meta.dirname, "../../..")
const blocksOf = (page) =>
  marked.lexer(readFileSync(join(CHECKOUT, page), "utf8")).filter(({ type }) => type === "code")

/** Its example downloads a model. */
const NOT_RUN = "models.md"
const PAGES = ["README.md", ...readdirSync(join(CHECKOUT, "docs"), { recursive: true }).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith(".md") && !page.endsWith(NOT_RUN))
  .filter((page) => page.includes("guides") || blocksOf(page).some(({ lang }) => lang === "console"))

/** The sample's folders as repositories side by side, with the command on PATH and the library installed above them. */
function sampleProject() {
  const top = folder()
  cpSync(join(CHECKOUT, "apps/bench/fixtures/bikeshare"), top, { recursive: true })
  for (const name of ["api", "workspace"]) {
    git(join(top, name), "init", "-q", "-b", "main")
    commit(join(top, name))
  }
  mkdirSync(join(top, "node_modules/@solera"), { recursive: true })
  symlinkSync(join(CHECKOUT, "packages/node"), join(top, "node_modules/@solera/node"))
  const home = folder()
  write(home, { ".gitconfig": "[user]\nname = test\nemail = test@example.com\n" })
  writeFileSync(join(home, "solera"), `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`, { mode: 0o755 })
  const PATH = [home, join(process.execPath, ".."), process.env.PATH].join(delimiter)
  const own = { HOME: home, GIT_CONFIG_GLOBAL: join(home, ".gitconfig"), NO_COLOR: "1" }
  return { cwd: join(top, "api"), env: { ...env, ...own, PATH, NODE_OPTIONS: "--conditions=source --no-warnings" } }
}

const printed = (command, options) =>
  new Promise((resolve) => exec(`{ ${command}\n} 2>&1`, options, (_, stdout) => resolve(stdout.trimEnd())).stdin.end())

const patternOf = (shown) =>
  new RegExp(
    `^${shown
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
      .replace(/^…\n/gm, "(?:.*\n)*?")
      .replace(/(?:^|\n)…$/, "[^]*")
      .replaceAll("…", ".*")}$`,
  )

describe.skipIf(process.platform === "win32")("the commands of the manual print what it shows", () => {
  test.concurrent.for(PAGES)("%s", async (page, { expect }) => {
    const project = sampleProject()
    const blocks = blocksOf(page)
    expect(blocks.map(({ lang }) => lang)).toContain("console")
    for (const { lang, text } of blocks) {
      const file = /^\/\/ (\S+\.ts)\n/.exec(text)?.[1]
      if (file) write(project.cwd, { [file]: text })
      for (const step of lang === "console" ? text.split(/^\$ /m).slice(1) : []) {
        const [command, ...shown] = step.trimEnd().split("\n")
        expect(await printed(command, project), command).toMatch(patternOf(shown.join("\n")))
      }
    }
  })
})
