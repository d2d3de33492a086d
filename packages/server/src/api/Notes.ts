import { userInfo } from "node:os"
import { type Author, Notes } from "@solera/memory"
import * as Effect from "effect/Effect"
import * as HttpApiBuilder from "effect/http-api/HttpApiBuilder"
import { Api } from "./contract/index.ts"
import { rootOf } from "./Worktree.ts"

// A user id need not have a name, as in many containers.
const user = Effect.try(() => userInfo().username).pipe(
  Effect.orElseSucceed(() => "user"),
  Effect.map((name): Author => ({ role: "person", name, source: "page" })),
)

export const layer = HttpApiBuilder.group(Api, "notes", (handlers) =>
  handlers.handleAll({
    "GET /notes": Effect.fnUntraced(function* ({ query: { worktree, ...request } }) {
      return yield* (yield* Notes).recall({
        ...request,
        all: request.status === undefined,
        cwd: yield* rootOf(worktree),
      })
    }),

    "GET /note": Effect.fnUntraced(function* ({ query: { id, worktree } }) {
      const notes = yield* Notes
      return { note: yield* notes.show({ id, cwd: yield* rootOf(worktree) }), history: yield* notes.history(id) }
    }),

    "POST /note": Effect.fnUntraced(function* ({ payload: { worktree, ...request } }) {
      return yield* (yield* Notes).remember({ ...request, cwd: yield* rootOf(worktree) }, yield* user)
    }),

    "POST /note/change": Effect.fnUntraced(function* ({ payload: { worktree, ...request } }) {
      return yield* (yield* Notes).change({ ...request, cwd: yield* rootOf(worktree) }, yield* user)
    }),
  }),
)
