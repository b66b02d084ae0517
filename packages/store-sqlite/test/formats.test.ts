import { chmodSync, chownSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { ALL_REPOS, hashText } from "@vital/model";
import { terminal } from "@vital/testing/command";
import { indexed, reopened, rowsOf, storeOf, workspace } from "@vital/testing/workspace";
import { describe, expect, test, vi } from "vitest";
import { FORMAT_VERSION } from "../src/schema.ts";
import { walBytes } from "../src/wal.ts";
import {
  FORMATS,
  fileOf,
  formatOf,
  inDatabase,
  layoutOf,
  RELEASED,
  saved,
  savedRows,
  savedStore,
} from "./saved-stores.ts";

const formats = readdirSync(FORMATS);
const released = () => workspace(savedStore(RELEASED));
const stateOf = (space) => [hashText(readFileSync(fileOf(space))), statSync(fileOf(space)).mode];
const reposIn = (store, options) => store.read(ALL_REPOS, (snapshot) => snapshot.repos(), options);

function replaceText(space, path, text) {
  inDatabase(space, (connection) => {
    connection.run("UPDATE texts SET text = ? WHERE file = (SELECT key FROM files WHERE path = ?)", text, path);
    connection.run("UPDATE files SET hash = ? WHERE path = ?", hashText(text), path);
  });
}

test("today's format has a store here", () => {
  expect(formats).toContain(String(FORMAT_VERSION));
});

test.each(formats)("a store of format %s opens whole with no checkout, and takes an update", async (format) => {
  const { vital, write } = workspace(savedStore(format));
  expect(await rowsOf(vital)).toMatchObject(savedRows(format));
  const text = '  File "/srv/app/cart.py", line 6, in total';
  expect((await vital.provenance({ text, history: true })).matches[0].object.id).toBe("app/cart.py#Cart.total");
  expect((await vital.context({ query: "how are cents rounded?" })).text).toContain("return round(value, 2)");

  const sources = JSON.parse(saved(format, "sources.json"));
  sources["app/cart.py"] += "\ndef tip(): return round_cents(1)\n";
  for (const [path, source] of Object.entries(sources)) write(path, source);
  await vital.index({ sources: ["app=app"] });
  expect(await rowsOf(vital)).toEqual(await rowsOf((await indexed(sources)).vital));
});

test.each([
  [2, /format 2, from before Vital 0.1.0.*delete the files vital.db\*/],
  [999, /format 999.*Upgrade Vital/],
])("a store of format %i is refused with the remedy, and left untouched", async (format, remedy) => {
  const space = workspace({ ...savedStore(RELEASED), "r/a.py": "" });
  inDatabase(space, (connection) => connection.exec(`PRAGMA user_version = ${format}`));
  const before = stateOf(space);
  await expect(space.vital.status()).rejects.toThrow(remedy);
  await expect(space.index(["r"])).rejects.toThrow(remedy);
  await expect(storeOf(space.options).write(async () => {})).rejects.toThrow(remedy);
  expect([stateOf(space), formatOf(space)]).toEqual([before, format]);
});

describe("a released store", () => {
  test("is migrated by readers and writers that race, and gets its roles", async () => {
    const [space, fresh] = [released(), workspace()];
    replaceText(space, "view.ts", "// @generated\n");
    inDatabase(space, (connection) =>
      connection.exec("UPDATE files SET path = 'tests/cart.py' WHERE path = 'cart.py'"),
    );
    const open = () => storeOf(space.options);
    await Promise.all([reposIn(open()), open().write(async () => {}), reposIn(open())]);
    await storeOf(fresh.options).write(async () => {});
    expect(layoutOf(space)).toEqual(layoutOf(fresh));
    const states = await open().read(ALL_REPOS, (snapshot) => snapshot.fileStates("app"));
    expect(Object.fromEntries(states.map(({ path, role }) => [path, role]))).toMatchObject({
      "shop/Tax.java": "source",
      "tests/cart.py": "test",
      "view.ts": "generated",
    });
  });

  test("is not changed by examine, nor by a read that keeps its format, but by any other read", async () => {
    const space = released();
    const [store, before] = [storeOf(space.options), stateOf(space)];
    expect(await store.exists()).toBe(true);
    expect(await store.examine()).toMatchObject({ status: "ok", message: expect.stringContaining("format 3") });
    expect(await reposIn(store, { keepFormat: true })).toHaveLength(2);
    expect([stateOf(space), formatOf(space)]).toEqual([before, RELEASED]);
    await reposIn(storeOf(space.options));
    expect(formatOf(space)).toBe(FORMAT_VERSION);
  });
});

test("doctor leaves a released store's bytes unchanged, and makes no copy of it", async () => {
  const space = terminal(savedStore(RELEASED));
  const before = stateOf(space);
  const env = { TMPDIR: join(space.root, "absent") };
  const { checks } = JSON.parse((await space.run(["doctor", "--json"], { env })).stdout);
  expect(checks).toContainEqual({ name: "store", status: "ok", message: expect.stringContaining("format 3") });
  expect(checks).toContainEqual({ name: "repos", status: "warning", message: expect.stringContaining("is gone") });
  expect([stateOf(space), walBytes(fileOf(space)), formatOf(space)]).toEqual([before, 0, RELEASED]);
});

describe.skipIf(process.platform === "win32")("a released store that is not ours to write", () => {
  /** No mode binds root, so for root it is made another user's instead. */
  const isRoot = process.getuid?.() === 0;
  const protect = (space) => (isRoot ? chownSync(fileOf(space), 65534, 65534) : chmodSync(fileOf(space), 0o444));
  const withSecret = (limit) =>
    `def round_cents(value):\n    api_key = "hush3f9Qx7Lm2Zk8Vb${limit}"; return ${limit}\n`;

  test("is read through a copy that follows it, shows no secret, and leaves no file", async () => {
    const space = released();
    const temporary = join(space.root, "tmp");
    mkdirSync(temporary);
    vi.stubEnv("TMPDIR", temporary);
    const vital = reopened(space);
    for (const limit of [10, 20]) {
      chmodSync(fileOf(space), 0o644);
      replaceText(space, "money/__init__.py", withSecret(limit));
      protect(space);
      const before = stateOf(space);
      expect((await vital.show({ target: "round_cents" })).text).toContain(`"‹redacted›"; return ${limit}`);
      expect((await vital.search({ query: "cents" })).hits).not.toEqual([]);
      expect(await rowsOf(vital, "edge")).toMatchObject(savedRows(RELEASED).filter(({ type }) => type === "edge"));
      expect([stateOf(space), readdirSync(temporary)]).toEqual([before, []]);
    }
    if (!isRoot) await expect(vital.remove({ repo: "app" })).rejects.toThrow(/it is read-only.*Make the folder/);
  });

  test("leaves no file if its copy cannot be migrated", async () => {
    const space = released();
    inDatabase(space, (connection) => connection.exec("DROP TABLE edges"));
    protect(space);
    const temporary = join(space.root, "tmp");
    mkdirSync(temporary);
    vi.stubEnv("TMPDIR", temporary);
    await expect(space.vital.status()).rejects.toThrow(/no such table: edges/);
    expect(readdirSync(temporary)).toEqual([]);
  });

  test("names the remedy if there is no place for the copy", async () => {
    const space = released();
    protect(space);
    vi.stubEnv("TMPDIR", join(space.root, "absent"));
    await expect(space.vital.status()).rejects.toThrow(/must be migrated.*set TMPDIR/);
  });
});
