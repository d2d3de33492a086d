import { userInfo } from "node:os"
import { resolve } from "node:path"
import type { Author } from "@solera/memory"
import * as Flag from "effect/cli/Flag"
import { maybe } from "../../Flags.ts"

export const author = maybe(Flag.String("author"), "The name to record (default: your user name at a terminal)")

export const folderOf = (repo: string | undefined): string => resolve(repo ?? ".")

function userName(): string {
  try {
    return userInfo().username
  } catch {
    // A container may run under a number that has no name.
    return "person"
  }
}

/** Agents run this command too, and without a terminal. So what is written without one counts as an agent's. */
export const caller = (name: string | undefined, isPerson = process.stdin.isTTY === true): Author => ({
  role: isPerson ? "person" : "agent",
  name: name ?? (isPerson ? userName() : "agent"),
  source: "cli",
})
