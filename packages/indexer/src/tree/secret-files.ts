import { dirname, join, relative } from "node:path"
import type { SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import { type Checkout, checkoutAt, nameOf } from "../git/checkout.ts"
import { type Listing, makeLister } from "./listing.ts"
import type { Repositories } from "./repository.ts"
import { SECRETS_FILE } from "./skipping.ts"

/**
 * The `secrets.env` files whose values are masked in a worktree. An ignored file is never checked out, so those of a
 * linked worktree include the main one's.
 */
export function makeSecretFiles(
  checkout: Checkout | undefined,
  repositories: Repositories,
): (own: Listing) => Effect.Effect<ReadonlyArray<string>, SoleraError> {
  const main = checkout && nameOf(checkout) !== "" ? checkoutAt(dirname(checkout.commonFolder)) : undefined
  if (!checkout || main?.commonFolder !== checkout.commonFolder) return (own) => Effect.succeed(own.envFiles)
  const listMain = makeLister(main.root, main, repositories)
  /** A broken `solera.json` in the main worktree must neither stop this one nor unmask a value. */
  const counterparts = ({ files }: Listing) => {
    const folders = new Set(files.map(({ absolute }) => relative(checkout.root, dirname(absolute))))
    return Array.from(folders, (folder) => join(main.root, folder, SECRETS_FILE))
  }
  return (own) =>
    Effect.match(listMain, {
      onSuccess: ({ envFiles }) => [...own.envFiles, ...envFiles],
      onFailure: () => [...own.envFiles, ...counterparts(own)],
    })
}
