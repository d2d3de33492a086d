import { defineConfig } from "vitest/config"

// Apart from `npm test`, since these tests need the registry and a network namespace.
export default defineConfig({
  test: { include: ["scripts/clients-test/*.test.js"], testTimeout: 400_000, maxWorkers: "100%" },
})
