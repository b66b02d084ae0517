// A syntax error costs at most the declaration that holds it.
import { graphOf } from "@vital/testing/memory-graph";
import { programs } from "@vital/testing/programs";
import { dedent } from "@vital/testing/workspace";
import { expect, test } from "vitest";
import { languageOfPath } from "../src/index.ts";
import { profileOf } from "../src/profiles/index.ts";
import { damaged, damagesFor, seeded } from "./damage.ts";
import { SAMPLES } from "./damage-samples.ts";

const SEED = Number(process.env.SEED ?? 1);
/** These may leave a valid program that means something else, as when a comment ends with the next one. */
const MAY_BE_VALID = ["a cut line", "an unclosed comment"];

const isClean = async (path, text) => (await languageOfPath(path).extract(text, path, 60_000)).isClean;

/** The objects with these ids, and the edges between them. */
const partOf = ({ objects, edges }, ids) =>
  [
    ...objects.flatMap(({ id, kind, line, start, end }) =>
      ids.has(id) ? `${id} ${kind} ${line} ${start}-${end}` : [],
    ),
    ...edges.flatMap(({ from, kind, to, lines }) =>
      ids.has(from) && ids.has(to) ? `${from} ${kind} ${to} ${lines}` : [],
    ),
  ].sort();

test("every language has a sample", () => {
  const names = Object.keys(SAMPLES).map((path) => languageOfPath(path).name);
  expect(names.sort()).toEqual(Object.keys(programs).sort());
});

test.each(Object.keys(SAMPLES))("damage to each declaration of %s leaves the others as they were", async (path) => {
  const [text, pick] = [dedent(SAMPLES[path]), seeded(SEED)];
  const whole = await graphOf({ [`r/${path}`]: text });
  const objects = whole.objects.filter(({ kind }) => kind !== "module");
  expect(await isClean(path, text)).toBe(true);
  expect(whole.edges.filter(({ kind }) => kind === "calls").length).toBeGreaterThan(2);

  for (const object of objects) {
    for (const [name, damage] of Object.entries(damagesFor(path.split(".")[1]))) {
      const broken = damaged(text, profileOf(path).literals, objects, object, damage, pick);
      if (!broken || (MAY_BE_VALID.includes(name) && (await isClean(path, broken.text)))) continue;
      const others = new Set(objects.filter((other) => !broken.lost.includes(other)).map(({ id }) => id));
      const where = `${name} in line ${broken.number}: ${broken.line}`;
      const graph = await graphOf({ [`r/${path}`]: broken.text });
      // The uses in a method that is lost fall to its class.
      const isOfDamaged = ({ from, kind }) => object.id.startsWith(`${from}.`) && /calls|references/.test(kind);
      const [before, after] = [whole, graph].map(({ objects, edges }) =>
        partOf({ objects, edges: edges.filter((edge) => !isOfDamaged(edge)) }, others),
      );
      expect.soft(after, where).toEqual(before);
      if (!graph.objects.some(({ id }) => id === object.id))
        expect.soft(await isClean(path, broken.text), where).toBe(false);
    }
  }
});
