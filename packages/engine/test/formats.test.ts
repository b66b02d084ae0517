// Each folder of formats/ holds a store as a release wrote it, and that release's export of it. Never rewrite them.
import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { FORMAT_VERSION } from "../../store-sqlite/src/schema.ts";
import { indexed, rowsOf, workspace } from "./workspace.ts";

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
