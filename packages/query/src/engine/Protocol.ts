// What Solera and the engine's process say to each other. Each request gets one reply, in order.
import type * as Schema from "effect/Schema"

/** A statement of Solera's own. Values travel beside its text, as parameters or as the CSV file that it names. */
export interface Statement {
  readonly cypher: string
  readonly parameters?: Readonly<Record<string, unknown>>
  readonly file?: { readonly name: string; readonly bytes: Uint8Array }
}

export interface Read {
  readonly cypher: string
  readonly parameters: Readonly<Record<string, unknown>>
  readonly limit: number
  readonly milliseconds: number
}

export type Properties = Readonly<Record<string, Schema.Json>>

export interface Rows {
  readonly columns: ReadonlyArray<string>
  readonly rows: ReadonlyArray<ReadonlyArray<Schema.Json>>
  readonly truncated: boolean
  readonly nodes: ReadonlyArray<Properties>
  readonly edges: ReadonlyArray<Properties>
}

/** The bytes of a database file. */
export type Image = Uint8Array

export type Request =
  /** Drops all that the engine holds, and starts from an image, from the one that it last had, or from nothing. */
  | { readonly open: Image | "again" | "empty" }
  | { readonly write: ReadonlyArray<Statement> }
  /** Replies with an image of what it holds, and takes that for the one that it last had. */
  | { readonly save: true }
  | { readonly read: Read }

/** A `mistake` in the query or an attempt to `write` leaves the engine as it was. After any other it must start anew. */
export interface Fault {
  readonly kind: "mistake" | "write" | "time" | "size" | "crash"
  readonly message: string
}

export interface Reply {
  readonly image?: Image
  readonly rows?: Rows
  readonly fault?: Fault
}

/** Where a new process finds its first image: from this offset of an inherited file, to its end. */
export const IMAGE_DESCRIPTOR = 4
