import { existsSync, readFileSync } from "node:fs"
import { basename, join } from "node:path"
import type { SoleraError } from "@solera/core"
import { type Skipped, type Snapshot, Worktrees } from "@solera/core/internal"
import { AgentFolder } from "@solera/folder"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { outletsOf } from "./Environment.ts"
import { databaseOf } from "./Inventory.ts"
import * as ServerFiles from "./ServerFiles.ts"
import { userNotesFolder } from "./UserState.ts"
import type { Options } from "./Wiring.ts"

/** What is stored, ignored and masked in one repository, and what can leave the machine. It holds no secret. */
export interface PrivacyReport {
  readonly stored: ReadonlyArray<{ readonly place: string; readonly holds: string }>
  readonly ignored: {
    readonly ignoreFiles: ReadonlyArray<string>
    readonly include: ReadonlyArray<string>
    readonly exclude: ReadonlyArray<string>
    readonly skipped: ReadonlyArray<Skipped>
  }
  readonly masked: ReadonlyArray<{ readonly path: string; readonly line: number; readonly kind: string }>
  /** Whether this is an agent folder, whose scripts can reach anything and whose flows' products are read. */
  readonly agentFolder: boolean
  /** Empty when Solera opens no connection. What a program's own layers send is not known here. */
  readonly leaves: ReadonlyArray<{
    /** The variable that turned it on. */
    readonly variable: string
    readonly to: string
    readonly what: string
  }>
}

const IGNORE_FILE = /^\.(git|cursor|ai|grape|solera|)ignore$/

const masksIn = Effect.fnUntraced(function* (snapshot: Snapshot, path: string) {
  const items = (yield* snapshot.open(path))?.items.filter(({ text }) => text.includes("[masked:")) ?? []
  if (items.length === 0) return []
  // A file may spell a mask out itself, as documents about masking do.
  const onDisk = Option.getOrElse(
    Option.liftThrowable(() => readFileSync(join(snapshot.root, path), "utf8"))(),
    () => "",
  ).split("\n")
  return items.flatMap(({ text, lines: [first] }) =>
    text.split("\n").flatMap((masked, at) =>
      Array.from(masked.matchAll(/\[masked:([^\]]+)\]/g))
        .filter(([mask]) => !onDisk[first + at - 1]?.includes(mask))
        .map(([, kind = ""]) => ({ path, line: first + at, kind })),
    ),
  )
})

/** Where the user's data lies. A store that an option put in is known only by that option's name. */
function storesOf({ ledger, noteStore }: Options, stateFolder: string): PrivacyReport["stored"] {
  const database = databaseOf(process.env) === "postgres" ? "PostgreSQL" : join(stateFolder, "state.db")
  const parts = [
    { place: ledger ? "the ledger option" : database, holds: "masked tasks and the masked text that was sent" },
    { place: noteStore ? "the noteStore option" : database, holds: "notes, and runs without their output" },
    ...(!noteStore && existsSync(userNotesFolder())
      ? [{ place: userNotesFolder(), holds: "notes for all your repositories" }]
      : []),
  ]
  return Array.from(
    Map.groupBy(parts, ({ place }) => place),
    ([place, held]) => ({
      place,
      holds: `your data: ${held.map(({ holds }) => holds).join(", ")}`,
    }),
  )
}

/** Reads every file. `options` are those that the services were made with. */
export const auditPrivacy = Effect.fnUntraced(function* (
  options: Options = {},
): Effect.fn.Return<PrivacyReport, SoleraError, Worktrees> {
  const { home } = yield* Worktrees
  const snapshot = yield* home.refresh
  const { indexFolder, stateFolder } = yield* home.status
  const paths = [...snapshot.files.keys()].sort()
  const { include, exclude } = snapshot.settings
  const token = ServerFiles.tokenOf(snapshot.root)
  return {
    stored: [
      {
        place: indexFolder,
        holds:
          "the index: paths, hashes, outlines, words and any vectors of masked text and notes. It can be built again",
      },
      ...storesOf(options, stateFolder),
      ...(existsSync(token) ? [{ place: token, holds: "the token that `solera up` asks for" }] : []),
    ],
    ignored: {
      ignoreFiles: paths.filter((path) => IGNORE_FILE.test(basename(path))),
      include,
      exclude,
      skipped: snapshot.skipped,
    },
    masked: (yield* Effect.forEach(paths, (path) => masksIn(snapshot, path))).flat(),
    agentFolder: AgentFolder.find(snapshot.root) !== undefined,
    leaves: outletsOf({
      ...process.env,
      // An option goes before its variable.
      ...(options.embedder && { SOLERA_EMBEDDINGS_URL: undefined }),
      ...(options.ledger && options.noteStore && { SOLERA_DATABASE_URL: undefined }),
    }),
  }
})
