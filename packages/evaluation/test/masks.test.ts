import { join } from "node:path";
import { classRow, shop } from "@vital/testing/shop";
import { expect, onTestFinished, test } from "vitest";
import { Checkouts } from "../src/data-sets/checkouts.ts";
import { repoClassBenchSuite } from "../src/data-sets/repoclassbench.ts";
import { blank, bodyOf, masksFor } from "../src/masks/masks.ts";
import { withSyntax } from "../src/masks/syntax.ts";
import { ScratchIndexes } from "../src/scratch-index.ts";

/** Blanks the function on these lines. */
function masked(path, text, [start, end]) {
  return withSyntax({ path, text }, (file) => {
    const body = bodyOf(file, { start, end, signature: [start, start] });
    return body && blank(text, masksFor(file, [body]));
  });
}

test.each([
  [
    "a.rs",
    "use m::{tax, Cart, n::*};\nuse m::round;\npub use m::net;\nfn f(c: Cart) {\n  round(tax(net(c)))\n}",
    [4, 6],
    "use m::{ Cart, n::*};\n\npub use m::net;\nfn f(c: Cart) {\n  loop {}\n}",
  ],
  [
    "b.rs",
    "fn g() {\n  use m::tax;\n  1\n}\nfn f() {\n  m::tax()\n}",
    [5, 7],
    "fn g() {\n  \n  1\n}\nfn f() {\n  loop {}\n}",
  ],
  [
    "a.py",
    "import m.n\nif x:\n  from m import tax as t\ndef f():\n  'Doc.'\n  return t(m.n)",
    [4, 6],
    "\nif x:\n  pass\ndef f():\n  'Doc.'\n  pass",
  ],
  [
    "a.tsx",
    'import { Cart, Tax } from "m";\nfunction f(c: Cart) {\n  return <Tax />;\n}',
    [2, 4],
    'import { Cart  } from "m";\nfunction f(c: Cart) {\n  throw 0;\n}',
  ],
  [
    "a.go",
    'package p\nimport "m/go-tax/v2"\nfunc f() {\n  tax.Add()\n}\n',
    [3, 5],
    "package p\n\nfunc f() {\n  panic(0)\n}\n",
  ],
  ["A.java", "import m.Tax;\nclass A {\nA() {\n  Tax.add();\n}\n}", [3, 5], "\nclass A {\nA() {\n  throw null;\n}\n}"],
  ["A.cs", "class A {\nint F()\n{\n  return Tax();\n}\n}", [2, 5], "class A {\nint F()\n{\n  throw null;\n}\n}"],
  ["a.c", "int f(void) {\n  return tax();\n}", [1, 3], "int f(void) {\n  for (;;);\n}"],
  ["a.cc", "int A::f() {\n  return [] { return 1; }();\n}", [1, 3], "int A::f() {\n  throw 0;\n}"],
  [
    "a.h",
    "template <class T>\nT A<T>::f() {\n  return tax();\n}",
    [1, 4],
    "template <class T>\nT A<T>::f() {\n  for (;;);\n}",
  ],
  ["a.rb", "def f(a)\n  # Adds tax.\n  tax(a)\nrescue\n  0\nend", [1, 6], "def f(a)\n  nil\n\n\n\nend"],
  [
    "a.php",
    "<?php\nuse M\\Tax;\nuse M\\Cart;\nfunction f(Cart $c) {\n  return new Tax();\n}",
    [4, 6],
    "<?php\n\nuse M\\Cart;\nfunction f(Cart $c) {\n  exit;\n}",
  ],
  [
    "a.kt",
    "import m.tax\nimport m.Cart\nfun f(c: Cart) {\n  tax(c)\n}\n",
    [3, 5],
    "\nimport m.Cart\nfun f(c: Cart) {\n  throw null!!\n}\n",
  ],
])("a body in %s is blanked with its imports, and the file still parses", async (path, text, lines, expected) => {
  expect(await masked(path, text, lines)).toBe(expected);
  expect(await withSyntax({ path, text: expected }, ({ root }) => root.hasError)).toBe(false);
});

test.each([
  ["a.h", "int f(void);", [1, 1]],
  ["a.rb", "def f(a) = tax(a)", [1, 1]],
  ["a.kt", "fun f() =\n  tax()\n", [1, 2]],
])("a function in %s with no block is left alone", async (path, text, lines) => {
  expect(await masked(path, text, lines)).toBeUndefined();
});

test("RepoClassBench empties a C# class", async () => {
  const body = "public class Bill {\n  int Total() { return Tax.Add(1); }\n}";
  const { root, files, write } = shop([
    classRow({ file: "till/Bill.cs", class_name: "Bill", ground_truth_class_body: body }),
  ]);
  write("apps/till/Bill.cs", `namespace Till;\n${body}\n`);
  write("apps/till/Tax.cs", "namespace Till;\nclass Tax {\n  public static int Add(int n) { return n; }\n}\n");
  const scratchIndexes = new ScratchIndexes();
  onTestFinished(() => scratchIndexes.close());
  const suite = await repoClassBenchSuite(files, new Checkouts(join(root, "apps"), scratchIndexes), "sketchy");
  const { gold, scratch, assignment } = await suite.entries[0].setUp();
  expect(gold).toContainEqual(expect.objectContaining({ path: "Tax.cs", line: 3 }));
  const [file] = await scratch.read((snapshot) => snapshot.files([{ repo: "till", path: "Bill.cs" }]));
  expect(file.text.trim()).toBe("namespace Till;\nclass Bill {}");
  expect((await assignment.judge([`\`\`\`csharp\nusing System;\n${body}\n\`\`\``])).tokenF1).toBe(1);
});
