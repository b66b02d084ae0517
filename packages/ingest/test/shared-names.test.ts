import { expect, test } from "vitest";
import { changedKeys, NO_REPO, shapeOf } from "../src/changes.ts";

const shape = (files) =>
  shapeOf(
    undefined,
    Object.entries(files).map(([path, shared]) => ({ path, shared, surfaceHash: "same" })),
  );
const BEFORE = shape({ "a.go": ["p/A", "p/Both"], "b.go": ["p/B", "p/Both"] });

test.each([
  ["a list in another order", shape({ "a.go": ["p/Both", "p/A"], "b.go": ["p/B", "p/Both"] }), []],
  ["a name that moves", shape({ "a.go": ["p/Both"], "b.go": ["p/A", "p/B", "p/Both"] }), ["p/A"]],
  ["a new file", shape({ "a.go": ["p/A", "p/Both"], "b.go": ["p/B", "p/Both"], "c.go": ["p/B"] }), ["p/B"]],
  ["a file that goes", shape({ "a.go": ["p/A", "p/Both"] }), ["p/B", "p/Both"]],
  ["a repo that goes", NO_REPO, ["p/A", "p/B", "p/Both"]],
])("the shared names that change with %s", (_, after, names) => {
  const keys = changedKeys("r", BEFORE, after).filter((key) => key.startsWith("shared:"));
  expect(keys.sort()).toEqual(names.map((name) => `shared:r/${name}`));
});
