import { Ledger, SoleraError } from "@solera/core"
import { Handle, History, Proofs, Turns } from "@solera/core/internal"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import { common, maybe, toggle, withFlag } from "../../Flags.ts"
import { show, table, warn } from "../../Output.ts"
import { inRepository } from "../../Repository.ts"
import { flagsOf, requestOf } from "../../RequestFlags.ts"
import { deliver } from "./Delivery.ts"

const RECENT = 50
const session = maybe(Flag.String("session"), `Only this session (default: the latest ${RECENT})`)

const sessionIds = Effect.fnUntraced(function* (only: string | undefined) {
  const ledger = yield* Ledger
  const ids =
    only === undefined
      ? (yield* ledger.sessions).slice(0, RECENT).map(({ sessionId }) => sessionId)
      : [yield* History.requireSession(only)]
  yield* Effect.forEach(yield* ledger.losses, warn)
  return ids
})

const place = ({ path, lines, kind }: History.PastItem): string => (path ? `${path}:${lines?.join("-")}` : (kind ?? ""))

export const sessions = Command.make(
  "sessions",
  { session: maybe(Flag.String("session"), "List this session's turns"), ...common },
  ({ repo, json, session }) =>
    inRepository(
      repo,
      Effect.gen(function* () {
        const counts = ["sent", "omitted", "invalidated", "tokens", "tokensSaved"] as const
        const head = [...counts.slice(0, -1), "tokens saved"]
        if (session !== undefined) {
          const turns = yield* History.turns(session)
          if (turns.length === 0) yield* History.requireSession(session)
          const rows = turns.map((turn) => [
            turn.cursor,
            turn.createdAt,
            turn.purpose,
            ...counts.map((field) => turn[field]),
            (turn.observed ?? []).map(({ action, path }) => `${action} ${path}`).join(", "),
          ])
          return yield* show(json, { sessionId: session, turns }, () =>
            table(["cursor", "time", "turn", ...head, "observed"], rows, "No turns."),
          )
        }
        const all = yield* History.sessions(yield* sessionIds(undefined))
        const rows = all.map((one) => [one.sessionId, one.updatedAt, one.turns, ...counts.map((field) => one[field])])
        yield* show(json, { sessions: all }, () =>
          table(["session", "last turn", "turns", ...head], rows, "No sessions yet."),
        )
      }),
    ),
).pipe(Command.withDescription("List the latest sessions, with what was sent, omitted, invalidated and saved"))

export const stale = Command.make("stale", { session, ...common }, ({ repo, json, session }) =>
  inRepository(
    repo,
    Effect.gen(function* () {
      const found = yield* Effect.forEach(yield* sessionIds(session), (id) =>
        History.mentions(id, ["INVALIDATE_PREVIOUS"]),
      )
      const items = found.flat()
      const rows = items.map((item) => [item.sessionId, item.createdAt, item.id, place(item), item.reason ?? ""])
      yield* show(json, { items }, () =>
        table(["session", "time", "id", "place", "reason"], rows, "Nothing was invalidated."),
      )
    }),
  ),
).pipe(Command.withDescription("List the items that packs have invalidated"))

export const omitted = Command.make(
  "omitted",
  {
    handle: flagsOf(Handle, ["resetSession"]),
    token: maybe(Flag.String("token"), "Restore the item with this id"),
    with: withFlag,
    ...common,
  },
  ({ repo, json, token, handle, with: further }) =>
    inRepository(
      repo,
      Effect.gen(function* () {
        const given = yield* requestOf(Handle, handle, repo)
        if (!given.sessionId && !given.cursor) {
          return yield* new SoleraError({
            code: "usage",
            message: "No session is named.",
            hint: "Give --session ID or --cursor C.",
          })
        }
        if (token !== undefined) return yield* deliver(yield* Turns.restore(given, token), json)
        const turn = given.cursor ? yield* (yield* Ledger).turn(given.cursor) : undefined
        const sessionId = turn?.sessionId ?? given.sessionId
        if (sessionId === undefined) return yield* History.unknown(`turn ${given.cursor}`, "sessions")
        const items = yield* History.omissions(yield* History.requireSession(sessionId))
        const rows = items.map((item) => [item.id, item.state, place(item), item.symbol ?? ""])
        yield* show(json, { items }, () => table(["token", "state", "place", "symbol"], rows, "Nothing is omitted."))
      }),
      further,
    ),
).pipe(Command.withDescription("List what a session's packs left out, or restore one item"))

export const artifacts = Command.make(
  "artifacts",
  {
    session,
    artifact: maybe(Flag.String("artifact"), "Show this artifact, checked against the tree, as Markdown or JSON"),
    check: toggle("check", "With --artifact, exit 3 unless every proof holds"),
    with: withFlag,
    ...common,
  },
  ({ repo, json, session, artifact, check, with: further }) =>
    inRepository(
      repo,
      Effect.gen(function* () {
        if (artifact !== undefined) {
          const checked = yield* Proofs.check(artifact)
          if (check && !checked.current) process.exitCode = 3
          return yield* show(json, checked, Proofs.markdown)
        }
        if (check)
          return yield* new SoleraError({
            code: "usage",
            message: "--check needs an artifact.",
            hint: "Give --artifact ID.",
          })
        const all = yield* Proofs.list(yield* sessionIds(session))
        const rows = all.map(({ artifactId, createdAt, purpose, items, request }) => {
          const asked = String(request.task ?? request.query ?? request.targets)
          return [artifactId, createdAt, purpose, items, asked.slice(0, 60)]
        })
        yield* show(json, { artifacts: all }, () =>
          table(["artifact", "time", "turn", "items", "asked"], rows, "No artifacts yet."),
        )
      }),
      further,
    ),
).pipe(Command.withDescription("List stored artifacts, or show one with its proofs"))
