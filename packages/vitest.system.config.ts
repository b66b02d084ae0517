// Tests that need many processes, real faults or large inputs, and so are slow.
import { defineConfig } from "vitest/config";
import { TIMEOUTS, WORKERS } from "./vitest.config.ts";

export default defineConfig({
  test: { ...TIMEOUTS, include: ["packages/*/test/system/*.test.ts"], maxWorkers: WORKERS },
});
