// The built command, driven from outside as a user's script would.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { SoleraError } from "@solera/core"
import * as Schema from "effect/Schema"
import { environment, installation } from "./scratch.ts"

export const soleraBin = join(installation, "bin/solera.js")

/** The fields of `solera.pack/1` that the benchmarks read. */
const Pack = Schema.Struct({
  cursor: Schema.String,
  items: Schema.Array(
    Schema.Struct({
      state: Schema.String,
      id: Schema.String,
      kind: Schema.optional(Schema.String),
      path: Schema.optional(Schema.String),
      lines: Schema.optional(Schema.Tuple([Schema.Int, Schema.Int])),
      text: Schema.optional(Schema.String),
      patch: Schema.optional(Schema.String),
    }),
  ),
})
export type Pack = typeof Pack.Type
export type PackItem = Pack["items"][number]

/** The standard output of a call that must succeed. */
export async function solera(
  cwd: string,
  args: ReadonlyArray<string>,
  input = "",
  env: Readonly<Record<string, string>> = {},
): Promise<string> {
  const child = spawn(process.execPath, [soleraBin, ...args], { cwd, env: { ...environment, ...env } })
  // A command that fails before it reads its input is reported by its exit code.
  child.stdin.on("error", () => {}).end(input)
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")])
  if (code === 0) return stdout
  const message = `solera ${args[0]} exited with ${code}: ${stderr.trim()}`
  throw new SoleraError({ code: "failure", message, hint: "The benchmark stopped there." })
}

export async function packOf(
  cwd: string,
  [command = "", ...args]: ReadonlyArray<string>,
  input?: string,
): Promise<Pack> {
  return Schema.decodeUnknownSync(Schema.fromJsonString(Pack))(await solera(cwd, [command, "--json", ...args], input))
}

export const compile = (cwd: string, task: string, budget: number, ...flags: ReadonlyArray<string>): Promise<Pack> =>
  packOf(cwd, ["compile", "--task", "-", "--token-budget", String(budget), ...flags], task)
