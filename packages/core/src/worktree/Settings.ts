import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"

const texts = Schema.Array(Schema.String).pipe(Schema.withDecodingDefaultKey(Effect.succeed([])))
const positive = Schema.Int.check(Schema.isGreaterThanOrEqualTo(1))
const count = (byDefault: number) => positive.pipe(Schema.withDecodingDefaultKey(Effect.succeed(byDefault)))

export const DEFAULT_BUDGET = 6000

/** The content of `solera.json`. A clone's settings are untrusted, so none can name a program or an address. */
export const Settings = Schema.Struct({
  /** When not empty, only files that match one of these patterns are read. */
  include: texts,
  exclude: texts,
  /** The language of the files whose names end in each key, such as `{ ".inc": "php" }`. */
  languages: Schema.optionalKey(Schema.Record(Schema.String, Schema.String)),
  /** Rules to send on every `compile` turn, each `PATH` or `PATH#HEADING`. */
  pins: texts,
  /** Where shared notes are committed, from the root. */
  notesFolder: Schema.String.pipe(Schema.withDecodingDefaultKey(Effect.succeed(".agents/notes"))),
  /** Without it, a task's pack is sized by what it is worth, up to `DEFAULT_BUDGET`. */
  tokenBudget: Schema.optionalKey(positive),
  /** An item is only maybe held once later turns have delivered this many tokens. */
  expireAfterTokens: count(30_000),
  expireAfterMinutes: count(60),
})
export type Settings = typeof Settings.Type
