// What each language's sample program yields. "npm run snapshots" updates the files in snapshots/.
import { hashText } from "@vital/model";
import { markedSource } from "@vital/testing/marked-source";
import { programs } from "@vital/testing/programs";
import { dedent, indexed, rowsOf } from "@vital/testing/workspace";
import { expect, test } from "vitest";
import { EXTRACTOR_VERSION, languageOfPath } from "../src/index.ts";
import released from "./snapshots/released.json" with { type: "json" };

const TIME_LIMIT_MS = 60_000;

const filesOf = (name) =>
  Object.fromEntries(Object.entries(programs[name].files).map(([path, text]) => [path, dedent(text)]));

/** Covers the stored facts too, which can change while the edges of a sample stay the same. */
async function hashOfFacts(name) {
  const facts = [];
  for (const [file, text] of Object.entries(filesOf(name))) {
    facts.push(await languageOfPath(file)?.extract(text, file.slice(file.indexOf("/") + 1), TIME_LIMIT_MS));
  }
  return hashText(JSON.stringify(facts));
}

test.each(Object.keys(programs))("the objects and edges of the %s program", async (name) => {
  const files = filesOf(name);
  const rows = await rowsOf((await indexed(files)).vital);
  await expect(markedSource(files, rows)).toMatchFileSnapshot(`snapshots/${name}.txt`);
});

test("EXTRACTOR_VERSION is above the released one if extraction has changed since", async () => {
  const hashes = {};
  for (const name of Object.keys(programs)) hashes[name] = await hashOfFacts(name);
  const current = { extractor: EXTRACTOR_VERSION, hashes };
  // A release copies this file to released.json.
  await expect(`${JSON.stringify(current, null, 2)}\n`).toMatchFileSnapshot("snapshots/current.json");
  const changed = Object.keys(hashes).filter((name) => hashes[name] !== released.hashes[name]);
  const remedy = `Raise EXTRACTOR_VERSION, since stores hold other facts for: ${changed.join(", ")}`;
  expect(EXTRACTOR_VERSION, remedy).toBeGreaterThanOrEqual(released.extractor + Number(changed.length > 0));
});
