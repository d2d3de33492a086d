import { clients } from "../clients/index.ts"
import type { Machine } from "../Machine.ts"
import { entryIn, processOf, serverFlagsOf } from "./ConfigPart.ts"
import { EditedFile } from "./EditedFile.ts"
import { configsWithEntry } from "./Installer.ts"

/** Each entry that starts Solera's server, with its client's title and what follows `mcp --stdio`. */
export const installedServers = (machine: Machine): ReadonlyArray<{ client: string; flags: ReadonlyArray<string> }> =>
  clients.flatMap((client) =>
    configsWithEntry(machine, client).flatMap(({ path }) => {
      const flags = serverFlagsOf(processOf(entryIn(client, new EditedFile(machine, path).text ?? ""))?.launch ?? [])
      return flags ? [{ client: client.title, flags }] : []
    }),
  )
