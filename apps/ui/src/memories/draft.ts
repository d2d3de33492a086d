import { useState } from "preact/hooks"
import { storedValue } from "../storedValue.ts"
import { newOperationId } from "./writing.ts"

/** Text that is not saved yet. */
export interface Draft {
  readonly text: string
  readonly kind: string
  /** One on each line. Only for a new note. */
  readonly anchors: string
  /** The revision that the writer read; 0 for a new note. */
  readonly base: number
  /** It changes with every edit, so that saving the same draft again is the same operation, after a reload too. */
  readonly operationId: string
}

type Setter = (draft: Omit<Draft, "operationId"> | undefined) => void

const read = (stored: string | undefined): Draft | undefined => {
  if (stored === undefined) return undefined
  const fields = new URLSearchParams(stored)
  const field = (name: keyof Draft): string => fields.get(name) ?? ""
  const [text, kind, anchors, operationId] = [field("text"), field("kind"), field("anchors"), field("operationId")]
  return { text, kind, anchors, operationId, base: Number(field("base")) }
}

/** The browser keeps it until it is saved or discarded. `name` must tell repositories apart, since they share ports. */
export const useDraft = (name: string): readonly [Draft | undefined, Setter] => {
  const store = storedValue(`draft.${name}`)
  const [draft, setDraft] = useState(() => read(store.get()))
  const set: Setter = (fields) => {
    const next = fields && { ...fields, operationId: newOperationId() }
    store.set(next && new URLSearchParams({ ...next, base: String(next.base) }).toString())
    setDraft(next)
  }
  return [draft, set]
}
