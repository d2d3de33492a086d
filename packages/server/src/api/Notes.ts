import { userInfo } from "node:os"
import { SoleraError } from "@solera/core"
import { Worktrees } from "@solera/core/internal"
import { type Author, type Note, Notes } from "@solera/memory"
import { Conflicts, completed } from "@solera/memory/internal"
import { Erasing, type Services } from "@solera/node/internal"
import * as Effect from "effect/Effect"
import type * as HttpRouter from "effect/http/HttpRouter"
import * as HttpApiBuilder from "effect/http-api/HttpApiBuilder"
import type * as HttpApiGroup from "effect/http-api/HttpApiGroup"
import type * as Layer from "effect/Layer"
import { Api, type Output } from "./contract/index.ts"
import { rootOf } from "./Worktree.ts"

// A user id need not have a name, as in many containers.
const user = Effect.try(() => userInfo().username).pipe(
  Effect.orElseSucceed(() => "user"),
  Effect.map((name): Author => ({ role: "person", name, source: "page" })),
)

const opposedTo = Effect.fnUntraced(function* ({ id, conflicts }: Note, cwd: string | undefined) {
  const all = conflicts.length > 0 ? yield* Conflicts.list({ cwd }) : []
  return all
    .filter((conflict) => conflicts.includes(conflict.id))
    .flatMap(({ id: conflict, sides }) =>
      sides.flatMap((side): Output<"GET /note">["opposed"] =>
        side.kind === "rule"
          ? [{ conflict, ...side }]
          : side.id === id
            ? []
            : [{ conflict, noteId: side.id, text: side.text }],
      ),
    )
})

export const layer: Layer.Layer<
  HttpApiGroup.Service<"solera", "notes">,
  never,
  HttpRouter.Request<"Requires", Services>
> = HttpApiBuilder.group(Api, "notes", (handlers) =>
  handlers.handleAll({
    "GET /notes": Effect.fnUntraced(function* ({ query: { worktree, prefix, ...request } }) {
      const cwd = yield* rootOf(worktree)
      const query = prefix && request.query ? yield* completed(request.query, cwd) : request.query
      return yield* (yield* Notes).recall({ ...request, query, all: request.status === undefined, cwd })
    }),

    "GET /note": Effect.fnUntraced(function* ({ query: { id, worktree } }) {
      const [notes, cwd] = [yield* Notes, yield* rootOf(worktree)]
      const note = yield* notes.show({ id, cwd })
      return { note, history: yield* notes.history(id, cwd), opposed: yield* opposedTo(note, cwd) }
    }),

    "POST /note": Effect.fnUntraced(function* ({ payload: { worktree, ...request } }) {
      return yield* (yield* Notes).remember({ ...request, cwd: yield* rootOf(worktree) }, yield* user)
    }),

    "POST /note/change": Effect.fnUntraced(function* ({ payload: { worktree, ...request } }) {
      return yield* (yield* Notes).change({ ...request, cwd: yield* rootOf(worktree) }, yield* user)
    }),

    "POST /note/erase": Effect.fnUntraced(function* ({ payload: { id, expectedRevision, confirm = false, worktree } }) {
      const cwd = yield* rootOf(worktree)
      const { revision, shared } = yield* (yield* Notes).show({ id, cwd })
      if (shared && cwd !== undefined && cwd !== (yield* (yield* Worktrees).home.status).root) {
        const hint = `Run \`solera note erase ${id}\` there.`
        return yield* new SoleraError({ code: "unsafe", message: `${shared} lies in another worktree.`, hint })
      }
      if (revision === expectedRevision) return yield* Erasing.erase(id, confirm)
      const message = `Note ${id} is at revision ${revision}, not ${expectedRevision}.`
      return yield* new SoleraError({ code: "stale", message, hint: "Nothing was erased. Read the note again." })
    }),
  }),
)
