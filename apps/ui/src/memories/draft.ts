import type { Input } from "@solera/server/api"
import { useState } from "preact/hooks"
import { storedNames, storedValue, useStored } from "../storedValue.ts"
import type { Note } from "./Note.tsx"

/** What a person can edit. */
export interface Fields {
  readonly text: string
  readonly kind: string
  /** One on each line. */
  readonly anchors: string
}

/** Text that is not saved yet. The browser keeps it until it is saved or discarded. */
export interface Draft extends Fields {
  /** Each draft has its own, so that two tabs never write over each other. */
  readonly name: string
  /** Undefined for a new note. */
  readonly noteId: string | undefined
  /** The revision that the writer read, 0 for a new note, and its fields. Only those that differ are saved. */
  readonly base: number
  readonly was: Fields
  /** Of a new note: `shared`, `user`, or else in this clone. */
  readonly kept?: string | undefined
  /** A save that has had no answer. It may or may not be stored. */
  readonly unanswered?: Save | undefined
  /** The note that an earlier state of this draft became. */
  readonly savedAs?: string | undefined
}

export interface Save {
  readonly request: Input<"POST /note">
  readonly fields: Fields
}

const FIELDS = ["text", "kind", "anchors"] as const

export const isEdited = (draft: Draft): boolean => FIELDS.some((field) => draft[field] !== draft.was[field])

export const fieldsOf = ({ text, kind, anchors }: Note): Fields => ({
  text,
  kind,
  anchors: anchors.map(({ target }) => target).join("\n"),
})

export const newDraft = (note?: Note): Draft => {
  const was = note ? fieldsOf(note) : { text: "", kind: "", anchors: "" }
  const name = crypto.getRandomValues(new Uint32Array(1))[0]?.toString(36) ?? ""
  return { ...was, kind: was.kind || "insight", name, noteId: note?.id, base: note?.revision ?? 0, was }
}

/** The draft on top of a later revision, from which it takes every field that the writer left alone. */
export const rebased = (draft: Draft, note: Note): Draft => {
  const was = fieldsOf(note)
  const untouched = FIELDS.filter((field) => draft[field] === draft.was[field])
  return { ...draft, ...Object.fromEntries(untouched.map((field) => [field, was[field]])), was, base: note.revision }
}

/** The name of a draft that release 0.1.0 stored, whose key has none. */
const UNNAMED = "-"
const KEY = /^(?:#(?<noteId>[^#?]+))?(?:\?(?<name>\w+))?$/

const keyOf = ({ noteId, name }: Draft): string => (noteId ? `#${noteId}` : "") + (name === UNNAMED ? "" : `?${name}`)

const encode = ({ text, kind, anchors, base, was, kept, unanswered, savedAs }: Draft): string => {
  const rest = JSON.stringify({ was, kept, unanswered, savedAs })
  return String(new URLSearchParams({ text, kind, anchors, base: String(base), rest }))
}

const decode = (key: string, stored: string | undefined): Array<Draft> => {
  const found = KEY.exec(key)
  if (found === null || stored === undefined) return []
  const fields = new URLSearchParams(stored)
  const field = (name: string): string => fields.get(name) ?? ""
  const { was = { text: "", kind: "", anchors: "" }, ...rest }: Partial<Draft> = JSON.parse(field("rest") || "{}")
  const { noteId, name = UNNAMED } = found.groups ?? {}
  const [text, kind, anchors] = [field("text"), field("kind"), field("anchors")]
  return [{ ...rest, name, noteId, text, kind, anchors, base: Number(field("base")), was }]
}

export interface Drafts {
  readonly all: ReadonlyArray<Draft>
  readonly put: (draft: Draft) => void
  readonly drop: (draft: Draft) => void
  /** Drops it, though until the view is left the last one can be put back. */
  readonly discard: (draft: Draft) => void
  readonly discarded: Draft | undefined
}

/** Those of every tab. `root` tells repositories apart, since they share ports. */
export const useDrafts = (root: string): Drafts => {
  const start = `draft.${root}`
  useStored(start)
  const [discarded, setDiscarded] = useState<Draft>()
  const all = storedNames(start)
    .sort()
    .flatMap((key) => decode(key, storedValue(start + key).get()))
  const drop = (draft: Draft) => {
    storedValue(start + keyOf(draft)).set(undefined)
    setDiscarded(undefined)
  }
  return {
    all,
    put: (draft) => storedValue(start + keyOf(draft)).set(encode(draft)),
    drop,
    discard: (draft) => {
      drop(draft)
      if (draft.text.trim() !== "" && isEdited(draft)) setDiscarded(draft)
    },
    discarded: all.some(({ name }) => name === discarded?.name) ? undefined : discarded,
  }
}
