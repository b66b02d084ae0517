import { linesIn } from "@vital/text";
import fc from "fast-check";
import { expect, test } from "vitest";
import { allocate, loadTokenizer } from "../src/index.ts";
import { POLICIES } from "../src/results.ts";
import { call, fileOf, scenario, simpleClass } from "./scenarios.ts";

const RUNS = { seed: 20_260_727, numRuns: 40 };
const ONE_SLOT = ["quotient", "quotient-bounded", "paper", "no-companions", "line-distance"];
const UNCAPPED = ["fragments", "dedup", "quotient"];
const tokenizer = await loadTokenizer("cl100k_base");

function run(policy, { budget = 4096, objectCap = 1024, words = [], edges = [], ...allocation }) {
  const queryWords = new Map(words.map((word) => [word, word]));
  return allocate({ ...allocation, policy, edges, queryWords }, { budget, objectCap, tokenizer });
}

const names = ({ items }) => items.map(({ object, role }) => (role === "companion" ? `+${object.name}` : object.name));
const view = (object, first = object.start, last = object.end) => ({ object, focus: [[first, last]], reasons: [] });

// The default policy is held to more, in laws.test.ts.
test.each(POLICIES.filter((policy) => policy !== "graph"))(
  "%s keeps to its limits, and lists what it shows",
  (policy) => {
    const property = fc.property(scenario, (input) => {
      const { text, tokens, items } = run(policy, input);
      const ids = items.map(({ object }) => object.id);
      expect(tokens).toBe(tokenizer.count(text));
      expect(tokens).toBeLessThanOrEqual(input.budget);
      expect(ids.filter((id) => input.seen.includes(id))).toEqual([]);
      if (ONE_SLOT.includes(policy)) expect(new Set(ids).size).toBe(ids.length);
      for (const item of items) {
        if (!UNCAPPED.includes(policy)) expect(item.tokens).toBeLessThanOrEqual(input.objectCap);
        const source = input.sources.find(({ path }) => path === item.object.path).text.split("\n");
        for (const line of item.lines.flatMap(linesIn)) expect(text).toContain(source[line - 1].trim());
      }
    });
    fc.assert(property, RUNS);
  },
);

test("only the quotient merges views that differ; dedup drops just an exact repeat", () => {
  const file = fileOf("a.py", [{ name: "pay", body: ["a = 1", "b = 2"] }]);
  const pay = file.outline[1];
  const input = { sources: [file], fragments: [view(pay, 4, 4), view(pay, 4, 4), view(pay, 5, 5)] };
  const linesUnder = (policy) => run(policy, input).items.map(({ lines }) => lines.flatMap(linesIn));
  expect(linesUnder("fragments")).toEqual([[4], [4], [5]]);
  expect(linesUnder("dedup")).toEqual([[4], [5]]);
  expect(linesUnder("quotient")).toEqual([[3, 4, 5]]);
  expect(linesUnder("bounded")).toEqual([
    [3, 4],
    [3, 4],
    [3, 5],
  ]);
  expect(linesUnder("quotient-bounded")).toEqual([[3, 4, 5]]);
});

test("bounded rendering keeps the signature and the query's line of what would not fit whole", () => {
  const body = Array.from({ length: 200 }, (_, n) => (n === 150 ? "charge(refund)" : `step${n} = next(${n})`));
  const file = fileOf("a.py", [{ name: "long", body }]);
  const input = { sources: [file], fragments: [view(file.outline[1])], words: ["refund"], budget: 300, objectCap: 100 };
  expect(run("quotient", input).items).toEqual([]);
  expect(run("quotient-bounded", input).text).toMatch(/def long.*….*charge\(refund\)/s);
});

test("the paper's policy has four primaries and one companion, from a primary's region and with a word of the query", () => {
  const file = fileOf("a.py", [
    simpleClass("Cart", [
      ["add", ["pass"]],
      ["clear", ["pass"]],
      ["total", ["return amount"]],
    ]),
    ...["b", "c", "d"].map((name) => ({ name, body: ["pass"] })),
    simpleClass("Other", [["far", ["return amount"]]]),
  ]);
  const ranked = ["Cart.add", "Cart.add", "b", "c", "d", "Other.far", "Cart.clear", "Cart.total"];
  const fragments = ranked.map((name) => view(file.outline.find((object) => object.name === name)));
  const under = (words) => names(run("paper", { sources: [file], fragments, words }));
  expect(under(["amount"])).toEqual(["Cart.add", "b", "c", "d", "+Cart.total"]);
  expect(under([])).toEqual(["Cart.add", "b", "c", "d", "Other.far"]);
});

test("the companion is the nearest in the graph, the nearest in the file, or none", () => {
  const file = fileOf("a.py", [
    simpleClass("A", [
      ["first", ["pass"]],
      ["beside", ["return amount"]],
      ["called", ["return amount"]],
    ]),
  ]);
  const [, , first, , called] = file.outline;
  const input = { sources: [file], fragments: [view(first)], edges: [call(first, called)], words: ["amount"] };
  expect(names(run("graph", input))).toEqual(["A.first", "+A.called"]);
  expect(names(run("line-distance", input))).toEqual(["A.first", "+A.beside"]);
  expect(names(run("no-companions", input))).toEqual(["A.first"]);
});
