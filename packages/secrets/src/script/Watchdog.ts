import { spawn } from "node:child_process"
import type { ProcessMarks } from "./Descendants.ts"

// Its input closes when Solera ends, even by SIGKILL. It then kills the script's group and, on Linux, each process
// that has one of the script's marks. A process may start another meanwhile, so it looks three times.
const PROGRAM = `read _
kill -s KILL -- "-$1"
for _ in 1 2 3; do
  for file in $(grep -lsF -e "$2" /proc/[0-9]*/environ; grep -lsE -e "$3" /proc/[0-9]*/limits); do
    file=\${file#/proc/}
    kill -s KILL "\${file%/*}"
  done
done`

/** Sees to it that a script does not outlive this process. Call the result once the script has ended. */
export function watch({ pid, mark, limit }: ProcessMarks): () => void {
  if (process.platform === "win32") return () => {}
  const args = ["-c", PROGRAM, "solera-watchdog", String(pid), mark, limit]
  const env = { PATH: process.env.PATH }
  const watchdog = spawn("/bin/sh", args, { cwd: "/", env, detached: true, stdio: ["pipe", "ignore", "ignore"] })
  watchdog.on("error", () => {})
  return () => watchdog.kill("SIGKILL")
}
