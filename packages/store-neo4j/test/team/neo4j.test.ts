// What is particular to the Neo4j store: its graph, its workspaces, and how it makes snapshots.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openVital } from "@vital/engine";
import { indexRepos } from "@vital/ingest";
import { ALL_REPOS } from "@vital/model";
import { AT_REST, cypherIn, leftovers, services } from "@vital/testing/servers";
import { indexed, rowsOf, storeOf, workspace } from "@vital/testing/workspace";
import { auth, driver } from "neo4j-driver";
import { expect, onTestFinished, test, vi } from "vitest";
import { Connection } from "../../src/connection.ts";
import { WriteLock } from "../../src/write-lock.ts";

const FILES = {
  "core/money/__init__.py": `
    class Price:
        def show(self): pass

    def round_cents(value):
        return round(value, 2)

    def unused(): pass
  `,
  "app/cart.py": `
    from money import Price, round_cents

    class Sale(Price):
        def show(self): pass

    def total(net):
        return round_cents(net)

    def checkout():
        return total(1)

    def refund(bank):
        return bank.round_cents(1)
  `,
};

function statements() {
  const spy = vi.spyOn(Connection.prototype, "run");
  onTestFinished(() => spy.mockRestore());
  return async (work) => {
    spy.mockClear();
    await work();
    return spy.mock.calls.map(([cypher]) => cypher);
  };
}

