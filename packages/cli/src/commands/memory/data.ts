import { resolve } from "node:path"
import { SoleraError } from "@solera/core"
import { oneLine } from "@solera/core/internal"
import { Backup } from "@solera/memory/internal"
import { Erasing, Inventory, inScope, Purge, restore as restoreFrom } from "@solera/node/internal"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import { common, toggle } from "../../Flags.ts"
import { show, table, warn } from "../../Output.ts"
import { inRepository } from "../../Repository.ts"
import { withState } from "./State.ts"

const file = (description: string) =>
  Argument.String("file").pipe(
    Argument.withDescription(description),
    Argument.map((path) => resolve(path)),
  )

const scope = Flag.Literals("scope", ["repo", "user"]).pipe(
  Flag.withDescription("This repository's notes (the default), or yours for all repositories"),
  Flag.withDefault("repo"),
)

const counted = (count: number | null, noun: string): string =>
  `${count?.toLocaleString("en") ?? "an unknown number of"} ${noun}${count === 1 ? "" : "s"}`

const contents = ({ notes, revisions, runs, resolutions }: Backup.Counts): string =>
  `${counted(notes, "note")}, ${counted(revisions, "revision")}, ${counted(runs, "run")} and ${counted(resolutions, "resolution")}`

const lines = (...all: ReadonlyArray<string | false>): string =>
  all.flatMap((one) => (one ? oneLine(one) : [])).join("\n")

export const backup = Command.make(
  "backup",
  {
    file: file("The backup, as JSON Lines"),
    force: toggle("force", "Replace a file that is not an earlier backup of these notes"),
    scope,
    ...common,
  },
  ({ repo, json, file, force, scope }) =>
    inRepository(repo, inScope(scope)(Backup.write(file, force))).pipe(
      Effect.flatMap((saved) =>
        show(json, { file, ...saved }, () =>
          lines(
            `Wrote ${contents(saved)} to ${file}.`,
            saved.masked > 0 && `Secrets that became known later are masked in ${counted(saved.masked, "record")}.`,
          ),
        ),
      ),
    ),
).pipe(Command.withDescription("Write notes with their history, runs and resolutions to a file"))

export const restore = Command.make(
  "restore",
  {
    file: file("A backup, or a state.db, damaged or not"),
    keepBoth: toggle("keep-both", "Add notes that differ from those here under new ids"),
    scope,
    ...common,
  },
  ({ repo, json, file, keepBoth, scope }) =>
    withState(repo, restoreFrom(file, keepBoth, scope)).pipe(
      Effect.tap(({ warnings }) => Effect.forEach(warnings, warn)),
      Effect.flatMap((result) =>
        show(json, result, ({ restored, unchanged, advanced, newerHere, diverged }) =>
          lines(
            `Added ${contents(restored)}.`,
            unchanged > 0 && `Here already: ${counted(unchanged, "note")}.`,
            advanced.length > 0 && `Brought up to the backup's later revision: ${advanced.join(", ")}.`,
            newerHere.length > 0 && `Newer here, and left alone: ${newerHere.join(", ")}.`,
            ...diverged.map(({ id, as }) => `The backup's version of ${id} is now ${as}.`),
          ),
        ),
      ),
    ),
).pipe(Command.withDescription("Add what a backup has and this repository lacks"))

export const inventory = Command.make("export", common, ({ repo, json }) =>
  withState(repo, Inventory.inventory).pipe(
    Effect.flatMap((found) =>
      show(json, found, ({ database, counts, bytes, files }) => {
        const kept = Object.entries(counts).map(([what, count]) => [what, count, bytes[what] ?? ""])
        return [
          `Notes, runs and turns are in ${database === "postgres" ? "the shared PostgreSQL database" : "state.db"}.`,
          table(["what", "count", "bytes"], kept, ""),
          table(
            ["file", "bytes"],
            files.map(({ path, bytes }) => [path, bytes]),
            "No local files.",
          ),
          "This is no backup; `solera backup FILE` writes one.",
        ].join("\n\n")
      }),
    ),
  ),
).pipe(Command.withDescription("Count and measure what is stored, without any text"))

const consent = {
  confirm: toggle("confirm", "Really do it"),
  dryRun: toggle("dry-run", "Only preview, which is the default"),
  ...common,
}

