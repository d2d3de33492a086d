import { type Ledger, Masker, type NoteStore, type SoleraError } from "@solera/core"
import { type RuleFiles, type Snapshot, Worktrees, withRefreshOptions } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import type { Mask } from "./Alias.ts"

export type MemoryServices = Ledger | Masker | NoteStore | RuleFiles | Worktrees

export interface Conditions {
  readonly environmentScope?: string | undefined
  readonly featureFlags?: ReadonlyArray<string> | undefined
}

/** All that a note or a run is judged against. */
export interface MemoryContext extends Conditions {
  readonly snapshot: Snapshot
  /** For what is read as well as for what is written, since a value can become known as a secret later. */
  readonly mask: Mask
  /** Changes whenever `mask` could give another result. */
  readonly maskVersion: string
}

/** The masker learns of a worktree's `secrets.env` files when that is refreshed, so there is no mask without a snapshot. */
export const contextOf = (
  snapshot: Snapshot,
  { environmentScope, featureFlags }: Conditions = {},
): Effect.Effect<MemoryContext, SoleraError, Masker> =>
  Effect.map(
    Masker.use(({ current }) => current),
    (masker) => ({
      snapshot,
      mask: (text) => masker.mask(text).text,
      maskVersion: masker.fingerprint,
      environmentScope,
      featureFlags,
    }),
  )

/** Refreshes the worktree at `cwd`, or else the one that Solera was started in. */
export const contextAt = Effect.fnUntraced(function* (
  request: Conditions & { readonly cwd?: string | undefined },
): Effect.fn.Return<MemoryContext, SoleraError, Masker | Worktrees> {
  const worktrees = yield* Worktrees
  const worktree = request.cwd ? yield* worktrees.at(request.cwd) : worktrees.home
  return yield* contextOf(yield* worktree.refresh, request)
})

/** As `contextAt`, without waiting for an index to be built. */
export const quickContextAt = (cwd?: string): Effect.Effect<MemoryContext, SoleraError, Masker | Worktrees> =>
  contextAt({ cwd }).pipe(withRefreshOptions({ wait: 0 }))

/** For all that is stored: notes come from every worktree, and each may have `secrets.env` files of its own. */
export const maskOfAll: Effect.Effect<Mask, SoleraError, Masker | Worktrees> = Effect.gen(function* () {
  const worktrees = yield* Worktrees
  for (const { name } of yield* worktrees.list) {
    const worktree = yield* worktrees.named(name)
    if (worktree) yield* Effect.ignore(worktree.workspace.pipe(withRefreshOptions({ wait: 0 })))
  }
  return (yield* quickContextAt()).mask
})

/** `a` and `a=true` are one flag, and their order means nothing. */
export const normalFlags = (flags: ReadonlyArray<string> = []): ReadonlyArray<string> =>
  [...new Set(flags.map((flag) => flag.trim().replace(/=true$/, "")))].sort()

export const describe = ({ environmentScope, featureFlags = [] }: Conditions): ReadonlyArray<string> => [
  ...(environmentScope === undefined ? [] : [`environment ${environmentScope}`]),
  ...(featureFlags.length === 0 ? [] : [`flags ${featureFlags.join(",")}`]),
]

/** Why a record does not apply here, if it does not. What the asker does not name rules nothing out. */
export function whyElsewhere(
  record: Conditions & { readonly branch?: string | null },
  context: MemoryContext,
): string | undefined {
  if (record.branch && record.branch !== context.snapshot.git.branch) return `it is of branch ${record.branch}`
  // A value may have been a secret when it was stored, or have become one since.
  const { mask } = context
  const [own, asked] = [record.environmentScope, context.environmentScope].map((scope) => scope && mask(scope))
  if (own !== undefined && asked !== undefined && own !== asked) return `it is of environment ${own}`
  const flags = normalFlags(context.featureFlags?.map(mask))
  const missing =
    flags.length === 0 ? [] : (record.featureFlags ?? []).map(mask).filter((flag) => !flags.includes(flag))
  return missing.length > 0 ? `it is of flags ${missing.join(",")}` : undefined
}
