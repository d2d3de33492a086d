import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { SoleraError } from "../SoleraError.ts"

export interface Masked {
  /** Each secret reads `[masked:KIND]`. It has as many lines as the text that went in. */
  readonly text: string
  /** Where the masks are, by 1-based line. */
  readonly masks: ReadonlyArray<{ readonly line: number; readonly kind: string }>
}

export interface Masking {
  /** Changes whenever `mask` could give another result, and reveals no secret. The index is keyed by it. */
  readonly fingerprint: string
  readonly mask: (text: string) => Masked
}

/** Hides secrets in all text that enters Solera. It is asked on every turn, since known values can change. */
export class Masker extends Context.Service<
  Masker,
  {
    readonly current: Effect.Effect<Masking, SoleraError>
    /** As `current`, also knowing the values in these `secrets.env` files, which a worktree has come across. */
    readonly including?: (envFiles: ReadonlyArray<string>) => Effect.Effect<Masking, SoleraError>
  }
>()("@solera/core/Masker") {}
