import type { Ecosystem } from "../Ecosystem.ts"
import { cargo } from "./cargo.ts"
import { go } from "./go.ts"
import { npm } from "./npm.ts"
import { python } from "./python.ts"

export const ECOSYSTEMS: ReadonlyArray<Ecosystem> = [npm, python, go, cargo]
