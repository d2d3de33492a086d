// Throw-away repositories. A benchmark never changes the repository that it is pointed at.
import { spawnSync } from "node:child_process"
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { basename, dirname, join, resolve } from "node:path"
import { SoleraError } from "@solera/core"
import { badUsage } from "./Benchmark.ts"

const bundled = basename(import.meta.dirname) === "dist"

/** The folder of the `solera` package, whether this runs from the bundle or from source. */
export const installation = join(import.meta.dirname, bundled ? ".." : "../../..")
export const fixtures = join(import.meta.dirname, bundled ? "fixtures" : "../fixtures")

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "solera-bench-")))
const removeScratch = (): void => remove(scratch)
process.on("exit", removeScratch)

/** Lets the scratch folders outlive the program, and gives the folder that holds them. */
export function keepScratch(): string {
  process.off("exit", removeScratch)
  return scratch
}

/** Without the user's git settings, which would change the figures, or a shared database, which must not get test data. */
export const environment: Readonly<Record<string, string>> = {
  // A model counts only when this variable names it.
  SOLERA_MODEL: "none",
  ...Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value]) =>
      value === undefined || /^(GIT_|SOLERA_DATABASE_URL$)/.test(name) ? [] : [[name, value]],
    ),
  ),
  GIT_CONFIG_GLOBAL: join(scratch, "no-settings"),
  GIT_CONFIG_NOSYSTEM: "1",
}

/** A new, empty folder that is removed when the program ends. */
export const scratchFolder = (): string => mkdtempSync(join(scratch, "r"))

export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 5 })
}

export function gitBytes(cwd: string, ...args: ReadonlyArray<string>): Buffer {
  const settings = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"]
  const { status, stdout, stderr, error } = spawnSync("git", [...settings, ...args], {
    cwd,
    env: environment,
    maxBuffer: 2 ** 30,
  })
  if (status === 0) return stdout
  throw new SoleraError({
    code: "setup",
    message: `git ${args[0]} failed: ${error?.message ?? stderr.toString().trim()}`,
    hint: "The benchmarks need git on PATH, and full clones that hold the commits they name.",
  })
}

export const git = (cwd: string, ...args: ReadonlyArray<string>): string => gitBytes(cwd, ...args).toString()

export function write(root: string, path: string, content: string | Buffer): void {
  mkdirSync(dirname(join(root, path)), { recursive: true })
  writeFileSync(join(root, path), content)
}

export function commitAll(root: string, subject: string): void {
  git(root, "add", "--all")
  git(root, "commit", "--quiet", "--allow-empty", "--message", subject)
}

/** A repository of one commit, from copies of folders, each put at its place. */
export function repositoryOf(places: ReadonlyArray<readonly [folder: string, place: string]>): string {
  const root = scratchFolder()
  git(root, "init", "--quiet", "--initial-branch", "main")
  for (const [folder, place] of places) {
    const from = realpathSync(folder)
    const filter = (path: string): boolean => path === from || !/^(\.git|\.solera|node_modules)$/.test(basename(path))
    cpSync(from, join(root, place), { recursive: true, verbatimSymlinks: true, filter })
  }
  commitAll(root, "Start")
  return root
}

/** The same, from folders of `fixtures`. */
export const fixtureRepository = (places: Readonly<Record<string, string>>): string =>
  repositoryOf(Object.entries(places).map(([folder, place]) => [join(fixtures, folder), place]))

/** A clone that borrows the objects of `source`, with nothing checked out. */
export function cloneOf(source: string): string {
  const root = scratchFolder()
  try {
    git(root, "clone", "--quiet", "--shared", "--no-checkout", resolve(source), ".")
  } catch (error) {
    if (!(error instanceof SoleraError)) throw error
    throw badUsage(`${source} cannot be cloned. ${error.message}`, "Name the root of a git repository on this machine.")
  }
  return root
}

export function checkOut(root: string, commit: string): void {
  git(root, "checkout", "--quiet", "--force", "--detach", commit)
}
