import { resolve } from "node:path"
import { type Masker, SoleraError } from "@solera/core"
import { type IndexStore, type OpenWorktree, type Worktree, Worktrees } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Scope } from "effect/Scope"
import { type Checkout, checkoutAt, checkoutsAround, folderOf, nameOf, worktreeNames } from "../git/checkout.ts"
import { Git } from "../git/Git.ts"
import { layerGit } from "../git/layers.ts"
import { type Place, realFolder, realPath, relocate, within } from "../tree/place.ts"
import { makeHost } from "./host.ts"

const alone = (worktree: Worktree): OpenWorktree => ({ ...worktree, workspace: worktree.refresh })

const make = Effect.fnUntraced(function* (start: Place) {
  const services = yield* Effect.context<Git | IndexStore | Masker | Scope>()
  const git = yield* Git
  let place = start
  const opened = new Map<string, OpenWorktree>()

  const worktreeAt = Effect.fnUntraced(function* (at: Place) {
    const key = `${at.checkout?.gitFolder}\0${at.root}`
    const worktree = opened.get(key) ?? alone(yield* makeHost(at))
    opened.set(key, worktree)
    return worktree
  }, Effect.provideContext(services))

  const homeNow = Effect.gen(function* () {
    place = yield* relocate(place)
    return yield* worktreeAt(place)
  })
  const home = alone({
    refresh: Effect.flatMap(homeNow, ({ refresh }) => refresh),
    status: Effect.flatMap(homeNow, ({ status }) => status),
  })

  const open = (checkout: Checkout): Effect.Effect<OpenWorktree> =>
    checkout.root === place.root ? Effect.succeed(home) : worktreeAt({ ...place, root: checkout.root, checkout })

  const isOurs = (checkout: Checkout) => checkout.commonFolder === place.checkout?.commonFolder

  const checkoutNamed = (name: string): Checkout | undefined => {
    if (name === nameOf(place.checkout)) return place.checkout
    const folder = place.checkout && folderOf(place.checkout, name)
    const checkout = folder ? checkoutAt(realPath(folder)) : undefined
    return checkout && isOurs(checkout) && nameOf(checkout) === name ? checkout : undefined
  }

  const list = Effect.suspend(() => {
    if (!place.checkout) return Effect.succeed([{ name: "", root: place.root, branch: null }])
    return Effect.forEach(
      worktreeNames(place.checkout).flatMap((name) => checkoutNamed(name) ?? []),
      (checkout) =>
        Effect.map(git.head(checkout), ({ branch }) => ({ name: nameOf(checkout), root: checkout.root, branch })),
    )
  })

  return Worktrees.of({
    list,
    home,
    at: Effect.fnUntraced(function* (folder) {
      // Another worktree can still be served when this one is gone.
      const real = yield* Effect.tapError(realFolder(resolve(place.root, folder)), () => homeNow)
      const checkout = [...checkoutsAround(real)].find(isOurs)
      if (checkout) return yield* open(checkout)
      if (within(place.root, real) !== undefined) return home
      return yield* new SoleraError({
        code: "unsafe",
        message: `${folder} is in no worktree of ${place.root}.`,
        hint: "Name a folder of this repository, or start another Solera for that one.",
      })
    }),
    named: Effect.fnUntraced(function* (name) {
      if (name === nameOf(place.checkout)) return home
      const checkout = checkoutNamed(name)
      return checkout && (yield* open(checkout))
    }),
  })
})

/** The worktrees of the repository at this place. All of them share the index of the one that Solera started in. */
export const layerWorktrees = (
  place: Place,
  git: Layer.Layer<Git> = layerGit,
): Layer.Layer<Worktrees, never, IndexStore | Masker> => Layer.provide(Layer.effect(Worktrees, make(place)), git)
