import { expect, test } from "vitest";
import { extractor } from "../src/facts/extractor.ts";

/** A language whose walk is `root`. */
const extractWith = (root, timeLimitMs) =>
  extractor({
    grammar: { name: "go", keywords: [], leaves: [], layout: {} },
    visitors: [{ root }],
  })("package a\n", "a.go", timeLimitMs);

test("a walk that never ends runs out of time, and so does deferred work", async () => {
  const spin = (root) => {
    for (;;) root.child("none");
  };
  expect(await extractWith(spin, 20)).toBeUndefined();
  expect(await extractWith((root, { file }) => file.exported("a").declare(() => spin(root)), 20)).toBeUndefined();
});

test("time in which the process does not run is not counted", async () => {
  const sleep = (root) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 600);
    for (let step = 0; step < 1000; step++) root.child("none");
  };
  expect(await extractWith(sleep, 500)).toMatchObject({ isClean: true });
});
