import { Ledger, Masker, type PackItem, Packs, type SoleraError, type StoredSession } from "@solera/core"
import { changesIn, History, withRefreshOptions } from "@solera/core/internal"
import { wordsInCommon } from "@solera/indexer/internal"
import { Ledgers } from "@solera/storage"
import * as Effect from "effect/Effect"
import * as HttpApiBuilder from "effect/http-api/HttpApiBuilder"
import { whetherServed } from "./Absence.ts"
import { Api, type Output } from "./contract/index.ts"
import { rootOf, snapshotOf } from "./Worktree.ts"

type Request = Output<"GET /reply">["request"]
type Item = Output<"GET /reply">["items"][number]
type Timeline = Output<"GET /turns">
type Listed = Output<"GET /sessions">["sessions"][number] & { readonly words: string }

const TITLE_LENGTH = 200
/** Ranking reads no more of a task. */
const LONGEST_MATCHED = 40_000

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

/** A session, and in lower case what a filter looks through. */
const summarise = Effect.fnUntraced(function* ({ sessionId }: StoredSession) {
  const artifactIds = (yield* History.turns(sessionId)).flatMap(({ artifactId }) => artifactId ?? [])
  const requests = yield* requestsOf(artifactIds)
  const titles = [...new Set(artifactIds.map((id) => titleOf(requests.get(id))))].filter(Boolean)
  const words = [sessionId, ...titles].join("\n").toLowerCase()
  return (yield* History.sessions([sessionId])).map((summary) => ({ ...summary, title: titles[0] ?? "", words }))
})

/** The ledger stores what a hook saw as a turn, but it has no reply, so the API lists it apart. */
function timelineOf(stored: ReadonlyArray<History.TurnSummary>, requests: ReadonlyMap<string, Request>): Timeline {
  const turns: Array<Timeline["turns"][number]> = []
  const observed: Array<Timeline["observed"][number]> = []
  const standsFor = new Map<string | null, string | null>()
  for (const { purpose, ...turn } of stored) {
    const { cursor, createdAt, artifactId } = turn
    const parent = standsFor.has(turn.parent) ? (standsFor.get(turn.parent) ?? null) : turn.parent
    if (purpose === "observation") standsFor.set(cursor, parent)
    else turns.push({ ...turn, purpose, parent, title: titleOf(requests.get(artifactId ?? "")) })
    for (const access of turn.observed ?? [])
      observed.push({ ...access, createdAt, after: turns.at(-1)?.cursor ?? null })
  }
  return { turns, observed }
}

const matchedIn = ({ task, query }: Request, text: string): Item["matched"] => {
  const asked = task ?? query
  if (typeof asked !== "string") return undefined
  const start = asked.slice(0, LONGEST_MATCHED)
  return { words: wordsInCommon(start, text), spellings: wordsInCommon(text, start) }
}

/** `unsent` gives the text of an item that the pack only names, where that is known. */
const explained = Effect.fnUntraced(function* (
  { pack, text, explanations, withheld }: History.PastReply,
  unsent: (item: PackItem) => Effect.Effect<string | undefined, SoleraError> = () => Effect.undefined,
) {
  const request = (yield* requestsOf([pack.artifactId])).get(pack.artifactId) ?? {}
  const changes = yield* changesIn(pack)
  const items = yield* Effect.forEach(
    pack.items,
    Effect.fnUntraced(function* (item, at) {
      const { id, path, symbol, patch, excerpts = [], reason = "" } = item
      const body = item.text ?? patch ?? (yield* unsent(item)) ?? excerpts.map(({ text }) => text).join("\n")
      const matched =
        item.state === "INVALIDATE_PREVIOUS" ? undefined : matchedIn(request, [path, symbol, body].join("\n"))
      return { ...item, reason, ...explanations[at], matched, change: changes.get(id), withheld: withheld.includes(id) }
    }),
  )
  return { ...pack, request, text, items }
})

/** A ledger of its own, gone with the request, so that a trial is part of no session. */
const unrecorded = Effect.provide(Ledgers.layerMemory, { local: true })

export const layer = HttpApiBuilder.group(Api, "sessions", (handlers) => {
  // The page asks every few seconds, and only a session that has gained or lost a turn needs reading again.
  const known = new Map<string, { readonly key: string; readonly listed: ReadonlyArray<Listed> }>()
  return handlers.handleAll({
    "GET /sessions": Effect.fnUntraced(function* ({ query: { query = "", limit = 50 } }) {
      const stored = yield* (yield* Ledger).sessions
      const { fingerprint } = yield* (yield* Masker).current
      const wanted = query.toLowerCase().match(/\S+/g) ?? []
      const found: Array<Listed> = []
      for (const session of stored) {
        // The ledger counts a compaction as a turn, so its time is only the latest that a session's can be.
        const last = found[limit - 1]
        if (wanted.length === 0 && last && Date.parse(last.updatedAt) >= session.updatedAt) break
        const [key, before] = [JSON.stringify([session, fingerprint]), known.get(session.sessionId)]
        const listed = before?.key === key ? before.listed : yield* summarise(session)
        known.set(session.sessionId, { key, listed })
        found.push(...listed.filter(({ words }) => wanted.every((word) => words.includes(word))))
        found.sort((a, b) => b.updatedAt.localeCompare(a.updatedAt))
      }
      return { sessions: found.slice(0, limit), total: wanted.length > 0 ? found.length : stored.length }
    }),

    "GET /turns": Effect.fnUntraced(function* ({ query: { sessionId } }) {
      const turns = yield* History.turns(sessionId)
      if (turns.length === 0) yield* History.requireSession(sessionId)
      return timelineOf(turns, yield* requestsOf(turns.map(({ artifactId }) => artifactId)))
    }),

    "GET /reply": ({ query: { cursor } }) =>
      History.reply(cursor).pipe(
        withRefreshOptions({ wait: 0 }),
        Effect.flatMap((reply) => explained(reply)),
      ),

    "POST /trial": Effect.fnUntraced(function* ({ payload: { task, tokenBudget, worktree } }) {
      const reply = yield* (yield* Packs).compile({ task, tokenBudget, cwd: yield* rootOf(worktree) })
      const snapshot = yield* snapshotOf(worktree).pipe(withRefreshOptions({ wait: 0 }))
      return yield* explained({ ...reply, withheld: [] }, ({ path, lines }) =>
        path === undefined || lines === undefined
          ? Effect.undefined
          : Effect.map(snapshot.text(path), (text) =>
              text
                ?.split("\n", lines[1])
                .slice(lines[0] - 1)
                .join("\n"),
            ),
      )
    }, unrecorded),

    "POST /why": Effect.fnUntraced(function* ({ payload: { path: asked, task, tokenBudget, worktree } }) {
      const request = { task, tokenBudget, why: asked.trim(), cwd: yield* rootOf(worktree) }
      const why = task === undefined ? undefined : (yield* (yield* Packs).compile(request)).why
      return why ?? (yield* whetherServed(yield* snapshotOf(worktree), request.why))
    }, unrecorded),
  })
})
