import { closeSync, fstatSync, openSync, writeSync } from "node:fs"
import { join } from "node:path"
import * as Schema from "effect/Schema"
import { scratchFolder } from "../scratch.ts"
import { solera } from "../solera.ts"

const PAGE_BYTES = 4096

const decode = Schema.decodeUnknownSync(
  Schema.fromJsonString(
    Schema.Struct({
      notes: Schema.Array(Schema.Struct({ id: Schema.String })),
      warnings: Schema.Array(Schema.String),
    }),
  ),
)

const recall = async (root: string) => decode(await solera(root, ["recall", "--all", "--json", "--limit", "100000"]))

export interface Recovery {
  /** The ids of the notes that were lost with a warning, and without one. */
  readonly reported: ReadonlyArray<string>
  readonly silent: ReadonlyArray<string>
}

/** Backs the notes up, and zeroes a random page of `state.db`. The result sees what is left, and restores the rest. */
export async function damagePage(root: string, ids: () => ReadonlyArray<string>): Promise<() => Promise<Recovery>> {
  const backup = join(scratchFolder(), "notes.jsonl")
  // A backup fails after a loss whose extent is unknown, but is written.
  await solera(root, ["backup", backup]).catch((error) => {
    if (!String(error).includes("was written")) throw error
  })
  const file = openSync(join(root, ".git/solera/state.db"), "r+")
  const page = Math.floor((Math.random() * fstatSync(file).size) / PAGE_BYTES)
  writeSync(file, Buffer.alloc(PAGE_BYTES), 0, PAGE_BYTES, page * PAGE_BYTES)
  closeSync(file)

  return async () => {
    // This reads every page, so that no damage is left for a later round.
    await solera(root, ["compact", "--confirm"])
    const { notes, warnings } = await recall(root)
    const missing = ids().filter((id) => !notes.some((note) => note.id === id))
    if (missing.length > 0) await solera(root, ["restore", backup])
    const isNamed = (id: string): boolean => warnings.some((warning) => warning.includes(`note ${id} `))
    return { reported: missing.filter(isNamed), silent: missing.filter((id) => !isNamed(id)) }
  }
}
