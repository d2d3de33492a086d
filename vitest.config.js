import { join } from "node:path"
import { defineConfig } from "vitest/config"

/** Left to `npm run test:slow`: whole benchmarks, the manual's commands, and trials of many processes. */
export const SLOW = ["apps/bench/test/*.test.ts", "packages/cli/test/{faults,manual,reference,socket}.test.ts"]

export default defineConfig({
  ssr: { resolve: { conditions: ["source"] } },
  test: {
    include: ["packages/*/test/**/*.test.ts", "scripts/test/**/*.test.js"],
    exclude: SLOW,
    // Tests that run in this process must not meet the developer's own notes or model.
    env: { XDG_DATA_HOME: join(import.meta.dirname, "node_modules/.cache/no-user-notes"), SOLERA_MODEL: "none" },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves a core free, which on two cores is half the machine.
    maxWorkers: "100%",
    // eventsource-parser has a "source" condition of its own, and Node strips no types under node_modules.
    server: { deps: { inline: [/eventsource/, /@modelcontextprotocol\/(sdk|client)/] } },
  },
})
