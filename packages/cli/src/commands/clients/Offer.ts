import { existsSync } from "node:fs"
import { join } from "node:path"
import { instructions } from "@solera/clients"
import { grapeInstructions } from "@solera/clients/internal"
import type { SoleraError } from "@solera/core"
import { AgentFolder, type Folder } from "@solera/folder"
import { Layout, Listing, layerFolder } from "@solera/folder/internal"
import { type Host, host, type Identity, type Toolkit, Toolkits } from "@solera/mcp"
import { Catalog } from "@solera/mcp/internal"
import { fitToClient, layerServices, type Services } from "@solera/node/internal"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { commaList } from "../../Flags.ts"
import { VERSION } from "../../Version.ts"

/** What to serve. With a folder and no `repo`, the folder alone; with neither, the current repository. */
export interface Places {
  readonly repo?: string | undefined
  /** Further repositories to serve beside `repo`. */
  readonly with?: ReadonlyArray<string> | undefined
  /** The root of an agent folder. */
  readonly folder?: string | undefined
  /** Names of toolkits to serve besides the default ones. */
  readonly toolkits?: ReadonlyArray<string> | undefined
  /** Serves Grape's tools in place of the default ones. */
  readonly compat?: "grape" | undefined
}

export const toolkitsFlag: Flag.Flag<ReadonlyArray<string>> = commaList(
  "tools",
  `Toolkits to add to the default tools: ${Catalog.OPTIONAL_NAMES.join(", ")}`,
).pipe(
  Flag.filter(
    (names) => names.every((name) => Catalog.NAMES.includes(name)),
    () => `toolkits among ${Catalog.NAMES.join(", ")}`,
  ),
)

/** The tools and instructions of a server, whatever its transport. */
export interface Offer {
  readonly host: Host
  readonly identity: Effect.Effect<Identity>
}

const folderServices = (root: string) => layerServices({ root, exact: !existsSync(join(root, ".git")) })

/** The services of the repository, or of the folder when it is served alone. */
export const servicesOf = ({ repo, folder, with: further }: Places): Layer.Layer<Services, SoleraError> =>
  folder !== undefined && repo === undefined
    ? folderServices(folder)
    : layerServices({
        root: repo,
        with: further,
        secretFiles: folder === undefined ? [] : [join(folder, Layout.SECRETS)],
      })

const hostOf = <R>(toolkits: ReadonlyArray<Toolkit<R>>, layer: Layer.Layer<R, SoleraError>): Host =>
  host({ toolkits, layer, around: fitToClient })

/** Pass `services` to share them with something else in this process. */
export const offer = (places: Places, services = servicesOf(places)): Offer => {
  const { repo, folder, compat } = places
  const teaching = compat ? grapeInstructions : instructions
  const named = (text: string): Identity => ({ name: "solera", version: VERSION, instructions: text })
  const toolkits: ReadonlyArray<Toolkit<Services>> = Catalog.select(places.toolkits, compat)
  if (folder === undefined) return { host: hostOf(toolkits, services), identity: Effect.succeed(named(teaching)) }

  const handshake = AgentFolder.read(folder).pipe(
    Effect.match({ onSuccess: Listing.handshake, onFailure: ({ message }) => message }),
  )
  if (repo === undefined)
    return {
      host: hostOf([Toolkits.folder], Layer.provide(layerFolder(folder), services)),
      identity: Effect.map(handshake, named),
    }
  // Fresh, or the folder would share the repository's ledger.
  const beside = Layer.fresh(Layer.provide(layerFolder(folder), folderServices(folder)))
  return {
    host: hostOf<Services | Folder>([...toolkits, Toolkits.folder], Layer.merge(services, beside)),
    identity: Effect.map(handshake, (text) => named(`${teaching}\n\n${text}`)),
  }
}
