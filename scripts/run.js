// Every npm script starts here, on a Node that may be too old and in a clone where nothing is installed yet.
import { readdirSync, rmSync } from "node:fs"
import { join } from "node:path"
import { handOver, reportSetupError } from "../bin/node-finder.js"
import { installClients, isolation } from "./clients-test/setup.js"
import { pendingSummaries, recordRelease } from "./release.js"
import { openCheckout, root } from "./setup/checkout.js"

const remove = (path) => rmSync(join(root, path), { recursive: true, force: true })

function vitest({ node, env }, folder, args) {
  const config = join(folder, "vitest.config.js")
  handOver(node, ["node_modules/vitest/vitest.mjs", "run", "--config", config, ...args], { cwd: root, env })
}

const tasks = {
  async start({ node, bundle }, args) {
    await bundle()
    // npm moves to the package's folder, and leaves the caller's in INIT_CWD.
    const cwd = process.env.npm_lifecycle_event === "start" ? process.env.INIT_CWD : undefined
    handOver(node, [join(root, "bin/solera.js"), ...args], { cwd })
  },
  async test(checkout, args) {
    await checkout.bundle()
    vitest(checkout, ".", args)
  },
  async "test:page"(checkout, args) {
    await checkout.bundle()
    vitest(checkout, "packages/cli/test/page", args)
  },
  async "test:slow"(checkout, args) {
    await checkout.bundle()
    vitest(checkout, "scripts/slow-test", args)
  },
  async "test:clients"(checkout, args) {
    const [unshare, ...around] = isolation() ?? []
    if (unshare === undefined)
      return console.error(
        "solera: skipped. The clients run only in a network namespace, and `unshare` and `ip` could make none.",
      )
    await checkout.bundle()
    const env = { ...checkout.env, SOLERA_TEST_CLIENTS: installClients(checkout) }
    const command = ["node_modules/vitest/vitest.mjs", "run", "--config", "scripts/clients-test/vitest.config.js"]
    handOver(unshare, [...around, checkout.node, ...command, ...args], { cwd: root, env })
  },
  "test:install": (checkout, args) => vitest(checkout, "scripts/install-test", args),
  async "test:packages"(checkout, args) {
    await tasks.tarballs(checkout)
    vitest(checkout, "scripts/packages-test", args)
  },
  api: (checkout) => vitest(checkout, "scripts/packages-test", ["api.test", "--update"]),
  async build({ pnpm, bundle }) {
    await bundle()
    // tsc would leave the output of a deleted source file. Turbo restores what has not changed.
    for (const entry of readdirSync(join(root, "packages"), { withFileTypes: true })) {
      if (entry.isDirectory()) remove(`packages/${entry.name}/dist`)
    }
    pnpm("exec turbo run build --output-logs=errors-only")
  },
  async tarballs(checkout) {
    await tasks.build(checkout)
    remove("tarballs")
    checkout.pnpm('--filter "./packages/*" pack --pack-destination tarballs')
  },
  lint({ node, run }, args) {
    run(node, ["node_modules/@biomejs/biome/bin/biome", "check", "--error-on-warnings", ...args])
    run(node, ["scripts/lint.js"])
  },
  typecheck({ node, run }) {
    // The page is checked apart, against the DOM.
    for (const project of [".", "apps/ui"]) run(node, ["node_modules/typescript/bin/tsc", "--project", project])
  },
  "release:version"({ pnpm }) {
    const summaries = pendingSummaries(root)
    pnpm("exec changeset version")
    recordRelease(root, summaries)
  },
}

const [name, ...args] = process.argv.slice(2)
if (Object.hasOwn(tasks, name)) {
  await openCheckout()
    .then((checkout) => tasks[name](checkout, args))
    .catch(reportSetupError)
} else {
  console.error(`Usage: node scripts/run.js ${Object.keys(tasks).join("|")} [ARGUMENTS]`)
  process.exitCode = 1
}
