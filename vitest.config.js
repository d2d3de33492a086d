import { join } from "node:path"
import { defineConfig } from "vitest/config"

export default defineConfig({
  ssr: { resolve: { conditions: ["source"] } },
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "scripts/test/**/*.test.js"],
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
