import { indexed, indexedOnce, rowsOf } from "@vital/testing/workspace";
import { MultiDirectedGraph } from "graphology";
import { parse as parseGexf } from "graphology-gexf";
import { parse as parseGraphml } from "graphology-graphml";
import { expect, test } from "vitest";

const { vital } = indexedOnce({
  "core/storage/__init__.py": `
    class Store:
        def __init__(self):
            connect()

        def save(self, row):
            pass

    class Disk(Store):
        def save(self, row):
            super().save(row)
            flush()

    class Cache(Disk):
        def __init__(self):
            pass

        def save(self, row):
            pass

    def connect():
        pass

    def flush():
        return flush()
  `,
  "app/orders.py": `
    from storage import Cache, Disk, Store

    def place(store: Store):
        store.save(1)
        store.save(2)

    def checkout():
        place(Disk())

    def warm():
        return Cache()

    def untyped(thing):
        thing.save(3)

    def routes():
        return [checkout]
  `,
  "app/tests/test_orders.py": "from orders import checkout\n\ndef test_checkout():\n    checkout()\n",
  "app/Log.java": `
    class Log {
      void write(int n) {}
      void write(String text) {}
      void run(Unknown source) {
        write(source.next());
        source.save();
      }
    }
  `,
  'app/a&"<b>\u0001.py': "def constructor():\n    pass\n",
});

const brief = ({ object, depth, via, lines }) =>
  [depth, object.name, via && `via ${via.split("#")[1]}`, lines && `at ${lines}`].filter(Boolean).join(" ");
const stepsOf = async (walk, request) => (await vital[walk](request)).steps.map(brief);

test("callers gives the lines and code of each call, and goes as deep as it is asked", async () => {
  expect((await vital.callers({ target: "place" })).steps).toMatchObject([
    {
      object: { id: "app/orders.py#checkout" },
      parent: "app/orders.py#place",
      kind: "calls",
      confidence: "resolved",
      lines: [8],
      code: "place(Disk())",
    },
  ]);
  expect(await stepsOf("callers", { target: "place", depth: 5 })).toEqual(["1 checkout at 8", "2 test_checkout at 4"]);
  expect(await stepsOf("callers", { target: "flush" })).toEqual(["1 Disk.save at 11", "1 flush at 24"]);
  expect((await vital.callers({ target: "checkout" })).notes).toEqual([
    'It is named without a call in 1 object, which "impact" lists: app/orders.py#routes (line 17).',
  ]);
});

test("a call of a method may run its overrides, unless it goes through super", async () => {
  expect(await stepsOf("callers", { target: "Cache.save" })).toEqual(["1 place via Store.save at 4,5"]);
  expect(await stepsOf("callers", { target: "Store.save" })).toEqual(["1 place at 4,5", "1 Disk.save at 10"]);
  expect(await stepsOf("callees", { target: "place" })).toEqual([
    "1 Store.save at 4,5",
    "1 Disk.save via Store.save at 4,5",
    "1 Cache.save via Store.save at 4,5",
  ]);
  expect(await stepsOf("callees", { target: "Disk.save" })).toEqual(["1 Store.save at 10", "1 flush at 11"]);
});

test("an edge through super is a plain edge in a result", async () => {
  const { edges } = await vital.neighbours({ target: "Disk.save" });
  const call = edges.find(({ kind, to }) => kind === "calls" && to.endsWith("#Store.save"));
  expect(Object.keys(call).sort()).toEqual(["confidence", "from", "kind", "lines", "to"]);
});

test("a call of a class runs the nearest constructor", async () => {
  expect(await stepsOf("callers", { target: "Store.__init__" })).toEqual(["1 checkout via Disk at 8"]);
  expect(await stepsOf("callees", { target: "warm" })).toEqual(["1 Cache at 11", "1 Cache.__init__ via Cache at 11"]);
});

test("unresolved calls of the name are counted, in the same language alone; and guesses are marked", async () => {
  const call = { from: "app/orders.py#untyped", name: "save", lines: [14] };
  expect((await vital.callers({ target: "Disk.save" })).unresolved).toEqual({ count: 1, calls: [call] });
  expect((await vital.callees({ target: "untyped" })).unresolved).toEqual({ count: 1, calls: [call] });
  expect(await vital.callers({ target: "Log.write" })).toMatchObject({
    targets: [{}, {}],
    steps: [{ confidence: "guessed" }],
  });
});

test("path finds the shortest chain, across repos and overrides, and says why it has none", async () => {
  const ends = { from: "test_checkout", to: "flush" };
  expect(await stepsOf("path", ends)).toEqual([
    "1 checkout at 4",
    "2 place at 8",
    "3 Disk.save via Store.save at 4,5",
    "4 flush at 11",
  ]);
  expect(await vital.path({ ...ends, depth: 2 })).toMatchObject({
    steps: [],
    cut: [expect.stringContaining("Raise the depth")],
  });
  expect(await vital.path({ from: "flush", to: "checkout" })).toMatchObject({ steps: [], cut: [] });
  expect(await vital.path({ from: "routes", to: "place" })).toMatchObject({
    steps: [{ kind: "references" }, { kind: "calls" }],
    notes: [expect.any(String)],
  });
});

