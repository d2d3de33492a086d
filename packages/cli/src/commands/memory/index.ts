import { claims, conflicts, proofs } from "./claims.ts"
import { backup, compact, inventory, purge, restore } from "./data.ts"
import { note, remember } from "./notes.ts"
import { recall } from "./recall.ts"
import { run, test } from "./runs.ts"

export const commands = [
  remember,
  recall,
  note,
  run,
  test,
  claims,
  proofs,
  conflicts,
  backup,
  restore,
  inventory,
  compact,
  purge,
] as const
