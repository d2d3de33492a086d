import * as Effect from "effect/Effect"
import type { Purpose } from "../pack/Artifact.ts"
import { Manifest } from "../pack/Artifact.ts"
import { type Pack, PackItem } from "../pack/Pack.ts"
import { render } from "../pack/Render.ts"
import { SoleraError } from "../SoleraError.ts"
import { Ledger } from "../session/Ledger.ts"
import { type Explanation, type FileAccess, ReplyRecord, reader, readTurn } from "../session/Record.ts"
import { remasking } from "../worktree/Masked.ts"
import { Masker } from "../worktree/Masker.ts"
import { Worktrees } from "../worktree/Worktrees.ts"

interface Counts {
  /** Items, by what the packs did with them. */
  readonly sent: number
  readonly omitted: number
  readonly invalidated: number
  readonly tokens: number
  /** What sending the omitted and patched items in full would have added. */
  readonly tokensSaved: number
}

export interface TurnSummary extends Counts {
  readonly cursor: string
  readonly parent: string | null
  readonly createdAt: string
  /** An `observation` is what a hook saw the agent do with its own tools. It delivers nothing. */
  readonly purpose: Purpose | "compaction" | "observation"
  readonly observed?: ReadonlyArray<FileAccess> | undefined
  readonly artifactId: string | null
  readonly worktree: string
}

export interface SessionSummary extends Counts {
  readonly sessionId: string
  readonly turns: number
  readonly updatedAt: string
}

/** A stored turn's pack. An item whose file is now gone or ignored has lost its text. */
export interface PastReply {
  readonly pack: Pack
  readonly text: string
  readonly explanations: ReadonlyArray<Explanation>
  readonly withheld: ReadonlyArray<string>
}

export const unknown = (what: string, command: string): SoleraError =>
  new SoleraError({
    code: "stale",
    message: `There is no ${what}. Turns are kept for eight days.`,
    hint: `\`solera ${command}\` lists those that there are.`,
  })

export const readManifest: (text: string | undefined) => Manifest | undefined = reader(Manifest)
const readReply = reader(ReplyRecord)

/** Checks an id that a user gave. A listed session needs none: pruning or a repair may empty it at any time. */
export const requireSession = Effect.fnUntraced(function* (
  sessionId: string,
): Effect.fn.Return<string, SoleraError, Ledger> {
  const stored = yield* (yield* Ledger).turns(sessionId, 0)
  return stored.length > 0 ? sessionId : yield* unknown(`session ${sessionId}`, "sessions")
})

/** Oldest first. */
export const turns = Effect.fnUntraced(function* (
  sessionId: string,
): Effect.fn.Return<ReadonlyArray<TurnSummary>, SoleraError, Ledger> {
  const stored = yield* (yield* Ledger).turns(sessionId, 0)
  return stored.flatMap(({ cursor, createdAt, body }) => {
    const record = readTurn(body)
    if (record === undefined || record.subagent !== undefined || record.observed?.length === 0) return []
    const {
      purpose = record.observed ? "observation" : "compaction",
      artifact = null,
      sent = 0,
      omitted = 0,
      invalidated = 0,
      saved = 0,
    } = record.pack ?? {}
    const { parent, worktree, observed } = record
    const counts = { sent, omitted, invalidated, tokens: observed ? 0 : record.tokens, tokensSaved: saved }
    return {
      cursor,
      parent,
      createdAt: new Date(createdAt).toISOString(),
      purpose,
      artifactId: artifact,
      worktree,
      ...(observed && { observed }),
      ...counts,
    }
  })
})

/** Latest first. A compaction is reported for every session that it may concern, so it makes none the latest. */
export const sessions = Effect.fnUntraced(function* (
  sessionIds: ReadonlyArray<string>,
): Effect.fn.Return<ReadonlyArray<SessionSummary>, SoleraError, Ledger> {
  const summaries: Array<SessionSummary> = []
  for (const sessionId of sessionIds) {
    const all = yield* turns(sessionId)
    if (all.length === 0) continue
    const total = (field: keyof Counts): number => all.reduce((sum, turn) => sum + turn[field], 0)
    const own = all.filter(({ purpose }) => purpose !== "compaction")
    summaries.push({
      sessionId,
      turns: own.filter(({ artifactId }) => artifactId !== null).length,
      updatedAt: (own.at(-1) ?? all.at(-1))?.createdAt ?? "",
      sent: total("sent"),
      omitted: total("omitted"),
      invalidated: total("invalidated"),
      tokens: total("tokens"),
      tokensSaved: total("tokensSaved"),
    })
  }
  return summaries.sort((a, b) => b.updatedAt.localeCompare(a.updatedAt))
})

