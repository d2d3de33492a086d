// The command's entry. Loading a program takes longer than a running server needs for a whole turn, so this file and
// what it imports use no library.
import { releaseMemoryWhenIdle } from "./IdleMemory.ts"
import { exitWhenWritten, makeStreams } from "./Streams.ts"
import { askServer } from "./socket/Client.ts"

/** Those of commands/turns.ts. */
const TURNS = ["hook", "compile", "diff-context", "search", "read", "graph", "recall"]

async function main(args: ReadonlyArray<string>): Promise<void> {
  const streams = makeStreams()
  const [name] = args.some((arg) => /^--completions(=|$)/.test(arg)) ? [] : args
  const isTurn = TURNS.includes(name ?? "")
  const code = isTurn || name === "query" ? await askServer(args, streams) : undefined
  if (code === undefined) {
    if (isTurn) return (await import("./programs/turn.ts")).run(args, streams)
    releaseMemoryWhenIdle()
    return (await import("./programs/whole.ts")).run(args, streams)
  }
  process.exitCode = code
  exitWhenWritten()
}

void main(process.argv.slice(2))
