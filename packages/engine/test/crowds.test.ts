// Answers stay right where there are too many namesakes, or too many pairs, to go through them all.
import { expect, test } from "vitest";
import { indexed } from "./workspace.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const idsOf = (entries) => entries.map(({ object }) => object.id);

test("a qualifier finds its object among more namesakes than are listed", async () => {
  const namesakes = times(1001, () => "def run(): pass").join("\n");
  const { vital } = await indexed({ "app/a.py": namesakes, "app/m.py": "def run(): pass\n", "app/z.py": namesakes });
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
