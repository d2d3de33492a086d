import { join } from "node:path"
import { SoleraError } from "@solera/core"
import type { Board } from "@solera/flows"
import { YamlFile } from "@solera/flows/internal"
import { Script, Vault } from "@solera/secrets"
import { leftovers } from "@solera/secrets/internal"
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import { ConnectionFile, maskOf } from "./Contents.ts"
import { CONNECTION, SECRETS } from "./Layout.ts"

export interface ScriptRequest extends Pick<Script.Script, "code" | "language" | "timeoutSeconds"> {
  /** Whose secrets and dependencies the script gets. By default, those of all connections. */
  readonly connection?: string | undefined
}

/** Runs a script in the folder's root. A secret that no connection declares reaches no script. */
export const runScript = Effect.fnUntraced(function* (
  root: string,
  { connection, ...script }: ScriptRequest,
): Effect.fn.Return<Script.Outcome, SoleraError> {
  const problems: Array<Board.Problem> = []
  const all = yield* Effect.promise(() => YamlFile.readAll(root, "connections", CONNECTION, ConnectionFile, problems))
  const mistakes = problems.map(YamlFile.describe).map(yield* maskOf(root))
  const chosen = all.map(({ value }) => value).filter(({ name }) => connection === undefined || name === connection)
  if (connection !== undefined && chosen.length === 0)
    return yield* new SoleraError({
      code: "usage",
      message: [`There is no connection named "${connection}".`, ...mistakes].join(" "),
      hint: `The connections are: ${all.map(({ value }) => value.name).join(", ") || "none"}.`,
    })
  // A `grep -r` prints old keys too. No connection can declare these names, so they are only masked.
  const unused = leftovers(join(root, SECRETS)).map(
    ({ line, text }) => [`${SECRETS}:${line}`, Redacted.make(text)] as const,
  )
  const outcome = yield* Script.run({
    ...script,
    cwd: root,
    vault: new Map([...(yield* Vault.read(join(root, SECRETS))), ...unused]),
    secrets: [...new Set(chosen.flatMap(({ secrets }) => secrets))],
    dependencies: chosen.flatMap(({ deps }) => deps),
  })
  return connection === undefined ? { ...outcome, warnings: [...outcome.warnings, ...mistakes] } : outcome
})
