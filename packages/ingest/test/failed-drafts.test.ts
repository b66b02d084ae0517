// `npm test` runs this on the embedded store, and `npm run test:team` on Neo4j.

import { join } from "node:path";
import { answersOf, pendingUpdate } from "@vital/testing/small-update";
import { storeOf } from "@vital/testing/workspace";
import { expect, test } from "vitest";
import { aroundCalls } from "../../store-sqlite/src/around-calls.ts";
import { indexRepos } from "../src/index.ts";

const IS_WRITE = /^(put|remove)/;

test("an update that fails after any of its writes leaves the old graph, and the next equals a rebuild", async () => {
  const { root, options, vital, old, rebuilt } = await pendingUpdate();
  const store = storeOf(options);
  const failures = [];
  const failingAt = (n) => {
    let count = 0;
    const failAfter = async (call, name) => {
      const result = await call();
      if (!IS_WRITE.test(name) || ++count < n) return result;
      failures.push(name);
      throw new Error("interrupted");
    };
    return {
      exists: () => store.exists(),
      read: (scope, work) => store.read(scope, work),
      write: (work) => store.write((draft) => work(aroundCalls(draft, failAfter))),
    };
  };
  for (let n = 1; ; n++) {
    const request = { name: "r", source: join(root, "r"), replaces: false };
    const [{ reason }] = await Promise.allSettled([indexRepos(failingAt(n), [request])]);
    if (!reason) break;
    expect([reason.message, failures.length]).toEqual(["interrupted", n]);
    expect(await answersOf(vital), failures.at(-1)).toEqual(old);
  }
  expect(await answersOf(vital)).toEqual(rebuilt);
  expect(failures).toEqual(expect.arrayContaining(["putFiles", "removeFiles", "putSuccessors", "putResolutions"]));
});
