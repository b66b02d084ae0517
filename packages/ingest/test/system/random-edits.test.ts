import { services } from "@vital/testing/servers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkSeries, EVERY_KIND } from "../edit-series.ts";
import { EDITS } from "../edited-project.ts";

test("an update equals a rebuild after each of a random series of edits", { timeout: 300_000 }, async () => {
  const reached = new Set();
  const kinds = Object.keys(EDITS);
  const series = fc.tuple(
    fc.shuffledSubarray(kinds, { minLength: kinds.length }),
    fc.infiniteStream(fc.noBias(fc.nat(2 ** 20))),
  );
  const property = fc.asyncProperty(series, async ([edits, numbers]) => {
    const steps = edits.map((edit) => [edit, numbers.next().value, numbers.next().value]);
    for (const kind of await checkSeries(steps)) reached.add(kind);
  });
  await fc.assert(property, { seed: 4, numRuns: services ? 8 : 16, endOnFailure: true });
  expect(reached).toEqual(EVERY_KIND);
});
