import { Ledger } from "@solera/core"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { describe, hasLostRecords } from "../state-db/Losses.ts"
import { rows } from "../state-db/Rows.ts"
import { StateDb } from "../state-db/StateDb.ts"

const Text = Schema.String
const Count = Schema.Number
const asTurns = rows({ cursor: Text, sessionId: Text, sequence: Count, createdAt: Count, body: Text })
const asSessions = rows({ sessionId: Text, turns: Count, updatedAt: Count })
const asBlobs = rows({ hash: Text, content: Schema.fromJsonString(Text) })

const TURN = `cursor, session_id AS "sessionId", sequence, created_at AS "createdAt", body`
const BATCH = 500
// A blob's time of use is rewritten at most this often, and so may lag by as much.
const TOUCH = 3_600_000

/** The ledger in the state database, SQLite or PostgreSQL. */
export const layerLedgerSql: Layer.Layer<Ledger, never, StateDb> = Layer.effect(
  Ledger,
  Effect.gen(function* () {
    const { repository, read, write, damage } = yield* StateDb
    return Ledger.of({
      append: ({ cursor, sessionId, createdAt, body }, blobs) =>
        write(
          `session ${sessionId}`,
          Effect.fnUntraced(function* (sql) {
            // In one order, so that two turns with blobs in common cannot deadlock.
            const sorted = [...blobs].sort(([a], [b]) => (a < b ? -1 : 1))
            for (const batch of Arr.chunksOf(sorted, BATCH)) {
              // As JSON, since PostgreSQL's text cannot hold a NUL.
              const values = Arr.map(batch, ([hash, text]) => ({
                repository,
                hash,
                used_at: createdAt,
                content: JSON.stringify(text),
              }))
              yield* sql`INSERT INTO solera_blobs ${sql.insert(values)}
                ON CONFLICT (repository, hash) DO UPDATE SET used_at = excluded.used_at
                WHERE solera_blobs.used_at < ${createdAt - TOUCH}`
            }
            yield* sql`INSERT INTO solera_turns (repository, session_id, sequence, cursor, created_at, confirmed, body)
              VALUES (${repository}, ${sessionId},
                (SELECT COALESCE(MAX(sequence), 0) + 1 FROM solera_turns WHERE repository = ${repository} AND session_id = ${sessionId}),
                ${cursor}, ${createdAt}, 0, ${body})`
          }),
        ),
      confirm: (cursor) =>
        write(`turn ${cursor}`, (sql) =>
          Effect.asVoid(
            sql`UPDATE solera_turns SET confirmed = 1 WHERE repository = ${repository} AND cursor = ${cursor}`,
          ),
        ),
      turn: (cursor) =>
        read((sql) =>
          sql`SELECT ${sql.literal(TURN)} FROM solera_turns WHERE repository = ${repository} AND cursor = ${cursor}`.pipe(
            Effect.flatMap(asTurns),
            Effect.map(([turn]) => turn),
          ),
        ),
      newest: (sessionId) =>
        read((sql) =>
          sql`SELECT ${sql.literal(TURN)} FROM solera_turns
            WHERE repository = ${repository} AND session_id = ${sessionId} AND confirmed = 1
            ORDER BY sequence DESC LIMIT 1`.pipe(
            Effect.flatMap(asTurns),
            Effect.map(([turn]) => turn),
          ),
        ),
      turns: (sessionId, after) =>
        read((sql) =>
          sql`SELECT ${sql.literal(TURN)} FROM solera_turns
            WHERE repository = ${repository} AND session_id = ${sessionId} AND sequence > ${after}
            ORDER BY sequence`.pipe(Effect.flatMap(asTurns)),
        ),
      sessions: read((sql) =>
        sql`SELECT session_id AS "sessionId", CAST(COUNT(*) AS INTEGER) AS turns, MAX(created_at) AS "updatedAt"
          FROM solera_turns WHERE repository = ${repository} GROUP BY session_id ORDER BY 3 DESC`.pipe(
          Effect.flatMap(asSessions),
        ),
      ),
      blobs: (keys) =>
        Effect.forEach(Arr.chunksOf(keys, BATCH), (batch) =>
          read((sql) =>
            sql`SELECT hash, content FROM solera_blobs WHERE repository = ${repository} AND ${sql.in("hash", batch)}`.pipe(
              Effect.flatMap(asBlobs),
            ),
          ),
        ).pipe(Effect.map((found) => new Map(found.flat().map(({ hash, content }) => [hash, content])))),
      prune: ({ turnsBefore, sessionsBefore }) =>
        write(
          "prune",
          Effect.fnUntraced(function* (sql) {
            yield* sql`DELETE FROM solera_turns WHERE repository = ${repository} AND created_at < ${turnsBefore}
              AND (created_at < ${sessionsBefore} OR confirmed = 0 OR EXISTS (
                SELECT 1 FROM solera_turns later
                WHERE later.repository = solera_turns.repository AND later.session_id = solera_turns.session_id
                  AND later.sequence > solera_turns.sequence AND later.confirmed = 1))`
            yield* sql`DELETE FROM solera_blobs WHERE repository = ${repository} AND used_at < ${turnsBefore - TOUCH}`
          }),
        ),
      losses: Effect.map(damage, (all) => all.filter((one) => one.sessions || hasLostRecords(one)).map(describe)),
    })
  }),
)
