import * as Option from "effect/Option"
import type { Client } from "../Client.ts"
import type { Machine } from "../Machine.ts"
import { EditedFile } from "./EditedFile.ts"
import * as Jsonc from "./Jsonc.ts"
import * as Toml from "./Toml.ts"

/** Whether the client has Solera's plugin switched on, which brings the server, the hooks and the skill. */
export const hasPlugin = (machine: Machine, { plugin, format }: Client): boolean => {
  if (plugin === undefined) return false
  const switchIn = Option.liftThrowable((path: string) =>
    (format === "toml" ? Toml : Jsonc).get(new EditedFile(machine, path).text ?? "", plugin.key),
  )
  const settings = plugin.files(machine).map((path) => Option.getOrUndefined(switchIn(path)))
  return settings.findLast((setting) => setting !== undefined) === true
}
