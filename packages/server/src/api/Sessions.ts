import { Ledger, Masker, Packs, type StoredSession } from "@solera/core"
import { History, withRefreshOptions } from "@solera/core/internal"
import { Ledgers } from "@solera/storage"
import * as Effect from "effect/Effect"
import * as HttpApiBuilder from "effect/http-api/HttpApiBuilder"
import { Api, type Output } from "./contract/index.ts"
import { rootOf } from "./Worktree.ts"

type Request = Output<"GET /reply">["request"]

const TITLE_LENGTH = 200

const masked = (request: Request, mask: (text: string) => { readonly text: string }): Request =>
  JSON.parse(JSON.stringify(request), (_, value: unknown) => (typeof value === "string" ? mask(value).text : value))

/** What was asked, by artifact id. It is masked again, since a value may have become a known secret. */
const requestsOf = Effect.fnUntraced(function* (artifactIds: ReadonlyArray<string | null | undefined>) {
  const blobs = yield* (yield* Ledger).blobs([...new Set(artifactIds.flatMap((id) => id ?? []))])
  const { mask } = yield* (yield* Masker).current
  return new Map(Array.from(blobs, ([id, text]) => [id, masked(History.readManifest(text)?.request ?? {}, mask)]))
})

const titleOf = ({ task, query, targets, restore }: Request = {}): string =>
  [task, query, targets, restore]
    .flat()
    .filter((part) => typeof part === "string")
    .join(", ")
    .trim()
    .slice(0, TITLE_LENGTH)
    .replace(/\s+/g, " ")

const summarise = Effect.fnUntraced(function* ({ sessionId }: StoredSession) {
  const first = (yield* History.turns(sessionId)).flatMap(({ artifactId }) => artifactId ?? []).slice(0, 5)
  const requests = yield* requestsOf(first)
  const title = first.map((id) => titleOf(requests.get(id))).find(Boolean) ?? ""
  return (yield* History.sessions([sessionId])).map((summary) => ({ ...summary, title }))
})

const explained = (
  { pack, text, explanations, withheld }: History.PastReply,
  request: Request,
): Output<"GET /reply"> => ({
  ...pack,
  request,
  text,
  items: pack.items.map((item, at) => ({
    ...item,
    reason: item.reason ?? "",
    ...explanations[at],
    withheld: withheld.includes(item.id),
  })),
})

export const layer = HttpApiBuilder.group(Api, "sessions", (handlers) => {
  // The page asks every few seconds, and only a session that has gained or lost a turn needs reading again.
  let known = new Map<string, Output<"GET /sessions">["sessions"]>()
  return handlers.handleAll({
    "GET /sessions": Effect.fnUntraced(function* ({ query: { limit = 50 } }) {
      const stored = yield* (yield* Ledger).sessions
      const { fingerprint } = yield* (yield* Masker).current
      const latest: typeof known = new Map()
      for (const session of stored.slice(0, limit)) {
        const key = JSON.stringify([session, fingerprint])
        latest.set(key, known.get(key) ?? (yield* summarise(session)))
      }
      known = latest
      return { sessions: [...latest.values()].flat(), total: stored.length }
    }),

    "GET /turns": Effect.fnUntraced(function* ({ query: { sessionId } }) {
      const turns = yield* History.turns(sessionId)
      if (turns.length === 0) yield* History.requireSession(sessionId)
      const requests = yield* requestsOf(turns.map(({ artifactId }) => artifactId))
      return { turns: turns.map((turn) => ({ ...turn, title: titleOf(requests.get(turn.artifactId ?? "")) })) }
    }),

    "GET /reply": Effect.fnUntraced(function* ({ query: { cursor } }) {
      const reply = yield* History.reply(cursor).pipe(withRefreshOptions({ wait: 0 }))
      const { artifactId } = reply.pack
      return explained(reply, (yield* requestsOf([artifactId])).get(artifactId) ?? {})
    }),

    "POST /trial": Effect.fnUntraced(
      function* ({ payload: { task, tokenBudget, worktree } }) {
        const reply = yield* (yield* Packs).compile({ task, tokenBudget, cwd: yield* rootOf(worktree) })
        const { artifactId } = reply.pack
        return explained({ ...reply, withheld: [] }, (yield* requestsOf([artifactId])).get(artifactId) ?? {})
      },
      // A ledger of its own, gone with the request, so that a trial is part of no session.
      Effect.provide(Ledgers.layerMemory, { local: true }),
    ),
  })
})
