import { createHash } from "node:crypto"
import { existsSync, lstatSync, rmSync, writeFileSync } from "node:fs"
import { hostname, tmpdir } from "node:os"
import { join } from "node:path"
import { Machine } from "@solera/core/internal"
import * as Layer from "effect/Layer"

const succeeds = (action: () => void): boolean => {
  try {
    action()
    return true
  } catch {
    return false
  }
}

/**
 * Lets the next process know of a turn that the ledger could not store, by an empty file: beside the index or, when
 * the whole checkout is read-only, in the temporary folder.
 */
export const layerMachine = (indexFolder: string): Layer.Layer<Machine> =>
  Layer.sync(Machine, () => {
    const own = new Set<string>()
    const marks = (id: string): readonly [string, string] => {
      const name = `solera-unstored-${createHash("sha256").update(`${indexFolder}\0${id}`).digest("hex").slice(0, 32)}`
      return [join(indexFolder, name), join(tmpdir(), name)]
    }
    const create = (path: string): void => writeFileSync(path, "", { flag: "wx" })
    return {
      name: hostname(),
      unrecorded: {
        has: (id) => own.has(id) || marks(id).some(existsSync),
        add(id) {
          const [beside, temporary] = marks(id)
          if (marks(id).some(existsSync)) return
          const isOurs = succeeds(() => lstatSync(indexFolder)) && lstatSync(indexFolder).isDirectory()
          if (!(isOurs && succeeds(() => create(beside))) && !succeeds(() => create(temporary))) own.add(id)
        },
        delete(id) {
          own.delete(id)
          for (const mark of marks(id).filter(existsSync)) succeeds(() => rmSync(mark))
        },
      },
    }
  })
