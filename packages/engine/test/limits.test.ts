import { readFileSync } from "node:fs";
import { MOST_IN_A_REQUEST as MOST } from "@vital/model";
import { expect, test } from "vitest";
import { indexedOnce } from "./workspace.ts";

const { vital } = indexedOnce({ "app/a.py": "def start():\n    start()\n" });
const letters = (count) => "a".repeat(count);

/** The operation, the field, its limit, and a request in which the field has a given size. */
const LIMITS = [
  ["show", "target", MOST.targetCharacters, (size) => ({ target: letters(size) })],
  ["path", "to", MOST.targetCharacters, (size) => ({ from: "start", to: letters(size) })],
  ["search", "query", MOST.targetCharacters, (size) => ({ query: letters(size) })],
  ["provenance", "text", MOST.pastedCharacters, (size) => ({ text: letters(size) })],
  ["impact", "diff", MOST.pastedCharacters, (size) => ({ diff: letters(size) })],
  ["callers", "limit", MOST.listed, (limit) => ({ target: "start", limit })],
  ["callees", "depth", MOST.steps, (depth) => ({ target: "start", depth })],
  ["context", "seen", MOST.entries, (size) => ({ query: "start", seen: Array(size).fill("a") })],
  ["allocate", "fragments", MOST.entries, (size) => ({ query: "", fragments: Array(size).fill({ path: "a.py" }) })],
  ["allocate", "fragments[0].end", MOST.line, (end) => ({ query: "", fragments: [{ path: "a.py", end }] })],
];

test.each(LIMITS)("%s refuses a %s beyond %i, and names both", async (operation, field, most, requestOf) => {
  const { kind, message } = await vital[operation](requestOf(most + 1)).catch((error) => error);
  expect(kind).toBe("usage");
  expect(message).toContain(`"${field}"`);
  expect(message).toContain(` ${most} `);
});

test("a query of a megabyte is answered", async () => {
  expect((await vital.context({ query: `start ${letters(2 ** 20)}` })).text).toContain("def start");
});

test("the manual states each limit of a request", () => {
  const manual = readFileSync(new URL("../../../docs/limits.md", import.meta.url), "utf8");
  for (const most of Object.values(MOST)) expect(manual).toContain(`| ${most.toLocaleString("en-US")} `);
});
