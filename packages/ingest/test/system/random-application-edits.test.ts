import { services } from "@vital/testing/servers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DEPENDED_ON, FIXED, VERSIONS } from "../edited-application.ts";
import { checkVersions } from "../file-versions.ts";

const PATHS = Object.keys(VERSIONS);

const checkEdits = (edits) => checkVersions(FIXED, VERSIONS, edits);

test("each change to an application's components, models and layout reaches their users, there and back", async () => {
  const edits = PATHS.flatMap((path) => VERSIONS[path].map((_, version) => [path, version + 1]));
  expect([...new Set(await checkEdits(edits))]).toEqual(Object.keys(DEPENDED_ON));
});

test("an application's update equals a rebuild after each of a random series of edits", async () => {
  const series = fc.array(fc.tuple(fc.constantFrom(...PATHS), fc.nat(59)), { minLength: 25, maxLength: 25 });
  const property = fc.asyncProperty(fc.noBias(series), async (edits) => {
    expect(await checkEdits(edits)).not.toEqual([]);
  });
  await fc.assert(property, { seed: 5, numRuns: services ? 1 : 3, endOnFailure: true });
});
