import { rmSync } from "node:fs";
import { join } from "node:path";
import { indexed } from "@vital/testing/workspace";
import { expect, test } from "vitest";

test("a query does not write to a shared store, and says what is out of date", async () => {
  const { vital, root, write } = await indexed({ "app/bell.py": "def ring(): pass\n", "app/old.py": "x = 1\n" });
  expect(await vital.callers({ target: "ring" })).not.toHaveProperty("outOfDate");
  write("app/clock.py", "from bell import ring\nring()\n");
  rmSync(join(root, "app/old.py"));
  expect(await vital.callers({ target: "ring" })).toMatchObject({
    steps: [],
    outOfDate: ["app/clock.py", "app/old.py"],
    notes: [
      'Out of date: app/clock.py, app/old.py changed after the last index. A query does not write to a shared store. Run "vital index".',
    ],
  });
  // It may be another machine's.
  rmSync(join(root, "app"), { recursive: true });
  expect((await vital.callers({ target: "ring" })).notes).toEqual([]);
});
