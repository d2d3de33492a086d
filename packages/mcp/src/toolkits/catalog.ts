// The toolkits that the command serves for a repository. A new one is a file in this folder, and an entry here.
import { context } from "./context.ts"
import { grape } from "./grape.ts"
import { graph } from "./graph.ts"
import { inspect } from "./inspect.ts"
import { knowledge } from "./knowledge.ts"
import { memory } from "./memory.ts"

const DEFAULT = [context, graph, memory]
/** Each costs tokens on every model call, used or not. */
const OPTIONAL: ReadonlyArray<typeof inspect | typeof knowledge> = [inspect, knowledge]
type Served = (typeof DEFAULT | typeof OPTIONAL)[number] | typeof grape
const ALL: ReadonlyArray<Served> = [...DEFAULT, ...OPTIONAL]

export const NAMES: ReadonlyArray<string> = ALL.map(({ name }) => name)
export const OPTIONAL_NAMES: ReadonlyArray<string> = OPTIONAL.map(({ name }) => name)

/** The default toolkits, or Grape's in their place, and then those that are named. */
export const select = (names: ReadonlyArray<string> = [], compat?: "grape"): ReadonlyArray<Served> => [
  ...new Set([...(compat ? [grape] : DEFAULT), ...ALL.filter(({ name }) => names.includes(name))]),
]
