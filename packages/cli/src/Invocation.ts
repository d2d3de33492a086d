import type { SoleraError } from "@solera/core"
import type { Services } from "@solera/node/internal"
import * as Context from "effect/Context"
import type * as Layer from "effect/Layer"
import { makeStreams, type Streams } from "./Streams.ts"

/** Whom a command runs for. Those that a server runs for another process must not look at `process` themselves. */
export interface Invocation {
  readonly streams: Streams
  /** Set when a server runs the command. */
  readonly served?: {
    /** The caller's current folder. */
    readonly cwd: string
    /** The server's services. They fail for a folder of another worktree, and for another `--with` than the server's. */
    readonly servicesAt: (folder: string, further: ReadonlyArray<string>) => Layer.Layer<Services, SoleraError>
  }
}

export const Invocation = Context.Reference<Invocation>("@solera/cli/Invocation", {
  defaultValue: () => ({ streams: makeStreams() }),
})
