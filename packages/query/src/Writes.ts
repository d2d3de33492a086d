// Writes to the user's tables go to the notes. These tell them of Solera's own tables.
import { refOf } from "@solera/indexer/internal/facts"
import type { Author } from "@solera/memory"
import type { DefineRequest, UpsertRequest } from "@solera/memory/internal/knowledge"
import * as Own from "@solera/memory/internal/tables"
import * as Effect from "effect/Effect"
import { allTables, CODE_LABELS } from "./Tables.ts"

const code: Own.Code = {
  labels: CODE_LABELS,
  has: Effect.fnUntraced(function* ({ snapshot }, { label, id }) {
    // A path may hold `#`, and so may a name.
    const paths = [id, ...Array.from(id.matchAll(/#/g), ({ index }) => id.slice(0, index))]
    const refs = [...(yield* snapshot.index.symbols(paths))].flatMap(([path, { declarations }]) =>
      [undefined, ...declarations].map((declaration) => refOf({ path, declaration })),
    )
    return refs.some((ref) => ref.label === label && ref.id === id)
  }),
}

export function define(request: DefineRequest) {
  const { node_tables, rel_tables } = allTables()
  return Own.define(request, { nodes: node_tables, rels: rel_tables })
}

export const upsert = (request: UpsertRequest, author: Author) => Own.upsert(request, author, code)
