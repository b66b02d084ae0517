// The explorer's tests, which need Chromium.
import { defineConfig } from "vitest/config";
import { TIMEOUTS } from "./vitest.config.ts";

export default defineConfig({ test: { ...TIMEOUTS, include: ["packages/explorer/test/*.test.ts"] } });
