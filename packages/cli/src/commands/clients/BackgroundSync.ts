import { spawn } from "node:child_process"
import { constants, setPriority } from "node:os"
import { type Place, realFolders } from "@solera/indexer/internal"
import * as Option from "effect/Option"
import { program } from "./ThisMachine.ts"

/** Starts a `solera sync` that outlives this process. It ends at once while an earlier one still runs. */
export const syncInBackground: (place: Pick<Place, "root">, further: ReadonlyArray<string>) => void =
  Option.liftThrowable(({ root }: Pick<Place, "root">, further: ReadonlyArray<string>) => {
    const [command, ...args] = program()
    // A client waits until the hook's pipes close, so the child gets none of them.
    const options = { cwd: root, detached: true, stdio: "ignore", windowsHide: true } as const
    const child = spawn(
      command,
      [...args, "sync", "--background", ...realFolders(".", further).map((folder) => `--with=${folder}`)],
      options,
    )
    child.on("error", () => {}).unref()
    if (child.pid !== undefined) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL)
  })
