import type * as Effect from "effect/Effect"
import type { Summary } from "../pack/Summary.ts"
import type { SoleraError } from "../SoleraError.ts"
import type { ItemRef } from "./Item.ts"

/** How the path of an installed package's file begins. It names no version, so an upgrade changes the file. */
export const DEPENDENCY = "dep:"

export const isDependency = (path: string): boolean => path.startsWith(DEPENDENCY)

/** What a target such as `dep:hono#Hono` stands for. */
export interface Expansion {
  /** Each a path or a range of lines. */
  readonly targets: ReadonlyArray<string>
  readonly summaries: ReadonlyArray<Summary>
  readonly warnings: ReadonlyArray<string>
}

/** The packages that are installed for a snapshot. It opens their files by path, and has none of them among `files`. */
export interface Dependencies {
  /** An outline takes about this many characters. */
  readonly expand: (target: string, characters: number) => Effect.Effect<Expansion, SoleraError>
  /** The declarations that a task names and that these files import, each with the line of its signature. */
  readonly namedIn: (
    query: { readonly task: string; readonly symbols: ReadonlyArray<string> },
    paths: ReadonlyArray<string>,
  ) => Effect.Effect<ReadonlyArray<ItemRef & { readonly line: number | undefined }>, SoleraError>
}
