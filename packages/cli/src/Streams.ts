const MOST_INPUT_BYTES = 4_000_000

/** The standard streams of the process that was given a command. */
export interface Streams {
  /** All of standard input. Each call gives the same. */
  readonly input: () => Promise<Buffer>
  /** Resolves once the text has left that process. */
  readonly output: (text: string) => Promise<void>
  readonly error: (text: string) => void
  /** Replaces the last line of standard error, if that is a terminal. */
  readonly progress: (line: string) => void
}

const readInput = (): Promise<Buffer> =>
  new Promise((resolve, reject) => {
    const chunks: Array<Buffer> = []
    let size = 0
    process.stdin
      .on("data", (chunk: Buffer) => {
        chunks.push(chunk)
        size += chunk.length
        if (size <= MOST_INPUT_BYTES) return
        process.stdin.destroy()
        reject(new Error("it is larger than 4 MB"))
      })
      .on("end", () => resolve(Buffer.concat(chunks)))
      .on("error", reject)
  })

/** Those of this process. */
export function makeStreams(): Streams {
  // A closed pipe is reported to the write that meets it.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {})
  let input: Promise<Buffer> | undefined
  return {
    input() {
      input ??= readInput()
      return input
    },
    output: (text) =>
      new Promise((resolve, reject) => process.stdout.write(text, (error) => (error ? reject(error) : resolve()))),
    error: (text) => void process.stderr.write(text),
    progress: (line) => void (process.stderr.isTTY && process.stderr.write(`\r\x1b[K${line}`)),
  }
}

/** Work in the background, such as a first index, must not keep a finished command alive. */
export const exitWhenWritten = (): void =>
  void process.stdout.write("", () => process.stderr.write("", () => process.exit()))
