import { defineConfig } from "vitest/config";

export default defineConfig({
  // Generous, because these only stop a hang: no test measures speed.
  test: { include: ["{packages,scripts}/**/*.test.{ts,mjs}"], testTimeout: 120_000, hookTimeout: 120_000 },
});
