import { accessSync, constants, statSync } from "node:fs"
import { findGit } from "@solera/git/internal"
import { BUILD } from "../Build.ts"

/** All that shapes a reply and is fixed when a process starts. Files, `solera.json` among them, are read on each turn. */
export type Setup = Readonly<Record<string, string>>

const VARIABLES = /^(SOLERA_(?!NODE$|SOCKETS$).*|GIT_CONFIG_.*|GIT_EXEC_PATH|HOME|XDG_(CONFIG|DATA)_HOME|NODE_OPTIONS)$/
/** These count only where Solera opens a connection. Many a client keeps them from its servers. */
const NETWORK_VARIABLES = /^(PG.*|.*_PROXY|SSL_CERT_.*|NODE_(EXTRA_CA_CERTS|TLS_.*|USE_.*))$/i

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK)
    return true
  } catch {
    return false
  }
}

/** Of this process, for the worktree at `root`. */
export function setupOf(root: string): Setup {
  // A client may pass an unset variable on as an empty one.
  const variables = Object.entries(process.env).flatMap(([name, value]) => (value ? [[name, value] as const] : []))
  const connects = variables.some(([name]) => /^SOLERA_.*_URL$/.test(name))
  // In a container, the same path may be another folder.
  const { dev, ino } = statSync(root, { bigint: true })
  return {
    build: BUILD ?? "",
    node: process.version,
    root: `${dev} ${ino} ${root}`,
    groups: String(process.getgroups?.()),
    // PATH itself nearly always differs, and git is all that is taken from it.
    git: findGit() ?? "",
    // Where a checkout is read-only, a turn that was not stored leaves its mark in the temporary folder.
    "write access": isWritable(root) ? "yes" : `no; ${process.env.TMPDIR}`,
    ...Object.fromEntries(
      variables.filter(([name]) => VARIABLES.test(name) || (connects && NETWORK_VARIABLES.test(name))),
    ),
  }
}

/** By name alone, since a value may be a password. */
export const differences = (one: Setup, other: Setup): ReadonlyArray<string> =>
  Object.keys({ ...one, ...other }).filter((name) => one[name] !== other[name])
