// Team mode's own tests, and the engine's once more on Neo4j. They start servers of their own, or fail.
import { defineConfig } from "vitest/config";
import type { Reporter } from "vitest/node";
import { TIMEOUTS } from "./vitest.config.ts";

const failIfSkipped: Reporter = {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap(({ children }) => [...children.allTests("skipped")]);
    if (skipped.length === 0 || modules[0]?.project.globalConfig.testNamePattern) return;
    console.error(`No team-mode test may be skipped, and these were: ${skipped.map(({ name }) => name).join("; ")}`);
    process.exitCode = 1;
  },
};

export default defineConfig({
  test: {
    ...TIMEOUTS,
    include: [
      "packages/engine/test/{budgets,contract,context,diffs,edges,fragments,freshness,incremental,indexing,moves,provenance,providers,reports,snippets,traces,upgrade,walks,watch}.test.ts",
      "packages/server/test/{http,mcp,sharing}.test.ts",
      "packages/explorer/test/*.test.ts",
      "packages/*/test/team/*.test.ts",
    ],
    globalSetup: "packages/engine/test/team/setup.ts",
    // Some restart the servers that all of them share.
    fileParallelism: false,
    reporters: ["default", failIfSkipped],
  },
});
