import * as Effect from "effect/Effect"
import type { Candidate } from "../pack/Artifact.ts"
import type { SoleraError } from "../SoleraError.ts"
import { isDependency } from "../worktree/Dependencies.ts"
import type { ItemRef } from "../worktree/Item.ts"
import type { Snapshot, SourceFile } from "../worktree/Worktrees.ts"
import type { Ranked } from "./Ranker.ts"
import { RuleFiles } from "./RuleFiles.ts"

/** The files that one selection has opened. Each is read once, so all its items are of one moment. */
export interface OpenFiles {
  readonly snapshot: Snapshot
  readonly open: (path: string) => Effect.Effect<SourceFile | undefined, SoleraError>
  /** In order, less those that are gone. */
  readonly candidates: (
    refs: ReadonlyArray<ItemRef & Partial<Ranked>>,
    reason: string,
  ) => Effect.Effect<ReadonlyArray<Candidate>, SoleraError>
  /** Of every item in the opened files. */
  readonly hashes: () => ReadonlyArray<string>
}

export const make = Effect.fnUntraced(function* (snapshot: Snapshot): Effect.fn.Return<OpenFiles, never, RuleFiles> {
  const { isRuleFile } = yield* RuleFiles
  const files = new Map<string, SourceFile | undefined>()

  const open = Effect.fnUntraced(function* (path: string) {
    if (!files.has(path)) {
      const file = yield* snapshot.open(path)
      // What a package tells agents is no rule of this repository.
      const asRules =
        file &&
        isRuleFile(path) &&
        !isDependency(path) &&
        file.items.map((item) => ({ ...item, kind: "rule" as const }))
      files.set(path, asRules ? { ...file, items: asRules } : file)
    }
    return files.get(path)
  })

  const candidates: OpenFiles["candidates"] = Effect.fnUntraced(function* (refs, reason) {
    const found: Array<Candidate> = []
    for (const { path, name, reason: own, ...ranked } of refs) {
      const file = yield* open(path)
      const item = file?.items.find((item) => item.name === name)
      const { score, signals, weak, line } = ranked
      if (file !== undefined && item !== undefined)
        found.push({ item, fileHash: file.hash, reason: own ?? reason, score, signals, weak, line })
    }
    return found
  })

  const hashes = (): ReadonlyArray<string> =>
    [...files.values()].flatMap((file) => file?.items.map(({ hash }) => hash) ?? [])
  return { snapshot, open, candidates, hashes }
})
