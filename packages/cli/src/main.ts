// The command's entry. Loading the program takes longer than a running server needs for a whole turn, so this file and
// what it imports use Node's own modules and nothing else.
import { exitWhenWritten, makeStreams } from "./Streams.ts"
import { askServer } from "./socket/Client.ts"

const [args, streams] = [process.argv.slice(2), makeStreams()]

void askServer(args, streams).then(async (code) => {
  if (code === undefined) return (await import("./Program.ts")).run(args, streams)
  process.exitCode = code
  exitWhenWritten()
})