test("impact lists dependents in every repo, and the tests apart", async () => {
  const impact = await vital.impact({ target: "flush" });
  expect(impact.steps.map(brief)).toEqual([
    "1 Disk.save at 11",
    "2 place via Store.save at 4,5",
    "3 checkout at 8",
    "4 routes at 17",
  ]);
  expect(impact.tests.map(brief)).toEqual(["4 test_checkout at 4"]);
  expect(impact).toMatchObject({
    cut: [],
    repos: [
      { name: "app", dependents: 3, tests: 1 },
      { name: "core", dependents: 1, tests: 0 },
    ],
  });
  expect(await stepsOf("impact", { target: "Disk", depth: 1 })).toEqual([
    "1 checkout at 8",
    "1 Cache",
    "1 Cache.save",
    "1 place via Store.save at 4,5",
    "1 <module>",
  ]);
  expect((await vital.impact({ target: "flush", depth: 3, limit: 1 })).cut).toEqual([
    "1 of 3 dependents are listed. Raise the limit.",
    "There are more, over 3 steps away. Raise the depth.",
  ]);
  expect((await vital.impact({ target: "flush", depth: 4 })).cut).toEqual([]);
});

test("an ambiguous name lists its candidates, and bounds are checked", async () => {
  const candidates = ["Cache", "Disk", "Store"].map((name) => `core/storage/__init__.py#${name}.save`);
  await expect(vital.callers({ target: "save" })).rejects.toMatchObject({ kind: "usage", candidates });
  await expect(vital.callers({ target: "place", depth: 99 })).rejects.toThrow('"depth" must be 32 at most');
  await expect(vital.impact({ target: "place", diff: "" })).rejects.toThrow("either a target or a diff");
  expect((await vital.callers({ target: "flush", limit: 1 })).cut).toEqual([
    "1 of 2 objects are listed. Raise the limit.",
  ]);
});

test("search puts a name before words, and show gives the indexed text in pages", async () => {
  const namesFor = async (request) => (await vital.search(request)).hits.map(({ object }) => object.name);
  expect(await namesFor({ query: "checkout" })).toEqual(expect.arrayContaining(["test_checkout", "routes"]));
  expect(await vital.search({ query: "checkout", limit: 1 })).toMatchObject({
    hits: [{ object: { name: "checkout" }, code: "def checkout():" }],
    cut: [expect.any(String)],
  });
  expect(await namesFor({ query: "disks", kinds: ["class"] })).toEqual(["Disk", "Cache"]);
  expect(await namesFor({ query: "flush", repos: ["app"] })).toEqual([]);

  expect(await vital.show({ target: "app/orders.py:4", limit: 2 })).toMatchObject({
    text: "def place(store: Store):\n    store.save(1)",
    lines: [3, 4],
    cut: [expect.stringContaining("Start from 5")],
  });
  expect(await vital.show({ target: "place", from: 5 })).toMatchObject({ text: "    store.save(2)", cut: [] });
  await expect(vital.show({ target: "place", from: 1 })).rejects.toThrow("is on lines 3 to 5");
});

test.each([
  ["graphml", parseGraphml],
  ["gexf", parseGexf],
])("%s holds every object and edge", async (format, parse) => {
  const document = await vital.exportGraph({ format });
  const graph = parse(MultiDirectedGraph, document);
  expect([graph.order, graph.size]).toEqual([
    (await rowsOf(vital, "object")).length,
    (await rowsOf(vital, "edge")).length,
  ]);
  expect(graph.getNodeAttributes('app/a&"<b>\\u0001.py#constructor')).toMatchObject({
    kind: "function",
    line: 1,
    repo: "app",
  });
  const [call] = graph.outEdges("app/orders.py#place", "core/storage/__init__.py#Store.save");
  expect(graph.getEdgeAttributes(call)).toMatchObject({ kind: "calls", confidence: "resolved", lines: "4,5" });
  expect(await vital.exportGraph({ format })).toBe(document);
});

test("neighbours are one edge of any kind away, and no kind crowds out the rest", async () => {
  const callers = Array.from({ length: 9 }, (_, n) => `def use${n}():\n    return Hub()\n`).join("");
  const { vital } = await indexed({
    "app/a.py": `class Base: pass\nclass Hub(Base):\n    def spin(self): pass\n${callers}`,
  });
  const { target, objects, edges, cut } = await vital.neighbours({ target: "Hub", limit: 4 });
  expect(target.id).toBe("app/a.py#Hub");
  expect(objects.map(({ name }) => name).sort()).toEqual(["<module>", "Base", "Hub.spin", "use0"]);
  expect(edges.map(({ kind }) => kind).sort()).toEqual(["calls", "contains", "contains", "extends"]);
  expect(cut).toEqual(["4 of 12 neighbours are listed. Raise the limit."]);
});
