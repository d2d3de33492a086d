import { fenced, oneLine } from "@solera/core/internal"
import { describe } from "../MemoryContext.ts"
import type { Anchor, Author, Note, Recalled, Revision, Status } from "../Note.ts"

export const shortened = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1).toWellFormed()}…` : text

export const who = ({ role, name, source }: Author): string =>
  source === "file"
    ? "the repository"
    : name === role || name === ""
      ? role === "agent"
        ? "an agent"
        : "a person"
      : `${role} ${name}`

/** A value must not pass for a further part of a label. */
const quoted = (value: string): string => (value.includes(";") ? JSON.stringify(value) : value)

function place({ path, symbol, proof, was, excerptHash }: Anchor): string {
  const now = quoted(symbol === undefined ? path : `${path}#${symbol}`)
  if (excerptHash === "") return `${now} (not checked for changes)`
  // The note's text may still use the old name.
  return proof === "renamed" && was ? `${now} (renamed from ${quoted(was.slice(was.indexOf("#") + 1))})` : now
}

/** Whose statement a note is, and what it is tied to. It has no line numbers, so that a shift does not resend it. */
export function label(note: Note): string {
  const limits = [...(note.branch === null ? [] : [`branch ${note.branch}`]), ...describe(note)]
  const parts = [
    `${note.kind}, revision ${note.revision}`,
    `stated by ${who(note.author)}, ${note.accepted ? "accepted by a person" : "unverified"}`,
    note.shared !== undefined && `shared in ${quoted(note.shared)}`,
    note.scope === "user" && "for all the user's repositories",
    limits.length > 0 && `only for ${limits.map(quoted).join(", ")}`,
    note.anchors.length > 0 && `on ${note.anchors.map(place).join(", ")}`,
    ...Object.entries(note.properties).map(([name, value]) => `${name}=${quoted(value)}`),
    ...note.links.map(({ name, to }) => `${name} -> ${to}`),
  ]
  return oneLine(parts.filter(Boolean).join("; "))
}

export function ofNote(note: Note): string {
  const status =
    note.reason === undefined || note.reason === note.status ? note.status : `${note.status} (${note.reason})`
  return [
    `${note.id} ${oneLine(status)}: ${label(note)}\n`,
    note.conflicts.length > 0 ? `Disputed in conflict ${note.conflicts.join(", ")}.\n` : "",
    fenced(note.text),
    ...note.anchors.map((anchor) =>
      anchor.change ? `${oneLine(place(anchor))} since then:\n${fenced(anchor.change, "diff")}` : "",
    ),
  ].join("")
}

/** `toSeeAll` is how this reader asks for notes of every status. Whole notes are left off to stay within `room`. */
export function ofRecalled({ notes, stale, elsewhere, more }: Recalled, toSeeAll: string, room = Infinity): string {
  let left = room
  const shown = notes.map(ofNote).filter(({ length }, at) => {
    left -= length
    return at === 0 || left >= 0
  })
  const unseen = (status: Status, count: number, what: string): ReadonlyArray<string> =>
    count === 0 || notes.some((note) => note.status === status)
      ? []
      : [`${count} ${what.replace("note", count === 1 ? "note" : "notes")}`]
  const hidden = [
    ...unseen("stale", stale, "stale note"),
    ...unseen("elsewhere", elsewhere, "note of another branch, environment or flags"),
  ]
  return [
    ...(notes.length > 0 ? shown : [`No ${hidden.length > 0 ? "current " : ""}note matches.\n`]),
    more || shown.length < notes.length ? "More notes match than are shown.\n" : "",
    hidden.length > 0
      ? `${more ? "At least " : ""}${hidden.join(" and ")} matched; ${toSeeAll} shows every status.\n`
      : "",
  ].join("")
}

/** A text is shown at the revision that brought it, unless the reader has `seen` it. */
export const ofHistory = (revisions: ReadonlyArray<Revision>, seen?: string): string =>
  revisions
    .map(({ revision, action, by, at, reason, text }, index) => {
      const line =
        action === "file"
          ? `revision ${revision}: read from its file; git has the file's history`
          : `revision ${revision}: ${action} by ${who(by)} through ${by.source}, ${at}${reason ? `: ${reason}` : ""}`
      return `${oneLine(line)}\n${text === seen || text === revisions[index + 1]?.text ? "" : fenced(text)}`
    })
    .join("")
