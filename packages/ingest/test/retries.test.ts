import { storeOf, workspace } from "@vital/testing/workspace";
import { expect, test, vi } from "vitest";
import { indexRepos } from "../src/index.ts";

test("a file that was too slow is tried again by index, and not by every query", async ({ onTestFinished }) => {
  const { vital, root, options, write, index } = workspace({ "r/slow.py": "def slow(): pass\n".repeat(2000) });
  // Files that have only just been written are read again in any case.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => vi.useRealTimers());
  await indexRepos(storeOf(options), [{ name: "r", source: `${root}/r`, replaces: false }], { timeLimitMs: 0 });
  write("r/quick.py", "def quick(): pass\n");
  await vital.show({ target: "quick" });
  await expect(vital.show({ target: "r/slow.py" })).rejects.toThrow("it was skipped (too slow to parse");
  expect((await index()).repos[0]).toMatchObject({ parsed: 1, skipped: [] });
});
