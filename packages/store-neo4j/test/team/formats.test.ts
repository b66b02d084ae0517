// Each folder of formats/ holds a workspace's nodes and edges as a release wrote them, and its export. Never rewrite them.
// `npm run save-formats` adds today's.

import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { openVital } from "@vital/engine";
import { cypherIn } from "@vital/testing/servers";
import { indexed, rowsOf, storeOf, workspace } from "@vital/testing/workspace";
import { expect, onTestFinished, test } from "vitest";
import { ensureSchema, FORMAT_VERSION } from "../../src/schema.ts";

const FORMATS = new URL("formats/", import.meta.url);
const versions = readdirSync(FORMATS);

const RESTORE = `UNWIND $nodes AS saved CREATE (node:$(saved.labels)) SET node = saved.properties
  WITH collect(node) AS nodes UNWIND $edges AS saved
  WITH nodes[saved.from] AS source, nodes[saved.to] AS target, saved
  CREATE (source)-[edge:$(saved.type)]->(target) SET edge = saved.properties`;

test("today's format has a workspace here", () => {
  expect(versions).toContain(String(FORMAT_VERSION));
});

test.each(versions)("a workspace of format %s opens whole, and takes an update", async (version) => {
  const saved = (file) => readFileSync(new URL(`${version}/${file}`, FORMATS));
  const sources = JSON.parse(saved("sources.json"));
  sources["core/money/__init__.py"] = "def round_down(value): pass\n";
  sources["app/cart.py"] += "\nimport money\ndef tip(): return money.round_down(1)\n";
  const { options } = workspace(sources);
  const cypher = cypherIn(`format-${version}`);
  await ensureSchema(cypher);
  await cypher(RESTORE, JSON.parse(gunzipSync(saved("graph.json.gz"))));
  const vital = openVital({ ...options, workspace: `format-${version}` });
  onTestFinished(() => vital.close());

  expect(await rowsOf(vital)).toMatchObject(String(saved("export.jsonl")).trim().split("\n").map(JSON.parse));
  expect((await vital.context({ query: "how are cents rounded?" })).text).toContain("return round(value, 2)");
  const store = storeOf({ ...options, workspace: `format-${version}` });
  const roles = await store.read({ repos: ["app"] }, async (snapshot) => [
    ...(await snapshot.fileStates("app")),
    ...(await snapshot.outlines(await snapshot.allFiles())),
    ...(await snapshot.objects(["app/cart.py#Cart"])),
  ]);
  expect(new Set(roles.map(({ role }) => role))).toEqual(new Set(["source"]));
  await expect(store.write(() => Promise.reject(new Error("interrupted")))).rejects.toThrow("interrupted");
  const format = async () => (await cypher("MATCH (w:VitalWorkspace {name: $workspace}) RETURN w.format"))[0][0];
  expect(await format()).toBe(Number(version));

  await Promise.all(["app=app", "core=core"].map((repo) => vital.index({ sources: [repo] })));
  expect(await format()).toBe(FORMAT_VERSION);
  expect(await rowsOf(vital)).toEqual(await rowsOf((await indexed(sources)).vital));
});