export interface PastItem extends Omit<PackItem, "text" | "patch" | "excerpts"> {
  readonly sessionId: string
  readonly cursor: string
  readonly createdAt: string
}

/** Every item that a session's packs had in one of these states, oldest first and without text. */
export const mentions = Effect.fnUntraced(function* (
  sessionId: string,
  states: ReadonlyArray<PackItem["state"]>,
): Effect.fn.Return<ReadonlyArray<PastItem>, SoleraError, Ledger | Masker> {
  const ledger = yield* Ledger
  const stored = yield* ledger.turns(sessionId, 0)
  const keys = stored.map(({ body }) => readTurn(body)?.pack?.reply ?? "")
  const [blobs, remask] = [yield* ledger.blobs([...new Set(keys)]), yield* remasking]
  return stored.flatMap(({ cursor, createdAt }, at) =>
    (readReply(remask(blobs.get(keys[at] ?? "")))?.items ?? [])
      .filter(({ shown }) => states.includes(shown.state))
      .map(({ shown: { patch: _patch, excerpts: _excerpts, ...shown } }) => ({
        ...shown,
        sessionId,
        cursor,
        createdAt: new Date(createdAt).toISOString(),
      })),
  )
})

/** The items that a session's packs last spoke of as omitted or on offer. */
export const omissions = Effect.fnUntraced(function* (
  sessionId: string,
): Effect.fn.Return<ReadonlyArray<PastItem>, SoleraError, Ledger | Masker> {
  const latest = new Map<string, PastItem>()
  for (const mention of yield* mentions(sessionId, PackItem.fields.state.literals)) {
    if (mention.id === "*") latest.clear()
    else latest.set(mention.id, mention)
  }
  return [...latest.values()].filter(({ state }) => state === "OMIT_UNCHANGED" || state === "RESTORE_AVAILABLE")
})

/** What the agent got on one turn. */
export const reply = Effect.fnUntraced(function* (
  cursor: string,
): Effect.fn.Return<PastReply, SoleraError, Ledger | Masker | Worktrees> {
  const [ledger, worktrees] = [yield* Ledger, yield* Worktrees]
  const turn = yield* ledger.turn(cursor)
  const record = turn && readTurn(turn.body)
  const key = record?.pack?.reply
  const stored = key === undefined ? undefined : readReply((yield* remasking)((yield* ledger.blobs([key])).get(key)))
  if (!turn || !record?.pack || !stored) return yield* unknown(`turn ${cursor}`, "sessions")

  const { files, open } = yield* ((yield* worktrees.named(record.worktree)) ?? worktrees.home).workspace
  const { mask } = yield* (yield* Masker).current
  const texts = yield* ledger.blobs(stored.items.flatMap(({ textKey }) => textKey ?? []))
  const unlisted = new Set(
    stored.items.flatMap(({ shown: { path } }) => (path === undefined || files.has(path) ? [] : path)),
  )
  const unserved = yield* Effect.filter(unlisted, (path) => Effect.map(open(path), (file) => file === undefined))
  const withheld: Array<string> = []
  const items = stored.items.map(({ shown: { patch, excerpts, ...shown }, textKey }): PackItem => {
    const text = textKey && texts.get(textKey)
    if ((textKey ?? patch ?? excerpts) === undefined) return shown
    if ((shown.path !== undefined && unserved.includes(shown.path)) || (textKey !== undefined && text === undefined)) {
      withheld.push(shown.id)
      return shown
    }
    return {
      ...shown,
      ...(text !== undefined && { text: mask(text).text }),
      ...(patch !== undefined && { patch }),
      ...(excerpts && { excerpts }),
    }
  })
  const pack: Pack = {
    format: "solera.pack/1",
    sessionId: turn.sessionId,
    cursor,
    artifactId: record.pack.artifact,
    ...stored,
    worktree: record.worktree || undefined,
    tokens: record.tokens,
    items,
  }
  return { pack, text: render(pack), explanations: stored.items.map(({ why }) => why), withheld }
})
