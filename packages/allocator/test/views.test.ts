import { expect, test } from "vitest";
import { allocate, loadTokenizer } from "../src/index.ts";
import { fileOf } from "./scenarios.ts";

const tokenizer = await loadTokenizer("cl100k_base");
const file = fileOf(
  "a.py",
  [..."abcdefgh"].map((name) => ({ name, body: Array(8).fill(`total = tax(total, ${name})`) })),
);

function shown(relevances, { required, outlines, ...limits }) {
  const fragments = relevances.map((relevance, index) => ({
    object: file.outline[index + 1],
    relevance,
    required,
    purpose: "change",
    reasons: [],
  }));
  const allocation = { fragments, sources: [file], edges: [], queryWords: new Map(), outlines };
  const { items } = allocate(allocation, { budget: 4096, objectCap: 1024, tokenizer, ...limits });
  return items.map(({ object, view, includes }) =>
    includes ? includes.map((id) => id.at(-1)).join("") : `${view} ${object.name}`,
  );
}

test("what matters most is whole, and the rest are signatures: short code is never cut", () => {
  expect(shown([9, 9, 1, 1], { budget: 250 })).toEqual(["full a", "full b", "signature c", "signature d"]);
});

test("a file's signatures share one heading, after its other items", () => {
  expect(shown([1, 1, 1, 1, 1, 20], { budget: 131, outlines: true })).toEqual(["full f", "abcde"]);
});

test("a required object has a heading of its own, unless headings would fill the budget", () => {
  expect(shown([1, 1], { budget: 200, objectCap: 40, required: true, outlines: true })).toEqual([
    expect.stringMatching(/ a$/),
    expect.stringMatching(/ b$/),
  ]);
  expect(shown(Array(8).fill(1), { budget: 70, required: true, outlines: true })).toEqual(["abcdefgh"]);
});

test("a thrifty allocation stops early where the answer is clear, and goes on where it is not", () => {
  const clear = [1, 0.0001, 0.0001, 0.0001];
  expect(shown(clear, {})).toHaveLength(4);
  expect(shown(clear, { stopsEarly: true })).toEqual(["full a"]);
  expect(shown([1, 1, 1, 1], { stopsEarly: true })).toEqual(["full a", "full b", "full c", "full d"]);
});
