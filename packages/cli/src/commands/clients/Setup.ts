import type { InstallReport } from "@solera/clients/internal/setup"
import { oneLine } from "@solera/core/internal"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import { maybe, toggle } from "../../Flags.ts"

/** The installers bring two parsers, which no turn should wait for. */
export const loadSetup = Effect.promise(() => import("@solera/clients/internal/setup"))

/** What `mcp --install` and `init --connect` both take. */
export const setupFlags = {
  scope: maybe(Flag.Literals("scope", ["project", "user"]), "Files to commit (the default), or this user's own"),
  hooks: toggle("hooks", "Install the client's hooks too"),
  skill: toggle("skill", "Install the skill too"),
  force: toggle("force", "Replace or remove an entry that differs"),
  dryRun: toggle("dry-run", "Say what would change, and write nothing"),
}

const WOULD = { created: "would create", updated: "would update", removed: "would remove", unchanged: "unchanged" }

export const describe = ({ title, scope, dryRun, files, notes }: InstallReport): string =>
  [
    `${title} (${scope} scope)`,
    ...files.flatMap(({ action, path, parts, added }) => [
      `  ${dryRun ? WOULD[action] : action} ${oneLine(path)} (${parts.join(", ")})`,
      ...(dryRun && added !== "" && !parts.includes("skill") ? [added.replace(/^(?=.)/gm, "    ")] : []),
    ]),
    ...notes.map((note) => `  ${oneLine(note)}`),
  ].join("\n")
