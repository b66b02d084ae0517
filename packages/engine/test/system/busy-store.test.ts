// A query waits several seconds for another writer before it gives up.
import { indexed, storeOf } from "@vital/testing/workspace";
import { expect, test } from "vitest";

test("while another writer has the store, a query answers, and says what is out of date", async () => {
  const { vital, options, write } = await indexed({ "app/bell.py": "def ring():\n    return 1\n" });
  write("app/alarm.py", "from bell import ring\n\ndef wake():\n    return ring()\n");
  expect(await storeOf(options).write(() => vital.callers({ target: "ring" }))).toMatchObject({
    steps: [],
    outOfDate: ["app/alarm.py"],
    notes: [expect.stringMatching(/^Out of date: app\/alarm.py .* Another process is writing/)],
  });
  expect((await vital.callers({ target: "ring" })).steps).toMatchObject([{ object: { name: "wake" } }]);
});