const isConfirmed = (given: { confirm: boolean; dryRun: boolean }): Effect.Effect<boolean, SoleraError> =>
  given.confirm && given.dryRun
    ? new SoleraError({
        code: "usage",
        message: "--confirm and --dry-run oppose each other.",
        hint: "Give one of them.",
      })
    : Effect.succeed(given.confirm)

const damagedFiles = (applied: boolean, files: ReadonlyArray<string>): string | false =>
  files.length > 0 && `${applied ? "Deleted" : "Would delete"} damaged files that may hold a copy: ${files.join(", ")}.`

export const erase = Command.make(
  "erase",
  { id: Argument.String("id").pipe(Argument.withDescription("The note's id")), ...consent },
  (given) =>
    withState(
      given.repo,
      Effect.flatMap(isConfirmed(given), (apply) => Erasing.erase(given.id, apply)),
    ).pipe(
      Effect.flatMap((result) =>
        show(given.json, result, ({ applied, id, revisions, excerpts, turnParts, linkedFrom, files, shared, scope }) =>
          lines(
            `${applied ? "Erased" : "Would erase"} note ${id}: ${counted(revisions, "revision")}, ${counted(excerpts, "excerpt")} and ${counted(turnParts, "part")} of stored turns.`,
            linkedFrom.length > 0 && `Other notes still name its id: ${linkedFrom.join(", ")}.`,
            damagedFiles(applied, files),
            shared !== undefined &&
              `${applied ? "Deleted" : "Would delete"} ${shared}. What git has committed stays in its history.`,
            scope === "user" && "Stored turns of other repositories keep their copies until they expire.",
            applied ? "Earlier backups still have it." : "This cannot be undone. Give --confirm to go ahead.",
          ),
        ),
      ),
    ),
).pipe(Command.withDescription("Remove a note for good, with its history and its copies in stored turns"))

export const compact = Command.make("compact", consent, (given) =>
  withState(given.repo, Effect.flatMap(isConfirmed(given), Inventory.compact)).pipe(
    Effect.flatMap((result) =>
      show(given.json, result, ({ applied, database, turns, artifacts, indexRows, masked, bytesBefore, bytesAfter }) =>
        lines(
          `${applied ? "Removed" : "Would remove"} ${counted(turns, "old turn")}, ${counted(artifacts, "artifact")} and ${counted(indexRows, "unused index row")}. Notes and runs stay.`,
          database === "postgres" && "The turns are this repository's in the shared database, from every machine.",
          masked.records + masked.turnParts > 0 &&
            `${applied ? "Masked" : "Would mask"} for good the secrets that became known later, in ${counted(masked.records, "record")} and ${counted(masked.turnParts, "part")} of turns.`,
          masked.notes.length > 0 && `The notes among them: ${masked.notes.join(", ")}.`,
          damagedFiles(applied, masked.files),
          `Before: ${counted(bytesBefore, "byte")}.`,
          applied ? `After: ${counted(bytesAfter, "byte")}.` : "Give --confirm to go ahead.",
        ),
      ),
    ),
  ),
).pipe(Command.withDescription("Remove old turns, unused index rows, and secrets that became known later"))

export const purge = Command.make("purge", consent, (given) =>
  Effect.flatMap(isConfirmed(given), (apply) => Purge.purge(given.repo, apply)).pipe(
    Effect.flatMap((result) =>
      show(given.json, result, ({ applied, database, folders, bytes, notes, runs, worktrees }) =>
        lines(
          folders.length === 0
            ? "Solera has no folders here."
            : `${applied ? "Removed" : "Would remove"} ${folders.join(" and ")}: ${counted(bytes, "byte")}, with ${counted(notes, "note")} and ${counted(runs, "run")}.`,
          folders.length > 0 && `Worktrees that share the notes: ${worktrees.join(", ")}.`,
          database === "postgres" && "Notes, runs and turns in the shared PostgreSQL database are not touched.",
          folders.length > 0 && !applied && "`solera backup FILE` saves the notes. Give --confirm to go ahead.",
        ),
      ),
    ),
  ),
).pipe(Command.withDescription("Remove Solera's index and state, notes included"))
