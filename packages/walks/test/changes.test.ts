import { rmSync } from "node:fs";
import { join } from "node:path";
import { openVital } from "@vital/engine";
import { workspace } from "@vital/testing/workspace";
import { describe, expect, test } from "vitest";

const ids = (steps) => steps.map(({ object }) => object.id).sort();

/** The impact of some edits, with the index as it is on one side of them. `null` deletes a file. */
async function impactOf(files, edits, side, flags = []) {
  const { root, options, repos, write, git, commit, index } = workspace(files);
  commit("r");
  if (side === "before") await index();
  for (const [path, text] of Object.entries(edits)) {
    if (text === null) rmSync(join(root, path));
    else write(path, text);
  }
  git("r", "add", "-A");
  if (side === "after") await index(repos);
  const vital = openVital({ ...options, refresh: false });
  return vital.impact({ diff: `${git("r", "diff", "--cached", ...flags)}\n` }).finally(() => vital.close());
}

const TAX = "def rate():\n    return 1\n\n\ndef levy():\n    return 2\n";
const SHOP = {
  "r/tax.py": TAX,
  "r/bill.py": "from tax import levy as fee\n\n\ndef make_bill():\n    return fee()\n",
  "r/other.py": "def levy():\n    pass\n\n\ndef uses_own():\n    levy()\n",
  "r/test_bill.py": "from bill import make_bill\n\n\ndef test_total():\n    assert make_bill() == 2\n",
};

describe.each(["before", "after"])("with the index from %s the change", (side) => {
  test.each([
    ["deleted", { "r/tax.py": "def rate():\n    return 1\n" }, []],
    ["deleted, with no context", { "r/tax.py": "def rate():\n    return 1\n" }, ["-U0"]],
    ["renamed", { "r/tax.py": TAX.replace("levy", "duty") }, []],
    ["deleted with its file", { "r/tax.py": null }, []],
    ["moved with its file", { "r/tax.py": null, "r/duties.py": TAX }, []],
    ["moved with its file, which is edited", { "r/tax.py": null, "r/duties.py": TAX.replace("1", "3") }, []],
  ])("the users of a function that is %s are its impact", async (_, edits, flags) => {
    const { targets, steps, tests, notes } = await impactOf(SHOP, edits, side, flags);
    expect(targets.map(({ id }) => id)).toContain("r/tax.py#levy");
    expect(ids(steps)).toEqual(["r/bill.py#<module>", "r/bill.py#make_bill"]);
    expect(steps[0]).toMatchObject({
      parent: "r/tax.py#levy",
      lines: [5],
      code: "return fee()",
      confidence: "resolved",
    });
    expect(ids(tests)).toEqual(["r/test_bill.py#test_total"]);
    expect(notes.filter((note) => note.includes("left out"))).toEqual([]);
  });

  test("so they are in other languages", async () => {
    const { steps } = await impactOf(
      {
        "r/tax.go": "package r\n\nfunc Rate() {}\nfunc Levy() {}\n",
        "r/bill.go": "package r\nfunc bill() { Levy() }\n",
        "r/Tax.java": "class Tax {\n  static void levy() {}\n}\n",
        "r/Bill.java": "class Bill { void f() { Tax.levy(); } }",
        "r/Tax.cs": "class Rate {}\nclass Tax { public static void Levy() {} }\n",
        "r/Bill.cs": "class Bill { void F() { Tax.Levy(); } }",
        "r/tax.rb": "def rate; end\ndef levy; end\n",
        "r/bill.rb": "def bill\n  levy()\nend\n",
        "r/tax.ts": "export const rate = 1;\nexport default function levy() {}\n",
        "r/bill.ts": 'import fee from "./tax";\nfunction bill() { fee(); }',
      },
      {
        "r/tax.go": "package r\n\nfunc Rate() {}\n",
        "r/Tax.java": "class Tax {\n}\n",
        "r/Tax.cs": "class Rate {}\n",
        "r/tax.rb": "def rate; end\n",
        "r/tax.ts": "export const rate = 1;\n",
      },
      side,
    );
    const users = ["r/bill.go#bill", "r/Bill.java#Bill.f()", "r/Bill.cs#Bill.F()", "r/bill.rb#bill", "r/bill.ts#bill"];
    expect(ids(steps)).toEqual(expect.arrayContaining(users));
  });

  test("a deleted file is not taken for one that looks like it", async () => {
    const codec = `def encode(value):\n    """${"Writes it out. ".repeat(9)}"""\n    return str(value)\n`;
    const { targets } = await impactOf(
      { "r/hcl/codec.py": codec, "r/ini/codec.py": codec },
      { "r/hcl/codec.py": null },
      side,
    );
    expect(new Set(targets.map(({ path }) => path))).toEqual(new Set(["hcl/codec.py"]));
  });

  test("users are found in another repo, in the same file, and through what is overridden", async () => {
    const base = "class Fee:\n    def due(self):\n        pass\n\n\nclass Levy(Fee):\n    cents = 1\n";
    const own = `\n\n${"# note\n".repeat(9)}\n\ndef nearby():\n    return gone()\n`;
    const { steps } = await impactOf(
      {
        "r/fees/__init__.py": `${base}\n    def due(self):\n        return 1\n\n\ndef gone():\n    pass\n${own}`,
        "web/pay.py": "from fees import Fee\n\ndef pay(fee: Fee):\n    fee.due()\n",
      },
      { "r/fees/__init__.py": base + own },
      side,
    );
    const calls = steps.filter(({ kind }) => kind === "calls").map(({ object, code }) => `${object.id}: ${code}`);
    expect(calls.sort()).toEqual(["r/fees/__init__.py#nearby: return gone()", "web/pay.py#pay: fee.due()"]);
  });

  test("the tests that it adds or edits are listed, and those that it deletes are not", async () => {
    const [kept, edited] = ["def test_kept():\n    pass\n\n\n", "def test_edited():\n    assert 1\n\n\n"];
    const { tests, repos } = await impactOf(
      {
        "r/toll.py": "",
        "r/test_toll.py": `${kept}${edited}def test_deleted():\n    assert None is None\n`,
        "r/test_old.py": "def test_old():\n    assert 'old'\n",
      },
      {
        "r/test_toll.py": `${kept}${edited.replace("1", "2")}def test_added():\n    assert True\n`,
        "r/test_new.py": "def test_new():\n    pass\n",
        "r/test_old.py": null,
      },
      side,
    );
    const functions = tests.filter(({ object }) => object.kind === "function");
    expect(ids(functions)).toEqual([
      "r/test_new.py#test_new",
      "r/test_toll.py#test_added",
      "r/test_toll.py#test_edited",
    ]);
    expect(ids(tests).filter((id) => id.includes("test_old"))).toEqual([]);
    expect(functions.map(({ depth }) => depth)).toEqual([0, 0, 0]);
    expect(repos).toEqual([{ name: "r", dependents: 0, tests: tests.length }]);
  });
});

test("the impact of a Rust file has the tests that it holds", async () => {
  const { vital, index } = workspace({ "r/src/lib.rs": "fn toll() {}\n\n#[test]\nfn is_due() {\n    toll();\n}\n" });
  await index();
  expect(ids((await vital.impact({ target: "r/src/lib.rs" })).tests)).toEqual(["r/src/lib.rs#is_due"]);
});
