import { oneLine } from "../Printable.ts"
import type { FurtherRepository, Status } from "../worktree/Worktrees.ts"

const ofFurther = ({ path, problem, branch, dirty, index }: FurtherRepository): string =>
  problem === undefined
    ? `with: ${path} (${branch ?? "no branch"}${dirty ? ", with uncommitted changes" : ""}), ${index.indexed} of ${index.files} files`
    : `with: ${path} is left out: ${problem}`

/** A worktree's status for a person or a model, naming at most `mostSkipped` of the files that are left out. */
export const ofStatus = (status: Status, mostSkipped: number): string => {
  const { index, skipped } = status
  const lines = [
    `root: ${status.root}`,
    ...(status.worktree ? [`worktree: ${status.worktree}`] : []),
    `branch: ${status.branch ?? "none"}`,
    `commit: ${status.commit ?? "none"}${status.dirty ? ", with uncommitted changes" : ""}`,
    `index: ${index.indexed} of ${index.files} files, in ${status.indexFolder}`,
    `state: ${status.stateFolder}`,
    ...(status.repositories ?? []).map(ofFurther),
    "languages:",
    ...status.languages.map(({ language, files, gets }) => `  ${language} (${files}): ${gets}`),
    `skipped: ${skipped.length}`,
    ...skipped.slice(0, mostSkipped).map(({ path, reason }) => `  ${path} (${reason})`),
    ...(skipped.length > mostSkipped
      ? [`  and ${skipped.length - mostSkipped} more, which \`solera status --json\` lists`]
      : []),
    ...(status.warnings ?? []).map((warning) => `warning: ${warning}`),
  ]
  return lines.map((line) => `${oneLine(line)}\n`).join("")
}
