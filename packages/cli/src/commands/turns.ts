import { hook } from "./clients/hook.ts"
import { compile, diffContext } from "./context/compile.ts"
import { read } from "./context/read.ts"
import { search } from "./context/search.ts"
import { commands as graph } from "./graph/index.ts"
import { recall } from "./memory/recall.ts"

/**
 * What an agent runs on every turn, and a server may run for it; main.ts has their names. Each prints once, at its end,
 * and stores nothing but turns. A turn that nobody saw only casts doubt, so these can be done again wherever a server
 * falls silent. A command that writes a note or runs a program cannot.
 */
export const commands = [hook, compile, diffContext, search, read, ...graph, recall] as const
