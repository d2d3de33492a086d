import type { Candidate } from "../pack/Artifact.ts"
import type { Budget } from "../pack/Budget.ts"
import type { SoleraError } from "../SoleraError.ts"
import type { Snapshot } from "../worktree/Worktrees.ts"

export const unrecorded = (error: SoleraError): string =>
  `This turn was not stored, so nothing is omitted. ${error.message}`

/** Cuts warnings, the last first, to a third of the budget. */
export const within = (budget: Budget, warnings: ReadonlyArray<string>): ReadonlyArray<string> => {
  let room = budget.limit / 3
  return [...new Set(warnings)].flatMap((warning) => {
    const [share, cost] = [room, budget.cost(warning) + 3]
    room -= cost
    if (cost <= share) return [warning]
    return share < 15 ? [] : [`${warning.slice(0, Math.floor((warning.length * share * 0.8) / cost)).toWellFormed()}…`]
  })
}

/** One warning for each encoding, since a project may have all its files in it. */
const notUtf8 = (snapshot: Snapshot, paths: Iterable<string>): ReadonlyArray<string> =>
  [...Map.groupBy(paths, snapshot.index.encoding)].flatMap(([encoding, those]) =>
    encoding ? [`Not UTF-8, and read as ${encoding}, so edit with care: ${those.join(", ")}.`] : [],
  )

/** About the tree as a whole, and about the files that the request names or that its items lie in. */
export const aboutFiles = (
  snapshot: Snapshot,
  asked: string,
  candidates: ReadonlyArray<Candidate>,
): ReadonlyArray<string> => {
  const paths = new Set(candidates.map(({ item }) => item.path))
  const isNamed = (path: string): boolean => {
    const name = path.slice(path.lastIndexOf("/") + 1)
    return (name.includes(".") || name !== path) && asked.includes(name.includes(".") ? name : path)
  }
  return [
    ...snapshot.git.conflicted
      .filter((path) => paths.has(path))
      .map((path) => `${path} is in the middle of a merge conflict.`),
    ...notUtf8(snapshot, paths),
    ...snapshot.skipped
      .filter(({ path }) => isNamed(path))
      .slice(0, 3)
      .map(({ path, reason }) => `${path} is left out: ${reason}.`),
    ...snapshot.warnings,
  ]
}
