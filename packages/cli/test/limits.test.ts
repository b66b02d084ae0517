import { truncateSync } from "node:fs";
import { join } from "node:path";
import { MOST_IN_A_REQUEST } from "@vital/engine/transport";
import { expect, test } from "vitest";
import { shell } from "./in-process.ts";

test("an input file that is too large is refused unread", async () => {
  const { root, run } = shell({ "hits.jsonl": "" });
  const most = MOST_IN_A_REQUEST.inputBytes;
  // It is sparse, and so takes no room.
  truncateSync(join(root, "hits.jsonl"), most + 1);
  const { status, stderr } = await run(["allocate", "--query", "a", "hits.jsonl"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`hits.jsonl is over ${most} bytes long`)]);
});
