import { randomBytes } from "node:crypto"
import * as fs from "node:fs"
import { dirname, join } from "node:path"

/**
 * Replaces a file so that a reader, or a crash, finds the old text or the new one and never a part. A link at `path`
 * is replaced, not followed. The file keeps its permissions, unless `mode` gives others.
 */
export function writeAtomically(path: string, text: string | Uint8Array, mode = permissionsOf(path)): void {
  // A name of its own, since one made from a long file name may be too long.
  const draft = join(dirname(path), `.solera-${randomBytes(6).toString("hex")}.tmp`)
  try {
    fs.writeFileSync(draft, text, { flag: "wx", flush: true, mode })
    // The umask may have taken some away.
    if (mode !== undefined) fs.chmodSync(draft, mode)
    fs.renameSync(draft, path)
  } finally {
    fs.rmSync(draft, { force: true })
  }
}

function permissionsOf(path: string): number | undefined {
  const stats = fs.statSync(path, { throwIfNoEntry: false })
  return stats && stats.mode & 0o777
}