test("the manual's recipes give the published graph: at rest, during a write, and beside an older one", async () => {
  const { root, options, vital, write, index } = await indexed({ ...FILES, "app/cart.py": "def total(): pass\n" });
  write("app/cart.py", FILES["app/cart.py"]);
  write("core/money/__init__.py", FILES["core/money/__init__.py"].replace("pass", "return 1"));
  await index();
  const manual = readFileSync(new URL("../../../../docs/graph.md", import.meta.url), "utf8");
  const recipes = [...manual.split("## Recipes")[1].matchAll(/```cypher\n([^`]*)```/g)].map(([, recipe]) => recipe);
  const cypher = cypherIn(options.workspace);
  const parameters = { name: "round_cents", caller: "checkout", type: "Price", endpoint: "/" };
  const answers = () => Promise.all(recipes.map((recipe) => cypher(recipe, parameters)));
  const before = [
    [["app/cart.py#total", [7]]],
    [["app/cart.py#refund", [13]]],
    [["app", "core", 3]],
    [[["checkout", "total", "round_cents"]]],
    [["app/cart.py#Sale", ["Sale.show"]]],
    [["core/money/__init__.py#round_cents", "def round_cents(value):\n    return round(value, 2)"]],
    [],
    [],
  ];
  expect(await answers()).toEqual(before);

  // The export keeps the old generation after the write.
  const rows = vital.export()[Symbol.asyncIterator]();
  await rows.next();
  write("app/cart.py", FILES["app/cart.py"].replace("total(1)", "round_cents(1)").replace("show", "hide"));
  write("core/money/__init__.py", FILES["core/money/__init__.py"].replace("2)", "3)"));
  const store = storeOf(options);
  const publish = store.write.bind(store);
  store.write = (work) =>
    publish(async (draft) => {
      const report = await work(draft);
      expect((await leftovers(cypher)).staged).toBeGreaterThan(0);
      expect(await answers()).toEqual(before);
      return report;
    });
  await indexRepos(
    store,
    ["app", "core"].map((name) => ({ name, source: join(root, name), replaces: false })),
  );
  expect((await leftovers(cypher)).retired).toBeGreaterThan(0);
  expect(await answers()).toEqual([
    [
      ["app/cart.py#checkout", [10]],
      ["app/cart.py#total", [7]],
    ],
    before[1],
    [["app", "core", 3]],
    [[["checkout", "round_cents"]]],
    [["app/cart.py#Sale", []]],
    [["core/money/__init__.py#round_cents", "def round_cents(value):\n    return round(value, 3)"]],
    [],
    [],
  ]);
  await rows.return();
});

test("a graph at rest is the export, with nothing staged or marked as deleted", async () => {
  const { options, vital, write, index } = await indexed(FILES);
  const cypher = cypherIn(options.workspace);
  write("core/money/__init__.py", "\ndef round_cents(value): pass\n");
  await index();
  expect(await leftovers(cypher)).toEqual(AT_REST);
  const column = async (statement) => (await cypher(statement)).flat().sort();
  expect(
    await column(
      "MATCH (:Repo {workspace: $workspace})-[:HAS_FILE]->(:File)-[:HAS_REGION]->(:Region)-[:HAS_OBJECT]->(o:Object) RETURN o.id",
    ),
  ).toEqual((await rowsOf(vital, "object")).map(({ id }) => id).sort());
  expect(
    await column("MATCH (a:Object {workspace: $workspace})-[e]->(b) RETURN a.id + toLower(type(e)) + b.id"),
  ).toEqual((await rowsOf(vital, "edge")).map(({ from, kind, to }) => from + kind + to).sort());
  expect(await cypher("MATCH (r:Repo {workspace: $workspace, name: 'core'}) RETURN r.files, r.objects")).toEqual([
    [1, 2],
  ]);

  for (const repo of ["app", "core"]) await vital.remove({ repo });
  expect(await column("MATCH (n {workspace: $workspace}) RETURN labels(n)")).toEqual([]);
});

test("deleted nodes outlast a write only while an export needs them", async () => {
  const { options, vital, write, index } = await indexed(FILES);
  const cypher = cypherIn(options.workspace);
  const rows = vital.export()[Symbol.asyncIterator]();
  await rows.next();
  write("app/cart.py", "");
  await index();
  expect((await leftovers(cypher)).retired).toBeGreaterThan(0);
  await rows.return();
  expect(await leftovers(cypher)).toEqual(AT_REST);
});

test("an export that outlives its pin fails, and never gives part of a graph", async () => {
  const { options, vital, write, index } = await indexed({ "r/a.py": "def old(): pass\n" });
  const rows = vital.export()[Symbol.asyncIterator]();
  await rows.next();
  await cypherIn(options.workspace)("MATCH (pin:VitalPin {workspace: $workspace}) SET pin.until = 0");
  write("r/a.py", "def new(): pass\n");
  await index();
  await expect(rows.next()).rejects.toThrow(/This read stalled/);
});

test("a writer whose lease ran out cannot write once another has taken the lock", async () => {
  const { options, vital, write, index } = await indexed(FILES);
  const store = storeOf(options);
  const cypher = cypherIn(options.workspace);
  vi.useFakeTimers({ toFake: ["setInterval"] });
  onTestFinished(() => vi.useRealTimers());
  const stalled = store.write(async (draft) => {
    await draft.removeFiles("core", ["money/__init__.py"]);
    await cypher("MATCH (w:VitalWorkspace {name: $workspace}) SET w.leaseUntil = 0");
    write("app/more.py", "");
    await index();
  });
  await expect(stalled).rejects.toThrow(/another took over.*None of it was published/);
  expect((await rowsOf(vital, "file")).map(({ path }) => path)).toEqual(["cart.py", "more.py", "money/__init__.py"]);
  expect(await leftovers(cypher)).toEqual(AT_REST);
});

/** Starts `work` under the lock that `first` takes. Once it waits for that, `last` is run, and both are committed. */
async function heldUpBy(name, work, first, last = "RETURN 1") {
  const server = driver(services.env.VITAL_STORE, auth.basic("neo4j", services.env.NEO4J_PASSWORD));
  onTestFinished(() => server.close());
  const transaction = await server.session().beginTransaction();
  await transaction.run(first, { workspace: name });
  const [working, cypher] = [work(), cypherIn(name)];
  const blocked = () => cypher("SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked' RETURN status");
  await expect.poll(blocked, { timeout: 120_000 }).toHaveLength(1);
  await transaction.run(last, { workspace: name });
  await transaction.commit();
  return working;
}

test("a writer keeps the lock through a statement that outlasts its lease", async () => {
  const { workspace: name } = (await indexed(FILES)).options;
  const cypher = cypherIn(name);
  const OWN = "MATCH (w:VitalWorkspace {name: $workspace})";
  await cypher(`${OWN} SET w.writer = '1@elsewhere', w.leaseUntil = 0`);
  const lengthen = `${OWN} SET w.leaseUntil = timestamp() + 600000`;
  const rival = () => WriteLock.takeIfFree({ name, run: cypher, leaseMs: 1000 });
  expect(await heldUpBy(name, rival, lengthen)).toBeUndefined();
});

test("a statement that Neo4j gives up, because a node was deleted under it, is run again", async () => {
  const { workspace: name } = workspace().options;
  const cypher = cypherIn(name);
  await cypher("CREATE (:Doomed {workspace: $workspace}), (:Gate {workspace: $workspace})");
  const LOCK = "MATCH (gate:Gate {workspace: $workspace}) SET gate.locked = true";
  const read = () =>
    cypher(`MATCH (node:Doomed {workspace: $workspace}) WITH collect(node) AS nodes ${LOCK} RETURN nodes`);
  expect(await heldUpBy(name, read, LOCK, "MATCH (node:Doomed {workspace: $workspace}) DELETE node")).toEqual([[[]]]);
});

test("workspaces do not see each other, and one that nobody has used is empty", async () => {
  const [one, two] = [await indexed(FILES), await indexed({ "app/cart.py": "def total(): return 'second'\n" })];
  await one.vital.remove({ repo: "app" });
  expect((await two.vital.context({ query: "total round_cents" })).items.map(({ object }) => object.id)).toEqual([
    "app/cart.py#total",
  ]);
  const { vital, options } = workspace();
  expect(await vital.status()).toMatchObject({ workspace: options.workspace, repos: [] });
  expect(await vital.context({ query: "total" })).toMatchObject({
    items: [],
    warnings: [expect.stringContaining("no repos")],
  });
  expect(await rowsOf(vital)).toEqual([]);
  await expect(vital.remove({ repo: "app" })).rejects.toThrow(/No repo is called "app"/);
});

test("a workspace that nobody has used is read with no index, since a new server may still be making them", async () => {
  const record = statements();
  const { vital, options } = workspace();
  const asked = await record(async () => {
    expect(await storeOf(options).read(ALL_REPOS, (snapshot) => snapshot.allFiles())).toEqual([]);
    expect(await storeOf(options).examine()).toMatchObject({ status: "ok" });
    expect(await rowsOf(vital)).toEqual([]);
    await expect(vital.show({ target: "total" })).rejects.toThrow(/not in the index/);
  });
  expect(asked.join()).not.toMatch(/USING INDEX|fulltext/);
});

test("the configuration can name the workspace, and bolt:// reaches it too", async () => {
  const { options, write } = await indexed(FILES);
  write("vital.config.json", JSON.stringify({ workspace: options.workspace }));
  const vital = openVital({ cwd: options.cwd, store: options.store.replace("neo4j:", "bolt:") });
  onTestFinished(() => vital.close());
  const status = await vital.status();
  expect(status.store).toMatch(/^bolt:\/\/127\.0\.0\.1:\d+$/);
  expect(status.repos).toHaveLength(2);
});

test.each([
  [999, /format 999.*Upgrade Vital/],
  [1, /format 1, from before Vital 0.1.0.*--workspace/],
])("a workspace of format %i is refused, for reading and for writing", async (format, remedy) => {
  const { options, vital, index } = await indexed(FILES);
  const cypher = cypherIn(options.workspace);
  await cypher("MATCH (w:VitalWorkspace {name: $workspace}) SET w.format = $format", { format });
  await expect(vital.status()).rejects.toThrow(remedy);
  await expect(index()).rejects.toThrow(remedy);
  expect(await cypher("MATCH (w:VitalWorkspace {name: $workspace}) RETURN w.head, w.epoch")).toEqual([[1, 1]]);
});

test("a request with hundreds of candidates takes a few dozen statements at most, and none holds a user's text", async () => {
  const record = statements();
  const files = Array.from({ length: 600 }, (_, n) => [
    `zebra/m${n}.py`,
    `def zebra_help${n}(): pass\ndef zebra_task${n}():\n    zebra_help${n}()\n`,
  ]);
  const { vital, index } = workspace(Object.fromEntries(files));
  expect((await record(index)).join()).not.toContain("zebra");
  const common = { query: "zebra task", budget: 30_000 };
  for (const ask of [
    () => vital.context({ ...common, at: "zebra/m0.py:3" }),
    () => vital.allocate({ ...common, fragments: files.map(([path]) => ({ path, start: 2 })) }),
  ]) {
    const asked = await record(async () => expect((await ask()).items.length).toBeGreaterThan(300));
    expect(asked.length).toBeLessThan(36);
    expect(asked.join()).not.toContain("zebra");
  }
});
