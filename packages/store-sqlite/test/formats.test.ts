// Each folder of formats/ holds a store as a release wrote it, and that release's export of it. Never rewrite them.
// `npm run save-formats` adds today's.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { ALL_REPOS } from "@vital/model";
import { indexed, rowsOf, storeOf, workspace } from "@vital/testing/workspace";
import { describe, expect, test } from "vitest";
import { Connection } from "../src/connection.ts";
import { FORMAT_VERSION } from "../src/schema.ts";

const FORMATS = new URL("formats/", import.meta.url);
const versions = readdirSync(FORMATS);
const saved = (version, file) => readFileSync(new URL(`${version}/${file}`, FORMATS));
const opened = (version) => workspace({ ".vital/vital.db": gunzipSync(saved(version, "vital.db.gz")) });

test("today's format has a store here", () => {
  expect(versions).toContain(String(FORMAT_VERSION));
});

test.each(versions)("a store of format %s opens whole, with no checkout", async (version) => {
  const { vital } = opened(version);
  const rows = String(saved(version, "export.jsonl")).trim().split("\n");
  expect(await rowsOf(vital)).toMatchObject(rows.map((row) => JSON.parse(row)));
  const text = '  File "/srv/app/cart.py", line 6, in total';
  expect((await vital.provenance({ text, history: true })).matches[0].object.id).toBe("app/cart.py#Cart.total");
  expect((await vital.context({ query: "how are cents rounded?" })).text).toContain("return round(value, 2)");
});

test.each(versions)("a store of format %s takes an update to one of its repos", async (version) => {
  const { vital, write } = opened(version);
  const sources = JSON.parse(saved(version, "sources.json"));
  sources["app/cart.py"] += "\ndef tip(): return round_cents(1)\n";
  for (const [path, text] of Object.entries(sources)) write(path, text);
  await vital.index({ sources: ["app=app"] });
  const sorted = async (store) => (await rowsOf(store)).map((row) => JSON.stringify(row)).sort();
  expect(await sorted(vital)).toEqual(await sorted((await indexed(sources)).vital));
});

describe.each(versions.filter((version) => Number(version) < FORMAT_VERSION))("the earlier format %s", (version) => {
  const fileOf = ({ root }) => join(root, ".vital/vital.db");

  function layoutOf(space) {
    const connection = new Connection(fileOf(space));
    const rows = connection.rows(`SELECT user_version, s.name, c.name, c.type, c."notnull", c.dflt_value, c.pk
      FROM pragma_user_version, sqlite_schema s LEFT JOIN pragma_table_info(s.name) c ORDER BY s.name, c.cid`);
    connection.close();
    return rows;
  }

  test("is changed neither by reads nor by a write that fails", async () => {
    const space = opened(version);
    const [store, layout] = [storeOf(space.options), layoutOf(space)];
    await expect(store.write(() => Promise.reject(new Error("interrupted")))).rejects.toThrow("interrupted");
    expect((await space.vital.status()).repos).toHaveLength(2);
    expect(await store.read(ALL_REPOS, (snapshot) => snapshot.unresolvedNamed(["absent"], { limit: 1 }))).toEqual([]);
    expect(await rowsOf(space.vital, "edge")).not.toEqual([]);
    expect(layoutOf(space)).toEqual(layout);
    expect(readFileSync(fileOf(space)).equals(gunzipSync(saved(version, "vital.db.gz")))).toBe(true);
  });

  test("becomes today's under writers that race, while an export keeps its snapshot", async () => {
    const space = opened(version);
    const { vital, options } = space;
    const before = await rowsOf(vital);
    const exporting = vital.export()[Symbol.asyncIterator]();
    const rows = [(await exporting.next()).value];
    await Promise.all([storeOf(options), storeOf(options)].map((store) => store.write((draft) => draft.repos())));
    for await (const row of exporting) rows.push(row);
    expect(rows).toEqual(before);
    expect(await rowsOf(vital)).toEqual(before);
    expect(layoutOf(space)).toEqual(layoutOf(await indexed({ "r/a.py": "" })));

    // Through the connection that read the earlier format.
    const call = { from: "app/cart.py#Cart.total", name: "send", lines: [5] };
    await storeOf(options).write((draft) =>
      draft.putResolutions("app", [{ path: "cart.py", edges: [], unresolved: [call], reads: [] }]),
    );
    expect(await rowsOf(vital)).toContainEqual(expect.objectContaining({ unresolved: [{ name: "send", lines: [5] }] }));
  });
});
