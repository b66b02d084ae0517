import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

async function callsIn(files) {
  const { edges, unresolved } = await graphOf(files);
  const key = (id) => id.split("#")[1];
  return {
    edges: edges
      .filter(({ kind }) => kind === "calls")
      .map((edge) => `${key(edge.to)} ${edge.confidence} ${edge.lines}`),
    unresolved: unresolved.map(({ name, lines }) => `${name} ${lines}`).sort(),
  };
}

test("a call's line is that of its name; only what may be indexed counts as unresolved", async () => {
  const calls = await callsIn({
    "r/a.py": `
      import os
      from b import gone as alias
      class Job:
          def run(self): return self
      def main(job: Job, anything, callback, table: dict):
          (job
              .run()
              .run())
          anything.run()
          job.absent()
          alias()
          os.path.join(), table.get(), "".strip(), len(table), callback()
          for handler in job.handlers: handler()`,
    "r/b.py": "",
  });
  expect(calls).toEqual({ edges: ["Job.run resolved 7,8"], unresolved: ["absent 10", "gone 11", "run 9"] });
});

test("a call into a package that two repos offer is unresolved, and not external", async () => {
  const calls = await callsIn({
    "app/main.py": "import lib\nlib.go()\n",
    "one/lib/__init__.py": "def go(): pass\n",
    "two/lib/__init__.py": "def go(): pass\n",
  });
  expect(calls).toEqual({ edges: [], unresolved: ["go 2"] });
});

test("overloads that an unknown argument cannot tell apart are all guessed", async () => {
  const calls = await callsIn({
    "r/A.java": `
      class A {
        void put(int n) {}
        void put(String s) {}
        void put(int n, int m) {}
        void run(Library library) { put(library.get()); put(library.get(), 1); }
      }`,
  });
  expect(calls.edges.sort()).toEqual(["A.put(String) guessed 5", "A.put(int) guessed 5", "A.put(int,int) resolved 5"]);
});
