// Tests that pack and install the product, and so need the npm registry.
import { defineConfig } from "vitest/config";
import { TIMEOUTS } from "./vitest.config.ts";

export default defineConfig({ test: { ...TIMEOUTS, include: ["packages/cli/test/packaging/*.test.ts"] } });
