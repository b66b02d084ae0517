// The tests of models' back ends and of the sandbox, which need llama.cpp, bubblewrap and Python.
import { defineConfig } from "vitest/config";
import { TIMEOUTS } from "./vitest.config.ts";

export default defineConfig({ test: { ...TIMEOUTS, include: ["packages/evaluation/test/generation/*.test.ts"] } });
