import { describe, expect, test } from "vitest";
import { indexed } from "./workspace.ts";

const many = (count, write) => Array.from({ length: count }, (_, n) => write(n)).join("");

/** The noise has the words of every report below, and nothing that they point at has. */
const FILES = {
  "app/noise.py": many(60, (n) => `def checkout_crash_${n}():\n    "The checkout crashes with an error."\n`),
  "app/src/shop/till.py": `def idle():\n    pass\n\ndef ring(x):\n    return 1 / x\n`,
  "app/src/shop/other/till.py": "def ring(x):\n    return x\n",
  "app/lib/bell.js": "export function idle() {}\nexport class Bell {\n  ring(x) {\n    return x.y;\n  }\n}\n",
  "app/src/main/java/com/shop/Gong.java":
    "package com.shop;\nclass Gong {\n  Gong() {\n    ring();\n  }\n  void ring() {\n    fail();\n  }\n}\n",
  "app/chime/chime.go": "package chime\n\nfunc Idle() {}\n\nfunc Ring(x []int) int {\n\treturn x[9]\n}\n",
};

async function reasonsById(files, query) {
  const { vital } = await indexed(files);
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
    ["Java", "\tat com.shop.Gong.ring(Gong.java:7)", "app/src/main/java/com/shop/Gong.java#Gong.ring()"],
    ["Go", "x/chime.Ring(...)\n\t/go/pkg/mod/x@v1.2.0/chime/chime.go:6 +0x1d", "app/chime/chime.go#Ring"],
  ])("%s", async (_, trace, id) => {
    const reasons = await reasonsById(FILES, `The checkout crashes with an error\n\n${trace}\n`);
    expect(reasons[id]).toContain("a stack frame points at it");
  });

  test("but not for a frame of other code, whose file has the same name", async () => {
    const reasons = await reasonsById(FILES, 'The checkout crashes\n  File "/lib/bank/till.py", line 5, in ring');
    expect(Object.values(reasons).join()).not.toContain("a stack frame points at it");
  });
});

test("a link to lines brings their object", async () => {
  const query = "The checkout crashes\nSee https://example.com/app/blob/main/src/shop/till.py#L4-L5";
  expect((await reasonsById(FILES, query))["app/src/shop/till.py#ring"]).toContain("the query points at its lines");
});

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
    {
      "app/tests/test_refund.py": 'def test_refund_rounding():\n    "A refund has the wrong rounding."\n    check()\n',
      "app/refund.py": "def refund(amount):\n    return round(amount)\n",
    },
    "A refund has the wrong rounding\n\nI get a cent too little.",
  );
  expect(Object.keys(reasons)[0]).toBe("app/refund.py#refund");
});

test("a form's comments and a list of versions are not searched", async () => {
  const files = {
    "app/refund.py": "def refund(amount):\n    return amount\n",
    "app/about.py": "def about():\n    return numpy, pandas, scipy\n\ndef guide():\n    return contributing\n",
  };
  const query = "Wrong refund\n<!-- Read CONTRIBUTING -->\nnumpy: 1.26.4\npandas: 2.2.0\nscipy: None";
  expect(Object.keys(await reasonsById(files, query))).toEqual(["app/refund.py#refund"]);
});
