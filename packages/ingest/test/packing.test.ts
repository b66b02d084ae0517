import fc from "fast-check";
import { expect, test } from "vitest";
import { pack, unpack } from "../src/packing.ts";

const { data } = fc.letrec((tie) => ({
  data: fc.oneof(fc.array(tie("cell"), { maxLength: 4 }), fc.dictionary(fc.constantFrom("a", "b", "0"), tie("cell"))),
  cell: fc.oneof({ maxDepth: 4 }, fc.constantFrom(0, 1, true, null, "", "a", "1"), tie("data")),
}));

test("what is packed comes back the same, and no part of an entry is stored twice", () => {
  const property = fc.property(data, (value) => {
    expect(JSON.stringify(unpack(pack(value)))).toBe(JSON.stringify(value));
    const rows = JSON.parse(pack({ list: [[value, structuredClone(value)]] }))
      .slice(0, -3)
      .map((row) => JSON.stringify(row));
    expect(new Set(rows).size).toBe(rows.length);
  });
  fc.assert(property, { seed: 10, numRuns: 500 });
});

test("the form of the rows is the one that stores hold", () => {
  expect(pack({ a: [[["x"], ["x"], undefined]], b: undefined, c: { d: 1 } })).toBe(
    '[["x"],[-1,-1,null],[-2],{"d":1},{"a":-3,"c":-4}]',
  );
});

test("a part that is shared along 2^100 paths is packed once", () => {
  let part = ["leaf"];
  for (let level = 0; level < 100; level++) part = [part, part];
  expect(JSON.parse(pack({ list: [[part]] }))).toHaveLength(104);
});
