import { IndexStore, partsOf, Report, Worktrees } from "@solera/core/internal"
import { embedAll } from "@solera/node/internal"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import { common, toggle, withFlag } from "../../Flags.ts"
import { show, warn } from "../../Output.ts"
import { inRepository } from "../../Repository.ts"

const dir = Argument.String("dir").pipe(Argument.withDescription("The same as --repo"), Argument.withDefault(undefined))

export const status = Command.make(
  "status",
  { dir, with: withFlag, ...common },
  ({ dir, repo = dir, json, with: further }) =>
    inRepository(
      repo,
      Effect.gen(function* () {
        const found = yield* (yield* Worktrees).home.status
        const { serverStatus } = yield* Effect.promise(() => import("../folder/ServerStatus.ts"))
        const { value, text } = yield* serverStatus(dir ?? repo ?? ".", found.root)
        yield* show(json, { ...found, ...value }, () => Report.ofStatus(found, 50) + text)
      }),
      further,
    ),
).pipe(Command.withDescription("Show the root, the branch, the index, skipped files, the server and the agent folder"))

const background = toggle("background", "Do nothing while another sync with this flag runs, as hooks start it")

export const sync = Command.make(
  "sync",
  { background, with: withFlag, ...common },
  ({ background, repo, json, with: further }) =>
    inRepository(
      repo,
      Effect.gen(function* () {
        if (background && !(yield* (yield* IndexStore).claimBackground)) return
        const snapshot = yield* (yield* Worktrees).home.workspace
        yield* Effect.forEach([...snapshot.warnings, ...(yield* embedAll(snapshot))], warn)
        const [{ root, files, skipped }, { branch, commit }] = [snapshot, snapshot.git]
        const result = {
          root,
          branch,
          commit,
          files: files.size,
          skipped: skipped.length,
          parsed: snapshot.index.parsed,
        }
        yield* show(
          json,
          result,
          () =>
            `Indexed ${result.files} files in ${partsOf(snapshot)
              .map((part) => part.snapshot.root)
              .join(", ")} (${result.parsed} parsed); ${result.skipped} left out.`,
        )
      }).pipe(Effect.scoped),
      further,
    ),
).pipe(Command.withDescription("Bring the index and any vectors up to date now; every turn does so by itself"))
