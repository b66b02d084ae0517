import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// Generous, because these only stop a hang: no test measures speed.
export const TIMEOUTS = { testTimeout: 240_000, hookTimeout: 600_000 };

export const WORKERS = Math.max(2, availableParallelism() - 1);

export default defineConfig({
  test: {
    ...TIMEOUTS,
    include: ["{packages,scripts}/**/*.test.{ts,mjs}"],
    exclude: ["**/node_modules", "**/test/{generation,packaging,system,team}/**", "packages/explorer"],
    maxWorkers: WORKERS,
    // Files share a worker, so that the product's modules and grammars load once.
    isolate: false,
  },
});
