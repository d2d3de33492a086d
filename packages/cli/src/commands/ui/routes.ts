import { join } from "node:path"
import type { Tokenizer } from "@solera/core/internal"
import type { Services } from "@solera/node/internal"
import type { Route } from "@solera/server"
import type { ClientRegistry } from "@solera/server/internal"
import { Api, Page } from "@solera/server/internal/page"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { ledgerOf } from "../folder/context.ts"
import type { Target } from "../folder/Target.ts"

/** The page and its JSON API. */
export const pageRoutes = Effect.fnUntraced(function* (
  target: Target,
  clients: Effect.Effect<ReadonlyArray<ClientRegistry.ConnectedClient>>,
): Effect.fn.Return<ReadonlyArray<Route>, never, Services | Scope.Scope> {
  const ledger = Effect.provideContext(ledgerOf(target), yield* Effect.context<Tokenizer>())
  // All of the bundle's code lies flat in dist/, and the page in dist/ui/.
  return [yield* Api.make({ folder: target.folder, clients, ledger }), Page.files(join(import.meta.dirname, "ui"))]
})
