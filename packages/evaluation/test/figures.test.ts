import { expect, test } from "vitest";
import { estimate } from "../src/bootstrap.ts";
import { restoreCase } from "../src/data-sets/restore-case.ts";
import { describeReport } from "../src/describe-report.ts";
import { evidenceIn } from "../src/evidence.ts";
import { characterSimilarity, passAtK, tokenF1 } from "../src/generation/metrics.ts";
import { codeIn, fenced } from "../src/generation/prompt.ts";
import { tabulate } from "../src/report.ts";

test("Token-F1 counts repeats, and not order", () => {
  expect(tokenF1("b = a", "a = b")).toBe(1);
  expect(tokenF1("a a a b", "a c")).toBeCloseTo((2 * (1 / 4) * (1 / 2)) / (1 / 4 + 1 / 2));
  expect(tokenF1("", "a")).toBe(0);
});

test("character similarity is by edit distance, whatever the indentation", () => {
  expect(characterSimilarity("kitten", "sitting")).toBeCloseTo(1 - 3 / 7);
  expect(characterSimilarity("if a:\n\tb\n", "if a:\n    b")).toBe(1);
});

test("Pass@k is the unbiased estimate", () => {
  expect(passAtK(10, 3, 1)).toBeCloseTo(0.3);
  expect(passAtK(10, 3, 5)).toBeCloseTo(1 - 21 / 252);
  expect([passAtK(10, 0, 5), passAtK(10, 6, 5)]).toEqual([0, 1]);
});

test("a bootstrap interval is near the normal one for many tasks, and is the same on every run", () => {
  const tosses = Array.from({ length: 400 }, (_, index) => index % 2);
  const { mean, low, high, tasks } = estimate(tosses);
  expect([mean, tasks]).toEqual([0.5, 400]);
  expect(low).toBeCloseTo(0.5 - 1.96 * 0.025, 2);
  expect(high).toBeCloseTo(0.5 + 1.96 * 0.025, 2);
  expect(estimate(tosses)).toEqual({ mean, low, high, tasks });
});

test("gains are paired: one that each task has is certain, however much the tasks differ", () => {
  const setting = { retriever: "vital", budget: 1000 };
  const outcomes = [0, 0.25, 0.5, 0.75].map((found) => ({
    task: String(found),
    measurements: [
      { ...setting, policy: "no-companions", figures: { tokens: 900, found } },
      { ...setting, policy: "graph", figures: { tokens: 800, found: found + 0.25 } },
    ],
  }));
  const table = tabulate(outcomes, setting, ["no-companions", "graph"]);
  const lines = describeReport({ tasks: 4, gold: "", tables: [table], checks: {}, skipped: [], outcomes });
  expect(table.policies[1].figures.found.low).toBeLessThan(table.policies[0].figures.found.high);
  expect(lines).toContain("| companions       | +25.0 [+25.0, +25.0] | -100   |");
});

test("survival is of what was retrieved, and a view without the name retrieves nothing", () => {
  const file = { repo: "r", path: "a.py", text: "x\n".repeat(100) };
  const at = (line, end = line + 9) => ({ repo: "r", path: "a.py", line, start: line, end });
  const gold = [at(1), at(11), at(21), at(31, 90)];
  const items = [{ object: at(1), lines: [[1, 11]] }];
  const candidates = [{ object: at(1) }, { object: at(11) }, { object: at(21) }, { object: at(30), focus: [[40, 50]] }];
  expect(evidenceIn({ items, tokens: 7 }, gold, [file], candidates)).toEqual({
    retrieved: 3 / 4,
    found: 2 / 4,
    whole: 1 / 3,
    survival: 2 / 3,
    tokens: 7,
  });
  expect(evidenceIn({ items, tokens: 7 }, [], [], candidates)).toEqual({ tokens: 7 });
});

test.each([
  ["bare", "def f(): pass", "def f(): pass"],
  ["among other blocks", "Use\n```sh\nls\n```\nand\n```python\r\ndef f(): pass\r\n```\nDone.", "def f(): pass\n"],
  ["cut short", "```python\ndef f(): pa", "def f(): pa"],
  ["after thoughts", "<think>```\ndef f(): 1\n```</think>\n```\ndef f(): 2\n```", "def f(): 2\n"],
  ["with a fence inside", fenced('def f():\n  """\n```\n"""'), 'def f():\n  """\n```\n"""\n'],
])("an answer's code is found: %s", (_, answer, code) => {
  expect(codeIn(answer, (block) => block.includes("def f"))).toBe(code);
});

test("a description gets the spellings of the checkout", () => {
  const [scrambled, original] = ["class rEQueST: request = seND()", "class Request: request = send()"];
  expect(restoreCase("rEQueST calls seND on a request", scrambled, original)).toBe("Request calls send on a request");
});
