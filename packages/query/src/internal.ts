// Shared by Solera's own packages. Not for use elsewhere: any release may change it.
import { Cypher, type Finder, type Tokenizer } from "@solera/core/internal"
import type { Place } from "@solera/indexer/internal"
import type { Notes } from "@solera/memory"
import { Knowledge, type MemoryServices } from "@solera/memory/internal"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Scope } from "effect/Scope"

type Services = MemoryServices | Notes | Finder | Tokenizer

/** Nothing more of this package is loaded until it is first asked for. */
export const layerQuery = (place: Place): Layer.Layer<Cypher.Cypher | Knowledge, never, Services> =>
  Layer.effectContext(
    Effect.gen(function* () {
      const services = yield* Effect.context<Services | Scope>()
      const loaded = yield* Effect.promise(() => import("./Queries.ts")).pipe(
        Effect.flatMap(({ makeQueries }) => makeQueries(place)),
        Effect.provideContext(services),
        Effect.uninterruptible,
        Effect.cached,
      )
      // What the caller provides, such as where progress is shown, goes before what the layer was built with.
      const bound = <A, E>(effect: Effect.Effect<A, E, Services>): Effect.Effect<A, E> =>
        Effect.updateContext(effect, (own: Context.Context<never>) => Context.merge(services, own))
      const using = <A, E>(use: (all: Effect.Success<typeof loaded>) => Effect.Effect<A, E, Services>) =>
        bound(Effect.flatMap(loaded, use))
      const cypher = Cypher.Cypher.of({
        run: (request) => using(({ run }) => run(request)),
        tables: (cwd) => using(({ tables }) => tables(cwd)),
      })
      return Context.make(Cypher.Cypher, cypher).pipe(
        Context.add(Knowledge, {
          define: (request) => using(({ define }) => define(request)),
          upsert: (request, author) => using(({ upsert }) => upsert(request, author)),
          search: (request) => using(({ search }) => Effect.provideService(search(request), Cypher.Cypher, cypher)),
        }),
      )
    }),
  )
