import { createHash } from "node:crypto"
import { join } from "node:path"
import { userFolder } from "@solera/text/internal/user-folders"

/** The user's own folder for the server of `root`. It lies outside the root, so no commit or clone carries a token. */
export const folderOf = (root: string): string =>
  join(userFolder("state"), "servers", createHash("sha256").update(root).digest("hex").slice(0, 16))

export const tokenOf = (root: string): string => join(folderOf(root), "token")
