import { defineConfig } from "vitest/config"

// Apart from `npm test`, since browsers are slow.
export default defineConfig({
  test: {
    include: ["packages/cli/test/page/*.browser.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    maxWorkers: 2,
  },
})
