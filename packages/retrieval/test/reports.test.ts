import { indexed, indexedOnce } from "@vital/testing/workspace";
import { describe, expect, test } from "vitest";

const many = (count, write) => Array.from({ length: count }, (_, n) => write(n)).join("");

/** The noise has the words of every report below, and nothing that they point at has. */
const FILES = {
  "app/noise.py": many(60, (n) => `def checkout_crash_${n}():\n    "The checkout crashes with an error."\n`),
  "app/src/shop/till.py": `def idle():\n    pass\n\ndef ring(x):\n    return 1 / x\n`,
  "app/src/shop/other/till.py": "def ring(x):\n    return x\n",
  "app/lib/bell.js": "export function idle() {}\nexport class Bell {\n  ring(x) {\n    return x.y;\n  }\n}\n",
  "app/src/main/java/com/shop/Gong.java":
    "package com.shop;\nclass Gong {\n  Gong() {\n    ring();\n  }\n  void ring() {\n    fail();\n  }\n}\n",
  "app/src/pay.ts": "export function idle(): void {}\n\nexport function pay(x: Card): number {\n  return x.y;\n}\n",
  "app/src/shop/json/__init__.py": "def loads(text):\n    return text\n",
  "app/go.mod": "module x\n",
  "app/chime/chime.go": "package chime\n\nfunc Idle() {}\n\nfunc Ring(x []int) int {\n\treturn x[9]\n}\n",
};

const shared = indexedOnce(FILES);

async function reasonsById(query, { vital } = shared) {
  const { items } = await vital.context({ query, explain: true, budget: 256 });
  return Object.fromEntries(
    items.flatMap(({ object, includes = [], reasons }) => [object.id, ...includes].map((id) => [id, reasons.join()])),
  );
}

describe("a stack frame's object is always shown", () => {
  const PYTHON = "app/src/shop/till.py#ring";
  test.each([
    ["Python, installed", '  File "/usr/lib/python3/site-packages/shop/till.py", line 5, in ring', PYTHON],
    ["Python, on Windows", '  File "C:\\env\\Lib\\shop\\till.py", line 5, in ring\r\n    return 1 / x', PYTHON],
    ["Python, with a line that has drifted", '  File "/srv/shop/till.py", line 2, in ring', PYTHON],
    ["pytest", "src/shop/till.py:5: in ring", PYTHON],
    ["Node", "    at Bell.ring (/srv/node_modules/app/lib/bell.js:4:14)", "app/lib/bell.js#Bell.ring"],
    ["Node, without a name", "    at file:///srv/lib/bell.js:4:14", "app/lib/bell.js#Bell.ring"],
    ["Node, in build output", "    at pay (/srv/app/dist/pay.js:31:9)", "app/src/pay.ts#pay"],
    ["Vitest", " ❯ pay src/pay.ts:4:12", "app/src/pay.ts#pay"],
    ["in colour", '  File \x1b[35m"/srv/shop/till.py"\x1b[0m, line \x1b[35m5\x1b[0m, in ring', PYTHON],
    ["from a web page", '  File "/srv/shop/till.py", line 5, in ring'.replaceAll(" ", "\u00A0"), PYTHON],
    ["Java", "\tat com.shop.Gong.ring(Gong.java:7)", "app/src/main/java/com/shop/Gong.java#Gong.ring()"],
    ["Go", "x/chime.Ring(...)\n\t/go/pkg/mod/x@v1.2.0/chime/chime.go:6 +0x1d", "app/chime/chime.go#Ring"],
  ])("%s", async (_, trace, id) => {
    const reasons = await reasonsById(`The checkout crashes with an error\n\n${trace}\n`);
    expect(reasons[id]).toContain("a stack frame points at it");
  });

  test("also from a log in JSON", async () => {
    const log = JSON.stringify({ error: 'The checkout crashes\n  File "/srv/shop/till.py", line 5, in ring' });
    expect((await reasonsById(log))[PYTHON]).toContain("a stack frame points at it");
  });
});

test.each([
  '  File "/lib/bank/till.py", line 50, in ring',
  '  File "/usr/lib/python3.11/json/__init__.py", line 2, in loads',
  "    at Bell.ring (/srv/node_modules/other/lib/bell.js:4:14)",
  "It is in /usr/lib/python3.11/json/__init__.py:2, where it loads",
])("other code's file is not ours, though its path ends alike: %s", async (row) => {
  const reasons = await reasonsById(`It crashes\n${row}`);
  expect(Object.values(reasons).join()).not.toMatch(/frame|trace|points at|names its file/);
});

test("a frame is looked for only in the repos that were asked for", async () => {
  const till = FILES["app/src/shop/till.py"];
  const { vital } = await indexed(Object.fromEntries([..."abcde"].map((repo) => [`${repo}/shop/till.py`, till])));
  const query = 'It crashes\n  File "/srv/shop/till.py", line 5, in ring';
  const { items } = await vital.context({ query, repos: ["c"], explain: true });
  const framed = items.filter(({ reasons }) => reasons.includes("a stack frame points at it"));
  expect(framed.map(({ object }) => object.id)).toEqual(["c/shop/till.py#ring"]);
});

test.each(["See https://example.com/app/blob/main/src/shop/till.py#L4-L5", "Look at Till.Ring() in shop/till.py:5"])(
  "a link to lines brings their object: %s",
  async (row) => {
    const query = `The checkout crashes\n${row}`;
    expect((await reasonsById(query))["app/src/shop/till.py#ring"]).toContain("the query points at its lines");
  },
);

test("an error message leads to the line that has it, and not to code that has its words", async () => {
  const steps = many(150, (n) => `    value_${n} = step(${n})\n`);
  const { vital } = await indexed({
    "app/load.py": `def load(name):\n${steps}    raise ValueError(f"cannot merge {name}: the index is not sorted")\n${steps}`,
    "app/noise.py": many(20, (n) => `def other_${n}(index):\n    "Not sorted? Then the merge cannot."\n`),
  });
  const query = "It stops\n\n```\nValueError: cannot merge prices: the index is not sorted\n```";
  const { items, text } = await vital.context({ query, budget: 512 });
  expect(items[0]).toMatchObject({ object: { name: "load" }, view: "window" });
  expect(text).toContain("the index is not sorted");
});

test("source comes before its tests", async () => {
  const reasons = await reasonsById(
    "A refund has the wrong rounding\n\nI get a cent too little.",
    await indexed({
      "app/tests/test_refund.py": 'def test_refund_rounding():\n    "A refund has the wrong rounding."\n    check()\n',
      "app/refund.py": "def refund(amount):\n    return round(amount)\n",
    }),
  );
  expect(Object.keys(reasons)[0]).toBe("app/refund.py#refund");
});

test("a form's comments and a list of versions are not searched", async () => {
  const files = {
    "app/refund.py": "def refund(amount):\n    return amount\n",
    "app/about.py": "def about():\n    return numpy, pandas, scipy\n\ndef guide():\n    return contributing\n",
  };
  const query = "Wrong refund\n<!-- Read CONTRIBUTING -->\nnumpy: 1.26.4\npandas: 2.2.0\nscipy: None";
  expect(Object.keys(await reasonsById(query, await indexed(files)))).toEqual(["app/refund.py#refund"]);
});
