import { createHash } from "node:crypto"
import { homedir } from "node:os"
import { join } from "node:path"

/** The user's own folder for the server of `root`. It lies outside the root, so no commit or clone carries a token. */
export const folderOf = (root: string): string => {
  const local = process.platform === "win32" ? process.env.LOCALAPPDATA : undefined
  const state = process.env.XDG_STATE_HOME || local || join(homedir(), ".local", "state")
  return join(state, "solera", "servers", createHash("sha256").update(root).digest("hex").slice(0, 16))
}

export const tokenOf = (root: string): string => join(folderOf(root), "token")
