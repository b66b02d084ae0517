import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// Generous, because these only stop a hang: no test measures speed.
export const TIMEOUTS = { testTimeout: 240_000, hookTimeout: 600_000 };

export default defineConfig({
  test: {
    ...TIMEOUTS,
    include: ["{packages,scripts}/**/*.test.{ts,mjs}"],
    exclude: ["**/node_modules", "**/team/**", "**/test/generation/**", "packages/explorer"],
    maxWorkers: Math.max(2, availableParallelism() - 1),
  },
});
