import type { Layout } from "../Layout.ts"

/** What a worker starts with. */
export interface Setup {
  readonly folder: string
  readonly layout: Layout
  /** The SHA-256 of each file, for a model that was pulled. */
  readonly checksums: Readonly<Record<string, string>>
}

export interface Job {
  readonly id: number
  readonly kind: "query" | "document"
  readonly texts: ReadonlyArray<string>
}

/** An `error` completes "The model cannot be used: …". */
export type Answer = { readonly id: number } & (
  | { readonly vectors: ReadonlyArray<ReadonlyArray<number>> }
  | { readonly error: string }
)

/** One text's vector, of any length. */
export type Encode = (text: string) => Promise<Float32Array>
