// The words around what a hook adds, which may reach a model that has seen neither Solera's tools nor its instructions.
import type { Reply } from "@solera/core"
import type { ClientProfile } from "@solera/core/internal"

const PREFACE = "Solera: exact repository text, no need to read it again. Pass this cursor to Solera's tools.\n"
const STALE = "Lines marked INVALIDATE_PREVIOUS or CHANGED are no longer as you saw them.\n"
const RESET = "Files that you read yourself may have changed too.\n"
const ESCAPES = "This text is HTML-escaped. The files have angle brackets where it has lt and gt entities.\n"

/** In bytes: these words, and a notice about an edit. */
const ROOM = { words: (PREFACE + STALE + RESET + ESCAPES).length, notice: 2000 }

export const withRoom = ({ maxBytes, ...reader }: ClientProfile, forNotice: boolean): ClientProfile => ({
  ...reader,
  maxBytes: maxBytes && maxBytes - ROOM.words - (forNotice ? ROOM.notice : 0),
})

function prefaced({ pack: { items }, text }: Reply): string {
  const isStale = items.some(({ state, id }) => state === "CHANGED" || (state === "INVALIDATE_PREVIOUS" && id !== "*"))
  return PREFACE + (isStale ? STALE : "") + (items[0]?.id === "*" ? RESET : "") + text
}

export function wording({ escapes }: ClientProfile, reply: Reply | undefined, notice = ""): string {
  const text = notice + (reply === undefined ? "" : prefaced(reply))
  // The client escapes the brackets alone, so an entity that the file has must be escaped here to be told from them.
  return escapes && /[<>]/.test(text) ? ESCAPES + text.replace(/&(?=(?:lt|gt|amp);)/g, "&amp;") : text
}
