import { readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { openVital, VitalError } from "@vital/engine";
import { BEFORE, edit, pendingUpdate } from "@vital/testing/small-update";
import { indexed, rowsOf } from "@vital/testing/workspace";
import { expect, onTestFinished, test } from "vitest";
import { Connection } from "../src/connection.ts";

const REMEDY =
  /It is damaged: delete the files vital.db\* in it, and run "vital index PATH"|There is no index .* "vital index PATH"/;

const QUERIES = {
  status: async (vital) => (await vital.status()).repos,
  search: (vital) => vital.search({ query: "rate" }),
  context: (vital) => vital.context({ query: "the total of a cart" }),
  allocate: (vital) => vital.allocate({ query: "rate", fragments: [{ text: "return pay(rate())" }] }),
  provenance: (vital) => vital.provenance({ text: "return pay(rate())" }),
  show: (vital) => vital.show({ target: "total" }),
  callers: (vital) => vital.callers({ target: "rate" }),
  callees: (vital) => vital.callees({ target: "total" }),
  path: (vital) => vital.path({ from: "total", to: "rate" }),
  impact: (vital) => vital.impact({ target: "rate" }),
  exportGraph: (vital) => vital.exportGraph({ format: "graphml" }),
  export: rowsOf,
};

/** Each query's answer, or its error. */
async function askAll(vital) {
  const answers = {};
  for (const [name, ask] of Object.entries(QUERIES)) answers[name] = await ask(vital).catch((error) => error);
  return answers;
}

async function wholeAnswers(vital) {
  const answers = await askAll(vital);
  expect(Object.values(answers).filter((answer) => answer instanceof Error)).toEqual([]);
  return answers;
}

function expectRemedy(error, label) {
  expect(error, label).toBeInstanceOf(VitalError);
  expect(error.message, label).toMatch(REMEDY);
}

/** Opens a new store that is made of these files. */
function storeFrom({ root, write }, store, database, log) {
  write(`${store}/vital.db`, database);
  if (log) write(`${store}/vital.db-wal`, log);
  const vital = openVital({ cwd: root, store, refresh: false });
  onTestFinished(() => vital.close());
  return vital;
}

/** The files as a process leaves them that is killed after its commit, before the log is folded in. */
async function killedAfterCommit() {
  const space = await pendingUpdate();
  const file = join(space.root, ".vital/vital.db");
  const [before, database] = [await wholeAnswers(space.vital), readFileSync(file)];
  const reader = new Connection(file);
  onTestFinished(() => reader.close());
  reader.exec("BEGIN");
  reader.rows("SELECT count(*) FROM sqlite_schema");
  await space.index();
  return { ...space, before, after: await wholeAnswers(space.vital), database, log: readFileSync(`${file}-wal`) };
}

const pageBytesOf = (database) => database.readUInt16BE(16);

test("a store that is cut short anywhere gives no answer, but says how to rebuild it", async () => {
  const space = await indexed(BEFORE);
  const rows = await rowsOf(space.vital);
  const database = readFileSync(join(space.root, ".vital/vital.db"));
  const [page, end] = [pageBytesOf(database), database.length];
  const borders = [0, page, page * 2, page * 10, end - page * 2, end - page];
  for (const length of [...borders, 1, 15, 99, 100, page + 1, page * 2.5, end - page + 1, end - page / 2, end - 1]) {
    const vital = storeFrom(space, `cut${length}`, database.subarray(0, length));
    for (const [name, error] of Object.entries(await askAll(vital))) expectRemedy(error, `${name} at ${length}`);
    // An empty file is what a first index leaves that never ended.
    if (length > 0) expectRemedy(await vital.index({ sources: ["r"] }).catch((error) => error), `index at ${length}`);
    if (length > 0 && length < end - 1) continue;

    const { status } = (await vital.doctor()).checks.find(({ name }) => name === "store");
    expect(status).toBe(length > 0 ? "failed" : "warning");
    if (length > 0) rmSync(join(space.root, `cut${length}`), { recursive: true });
    await vital.index({ sources: ["r"] });
    expect(await rowsOf(vital)).toEqual(rows);
  }
});

test("a store that is cut short under a server is noticed at its next query", async () => {
  const { root, vital } = await indexed(BEFORE);
  await wholeAnswers(vital);
  const file = join(root, ".vital/vital.db");
  truncateSync(file, readFileSync(file).length - 100);
  for (const [name, error] of Object.entries(await askAll(vital))) expectRemedy(error, name);
});

test("a log that is cut short or lost leaves the old graph, and the next index equals a rebuild", async () => {
  const space = await killedAfterCommit();
  const { database, log, before, after, rebuilt } = space;
  expect(await askAll(storeFrom(space, "whole", database, log))).toEqual(after);
  const frame = 24 + pageBytesOf(database);
  for (const length of [undefined, 0, 20, 32, 32 + frame, 32 + frame * 2.5, log.length - frame, log.length - 1]) {
    const vital = storeFrom(
      space,
      `cut${length}`,
      database,
      length === undefined ? undefined : log.subarray(0, length),
    );
    expect(await askAll(vital), `at ${length}`).toEqual(before);
    await vital.index({ sources: ["r"] });
    expect(await rowsOf(vital)).toEqual(rebuilt.rows);
  }
});

test("a part of a page is no damage if the log has all of it, as when the disk fills while it is folded in", async () => {
  const space = await indexed(BEFORE);
  const file = join(space.root, ".vital/vital.db");
  const [database, reader] = [readFileSync(file), new Connection(file)];
  onTestFinished(() => reader.close());
  reader.exec("BEGIN");
  reader.rows("SELECT count(*) FROM sqlite_schema");
  edit(space);
  space.write("r/long.py", `"""${"A line of text.\n".repeat(5000)}"""\n`);
  await space.index();
  const log = readFileSync(`${file}-wal`);
  const grown = storeFrom(space, "grown", Buffer.concat([database, Buffer.alloc(1024)]), log);
  expect(await rowsOf(grown)).toEqual(await rowsOf(space.vital));
});
