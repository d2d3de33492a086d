import { join } from "node:path"

/** Beside this file, in the bundle too. */
export const SCRIPT = join(import.meta.dirname, `engine-process.${import.meta.url.endsWith(".ts") ? "ts" : "js"}`)
