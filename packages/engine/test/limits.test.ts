import { readFileSync } from "node:fs";
import { indexed, indexedOnce } from "@vital/testing/workspace";
import { expect, test } from "vitest";
import { MOST_IN_A_REQUEST as MOST } from "../src/limits.ts";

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

// Answers stay right where there are too many objects of one name, or too many pairs, to go through them all.
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const idsOf = (entries) => entries.map(({ object }) => object.id);

test("a qualifier finds its object among more of the same name than are listed", async () => {
  const sameNames = times(1001, () => "def run(): pass").join("\n");
  const { vital } = await indexed({ "app/a.py": sameNames, "app/m.py": "def run(): pass\n", "app/z.py": sameNames });
  expect((await vital.show({ target: "m.run" })).object.id).toBe("app/m.py#run");
});

test("a path finds its file among many of that name", async () => {
  const paths = [...times(20, (n) => `a${n}/src/index.ts`), ...times(20, (n) => `z${n}/index.ts`), "src/index.ts"];
  const { vital, root } = await indexed(
    Object.fromEntries(paths.map((path) => [`app/${path}`, "export function run() {}\n"])),
  );
  const found = async (path) => idsOf((await vital.provenance({ text: `Error\n    at run (${path}:1:8)` })).matches);
  expect(await found("/srv/a9/src/index.ts")).toEqual(["app/a9/src/index.ts#run"]);
  expect(await found("/srv/other/src/index.ts")).toEqual(["app/src/index.ts#run"]);
  expect(await found(`${root}/app/z9/x/../index.ts`)).toEqual(["app/z9/index.ts#run"]);
});

test("hundreds of callers of a method lead to each of its hundreds of overrides", async () => {
  const { vital } = await indexed({
    "app/Job.java": [
      "interface Job { void run(); }",
      ...times(460, (n) => `class Job${n} implements Job { public void run() {} }`),
      "class Users {",
      ...times(460, (n) => `  void use${n}(Job job) { job.run(); }`),
      "}",
    ].join("\n"),
  });
  const overrides = (await vital.callees({ target: "Users", limit: 2000 })).steps.filter(({ via }) => via);
  expect(overrides.map(({ parent }) => parent)).toEqual(times(460, () => "app/Job.java#Users.use0(Job)"));
});
