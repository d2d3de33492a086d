import { Packs, type ReadRequest, type Reply, SoleraError } from "@solera/core"
import { Target, Worktrees } from "@solera/core/internal"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Guard from "./Guard.ts"
import * as Products from "./Products.ts"
import { type Written, write } from "./Writing.ts"

/** The files of one agent folder, as an agent may read and write them. */
export class Folder extends Context.Service<
  Folder,
  {
    readonly root: string
    /** The paths that `read` can serve, the archive's among them. */
    readonly files: Effect.Effect<ReadonlyArray<string>, SoleraError>
    /** `target` is `PATH`, `PATH:FROM-TO` or `PATH#HEADING`. It is a turn like any other read; `restore` narrows it to those items. */
    readonly read: (
      target: string,
      handle: Pick<ReadRequest, "cursor" | "sessionId" | "tokenBudget" | "restore">,
    ) => Effect.Effect<Reply, SoleraError>
    readonly write: (path: string, content: string) => Effect.Effect<Written, SoleraError>
  }
>()("@solera/folder/Folder") {}

/** Provide it with services whose root is the folder's, apart from those of any repository served beside it. */
export const layerFolder = (root: string): Layer.Layer<Folder, never, Packs | Worktrees> =>
  Layer.effect(
    Folder,
    Effect.map(Effect.context<Packs | Worktrees>(), (own) => ({
      root,
      files: Effect.map(Products.admitted(root, Context.get(own, Worktrees).home.refresh), ({ files }) => [
        ...files.keys(),
      ]),
      read: Effect.fnUntraced(function* (target, handle) {
        if (target.trim() === "")
          return yield* new SoleraError({
            code: "usage",
            message: "The path is empty.",
            hint: "overview lists the files.",
          })
        // The name may end where a range or a heading starts, or hold those marks itself.
        for (const place of [target, ...(handle.restore ?? []).filter((token) => Target.RANGE.test(token))])
          for (const { index } of place.slice(0, 4096).matchAll(new RegExp(`${Target.RANGE.source}|#|$`, "g")))
            yield* Guard.readable(root, place.slice(0, index))
        const targets = handle.restore?.length ? [] : [target]
        return yield* Products.admitted(root, (yield* Packs).read({ ...handle, targets }))
      }, Effect.provideContext(own)),
      write: (path, content) => Effect.provideContext(Products.admitted(root, write(path, content)), own),
    })),
  )
