// Installs the pinned clients, and finds out how to run them where they can reach nothing but loopback.
import { spawnSync } from "node:child_process"
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { homedir } from "node:os"
import { join } from "node:path"

const RELEASES = {
  "@anthropic-ai/claude-code": "2.1.358",
  "@openai/codex": "0.177.3",
  "@google/gemini-cli": "0.72.0",
  "opencode-ai": "1.19.5",
}

/** The command that runs its arguments in a new network namespace, or undefined where none can be made. */
export function isolation() {
  const command = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
  return spawnSync(command[0], [...command.slice(1), "true"]).status === 0 ? command : undefined
}

/** Gives the folder of their commands. They take 1 GB, so they are kept in the user's cache. */
export function installClients({ run }) {
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "solera", "test-clients")
  const [manifest, stamp] = [JSON.stringify({ private: true, dependencies: RELEASES }), join(folder, "installed")]
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== manifest) {
    rmSync(folder, { recursive: true, force: true })
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, "package.json"), manifest)
    run("npm", ["install", "--no-package-lock", "--no-audit", "--no-fund"], { cwd: folder })
    writeFileSync(stamp, manifest)
  }
  return join(folder, "node_modules", ".bin")
}
