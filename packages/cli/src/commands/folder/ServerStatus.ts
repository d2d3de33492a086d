import type { SoleraError } from "@solera/core"
import { oneLine } from "@solera/core/internal"
import { AgentFolder } from "@solera/folder"
import { Listing } from "@solera/folder/internal"
import { Running } from "@solera/server/internal"
import * as Effect from "effect/Effect"

type Field = readonly [label: string, text: string | null]

/** One `label: text` line for each field that has a text. */
export const fields = (all: ReadonlyArray<Field>): string =>
  all.map(([label, text]) => (text === null ? "" : `${label}: ${oneLine(text)}\n`)).join("")

const serverFields = (server: Running.ServerStatus | undefined): Array<Field> =>
  server === undefined
    ? [["server", "not running"]]
    : [
        ["server", `${server.url}, process ${server.pid}${server.tokenOf === null ? ", without a token" : ""}`],
        ["clients", server.clients.length === 0 ? "none" : null],
        ...server.clients.map(
          ({ name, version, lastSeen }): Field => ["client", `${name} ${version}, last seen ${lastSeen}`],
        ),
      ]

/** What `status` adds for the worktree at `root`, asked from `dir`: its server, and the agent folder if there is one. */
export const serverStatus = Effect.fnUntraced(function* (
  dir: string,
  root: string,
): Effect.fn.Return<{ readonly value: object; readonly text: string }, SoleraError> {
  const found = AgentFolder.find(dir)
  const folder = found === undefined ? undefined : yield* AgentFolder.read(found)
  const server = (found === undefined ? undefined : yield* Running.find(found)) ?? (yield* Running.find(root))
  const own: Array<Field> = folder ? [["folder", `${folder.name}, in ${folder.root}`], ...Listing.summary(folder)] : []
  return { value: { server: server ?? null, folder: folder ?? null }, text: fields([...serverFields(server), ...own]) }
})
