import { knowledge } from "./knowledge.ts"
import { query } from "./query.ts"

export const commands = [query, knowledge] as const
