import { layerRuleFiles } from "@solera/clients/internal"
import type { Embedder, Ledger, Masker, NoteStore, Packs, Repository, SoleraError } from "@solera/core"
import { type Cypher, type Graph, type IndexStore, Turns } from "@solera/core/internal"
import { layerFinder, layerGraph, layerRanker, locate } from "@solera/indexer/internal"
import type { Notes } from "@solera/memory"
import { type Knowledge, layerMemory } from "@solera/memory/internal"
import { layerQuery } from "@solera/query/internal"
import { SecretMasker } from "@solera/secrets"
import { envFilesAround } from "@solera/secrets/internal"
import {
  layerIndexSqlite,
  layerLedgerSql,
  layerNotesSql,
  layerVectorsSqlite,
  type StateDb,
} from "@solera/storage/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { embedderOf, stateOf, telemetryOf } from "./Environment.ts"
import { layerAllWorktrees } from "./Further.ts"
import { layerMachine } from "./Machine.ts"
import { layerMeaning } from "./Meaning.ts"
import { layerRepository } from "./Repository.ts"
import { layerTokenizer } from "./Tokenizer.ts"
import { layerUserNotes } from "./UserState.ts"

export interface Options {
  /** A folder of the repository; the current one by default. */
  readonly root?: string | undefined
  /** Takes `root` as the root even where it lies inside a git repository. */
  readonly exact?: boolean | undefined
  /** Folders of further repositories to answer from too, besides those that the user's settings name. */
  readonly with?: ReadonlyArray<string> | undefined
  /** In place of `state.db`. */
  readonly ledger?: Layer.Layer<Ledger, SoleraError> | undefined
  /** For notes and runs, in place of `state.db` and of the user's own notes. */
  readonly noteStore?: Layer.Layer<NoteStore, SoleraError> | undefined
  /** In place of the built-in masker. */
  readonly masker?: Layer.Layer<Masker, SoleraError> | undefined
  /** Turns on search by meaning, in place of the user's model and of what `SOLERA_EMBEDDINGS_URL` names. */
  readonly embedder?: Layer.Layer<Embedder, SoleraError> | undefined
  /** Files of `NAME=value` lines whose values the built-in masker hides, besides the root's `secrets.env`. */
  readonly secretFiles?: ReadonlyArray<string> | undefined
}

export type Services =
  | Packs
  | Notes
  | Repository
  | Graph.Graph
  | Cypher.Cypher
  | Knowledge
  | Turns.PackServices
  | NoteStore
  | IndexStore
  | StateDb

/** Every service, for one repository. Building it reads no source file and opens no database. */
export const layerServices = (options: Options = {}): Layer.Layer<Services, SoleraError> =>
  Layer.unwrap(
    Effect.map(locate(options.root ?? ".", { exact: options.exact }), (place) => {
      const envFiles = [...envFilesAround(place.root), ...(options.secretFiles ?? [])]
      const stores = Layer.mergeAll(
        options.masker ?? SecretMasker.layer({ envFiles }),
        layerIndexSqlite(place.indexFolder),
        layerVectorsSqlite(place.indexFolder),
        layerRanker,
        options.embedder ?? embedderOf(process.env),
        stateOf(process.env, place),
        layerMachine(place.indexFolder),
        options.noteStore ? Layer.empty : layerUserNotes,
      )
      const ledger: Layer.Layer<Ledger, SoleraError, StateDb> = options.ledger ?? layerLedgerSql
      const notes: Layer.Layer<NoteStore, SoleraError, StateDb> = options.noteStore ?? layerNotesSql
      const parts = Layer.mergeAll(
        layerAllWorktrees(place, options),
        layerFinder,
        layerRuleFiles,
        layerTokenizer,
        ledger,
        notes,
      )
      return Layer.mergeAll(Turns.layer, layerRepository, layerQuery(place)).pipe(
        Layer.provideMerge(layerGraph),
        Layer.provideMerge(layerMemory),
        Layer.provideMerge(parts),
        Layer.provideMerge(layerMeaning(process.env)),
        Layer.provideMerge(stores),
        Layer.provideMerge(telemetryOf(process.env)),
      )
    }),
  )
