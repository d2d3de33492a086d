// Edits that take a note or a secret out of stored turns. The text of an item is deleted and never changed, since a
// patch starts from it; without it, the item is sent in full.
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { Belief } from "../session/Holdings.ts"
import { ReplyRecord, reader, readTurn } from "../session/Record.ts"
import { maskedJson } from "../worktree/Masked.ts"
import { readManifest } from "./History.ts"

/** Each gives the stored text as it is to be, or undefined to delete it. */
export interface LedgerEdit {
  readonly turn: (body: string) => string
  readonly blob: (text: string, key: string) => string | undefined
}

const [readReply, readBeliefs] = [reader(ReplyRecord), reader(Schema.Array(Belief))]

/** Tells what Solera wrote about items from the text of one, which may be JSON too. */
const isRecord = (text: string): boolean =>
  /^[[{]/.test(text) && (readReply(text) ?? readManifest(text) ?? readBeliefs(text)) !== undefined

type Replacer = (field: string, value: unknown) => unknown

const edited = (json: string, replacer: Replacer): string => JSON.stringify(JSON.parse(json), replacer)

export function ofSecrets(mask: (text: string) => string): LedgerEdit {
  const inNames: Replacer = (field, value) =>
    typeof value === "string" && (field === "name" || field === "symbol") ? mask(value) : value
  return {
    turn: (body) => (readTurn(body) ? edited(body, inNames) : body),
    blob(text) {
      if (readBeliefs(text)?.length) return edited(text, inNames)
      if (!isRecord(text)) return mask(text) === text ? text : undefined
      const [plain, masked] = [maskedJson(JSON.parse(text), String), maskedJson(JSON.parse(text), mask)]
      return plain === masked ? text : masked
    },
  }
}

export interface ErasedNote {
  readonly id: string
  /** Takes the id's place, so that an agent that holds the note is still told to drop it. */
  readonly alias: string
  /** Of every revision. */
  readonly texts: ReadonlyArray<string>
}

/** Its edits find the keys of the note's texts as they go, so all must be seen once before any is deleted. */
export function ofNote({ id, alias, texts }: ErasedNote): LedgerEdit {
  const keys = new Set<unknown>()
  const isOurs = (value: unknown): value is Readonly<Record<string, unknown>> =>
    Predicate.isObject(value) &&
    value.kind === "note" &&
    (value.symbol === id || value.symbol === alias || value.name === `note ${id}`)

  const withoutNote: Replacer = (_, value) => {
    if (Predicate.isObject(value) && isOurs(value.shown)) {
      keys.add(value.textKey)
      return { ...value, textKey: undefined }
    }
    if (!isOurs(value)) return value
    keys.add(value.hash)
    const name = value.name === undefined ? undefined : `note ${alias}`
    return { ...value, name, symbol: alias, patch: undefined, excerpts: undefined, reason: value.reason && "erased" }
  }
  const mentions = (text: string): boolean => text.includes('"kind":"note"')
  // A text may outlive the turns that refer to it. It is a label on one line, the note, and perhaps what made it stale.
  const isCopy = (text: string): boolean =>
    /^.*, revision \d+; stated by /.test(text) &&
    texts.some((own) => `${text.slice(text.indexOf("\n") + 1)}\n`.startsWith(`${own}\n`))
  return {
    turn: (body) => (mentions(body) && readTurn(body) ? edited(body, withoutNote) : body),
    blob: (text, key) =>
      keys.has(key) || isCopy(text) ? undefined : mentions(text) && isRecord(text) ? edited(text, withoutNote) : text,
  }
}
