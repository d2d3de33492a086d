import { CacheShare, IndexStore } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { SqlClient } from "effect/sql/SqlClient"
import { makeConnection } from "./connection.ts"
import { claimBackground, dropQueryCache } from "./file.ts"
import { PostingsCache } from "./PostingsCache.ts"
import { compact, prune } from "./pruning.ts"
import { readFiles, readPart, readStored, record } from "./records.ts"
import { makeWordIndex } from "./word-index.ts"

const make = Effect.fnUntraced(function* (folder: string | undefined) {
  const { check, run } = yield* makeConnection(folder)
  const postings = new PostingsCache(yield* CacheShare)
  const readEpoch = run(SqlClient.use((sql) => sql<{ epoch: string }>`SELECT epoch FROM about`))
  const dropDerived = folder === undefined ? Effect.void : dropQueryCache(folder)
  return IndexStore.of({
    check: Effect.fnUntraced(function* (version) {
      const warnings = yield* check(version)
      const [about] = yield* readEpoch
      return { epoch: about?.epoch ?? "", warnings }
    }),
    claimBackground: folder === undefined ? Effect.succeed(false) : claimBackground(folder),
    files: (reading) => run(readFiles(reading)),
    stored: (hashes) => run(readStored(hashes)),
    record: (reading, change) =>
      Effect.andThen(
        Effect.sync(() => postings.expect(change.contents)),
        run(record(reading, change)),
      ),
    prune: (reading, worktrees) => run(prune(reading, worktrees, dropDerived)),
    compact: (apply) => Effect.andThen(apply ? dropDerived : Effect.void, run(compact(apply))),
    dropQueryCache: dropDerived,
    read: (part, hashes, parse) => run(readPart(part, hashes, parse)),
    words: makeWordIndex(run, postings),
  })
})

/** The index as `index.db` in this folder, or in memory where that cannot be written. It opens on first use. */
export const layerIndexSqlite = (folder: string): Layer.Layer<IndexStore> => Layer.effect(IndexStore, make(folder))

/** An index that leaves nothing on disk. */
export const layerIndexMemory: Layer.Layer<IndexStore> = Layer.effect(IndexStore, make(undefined))
