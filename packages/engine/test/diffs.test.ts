import { expect, test } from "vitest";
import { dedent, workspace } from "./workspace.ts";

const BEFORE = dedent(`
  import math

  def rate(country):
      table = load_rates(country)
      return table.standard

  def total(net):
      gross = net * rate("NL")
      audit(gross)
      return math.ceil(gross)

  def untouched():
      return 1

  def note(text):
      print(text)
`);
const AFTER = `${BEFORE.replace("table.standard", "table.reduced").replace("    audit(gross)\n", "")}    flush()\n`;
const ODD = "shop/lib/tä x.py";
const CHANGED = ["rate", "total", "note"];

async function changed() {
  const space = workspace({
    "shop/lib/tax.py": BEFORE,
    [ODD]: "def odd():\n    return 1\n",
    "shop/lib/cart.py":
      "from tax import total, untouched\n\ndef checkout():\n    return total(1)\n\ndef other():\n    untouched()\n",
    "shop/lib/test_cart.py": "from cart import checkout\n\ndef test_checkout():\n    checkout()\n",
    "bank/lib/tax.py": "def rate():\n    return 0\n",
  });
  const { commit, index, write, vital } = space;
  commit("shop");
  await index(["shop=shop/lib", "bank"]);
  write("shop/lib/tax.py", AFTER);
  const answerTo = (text) => vital.provenance({ text });
  const namesIn = async (text) => (await answerTo(text)).matches.map(({ object }) => object.name);
  return { ...space, answerTo, namesIn, diff: (...flags) => `${space.git("shop", "diff", ...flags)}\n` };
}

test("a diff names the objects that it changes, whether the index is from before it or after", async () => {
  const { diff, namesIn, answerTo, index, vital } = await changed();
  const forms = [
    diff(),
    diff("-U1"),
    diff("-U0"),
    diff("--no-prefix"),
    diff("--color=always"),
    diff().replaceAll("\n", "\r\n"),
    diff().replace(/^ $/gm, ""),
    diff().replace(/@@ -\d+,\d+ \+\d+,\d+ @@/, "@@ -90,2 +90,3 @@"),
    diff().slice(diff().indexOf("@@")),
    `Subject: Lower the rate\n---\n tax.py | 4 ++--\n\n${diff()}-- \n2.39.5\n`,
    `See:\n\`\`\`diff\n${diff()}\`\`\`\n`,
  ];
  for (const side of ["before", "after"]) {
    for (const form of forms) expect(await namesIn(form), `${side}:\n${form}`).toEqual(CHANGED);
    expect((await answerTo(diff("-U1"))).matches[0]).toMatchObject({
      confidence: "exact",
      reason: `as it is ${side} the change`,
      dirty: side === "after",
    });
    const { targets, steps, tests } = await vital.impact({ diff: diff() });
    expect(
      [targets, [...steps, ...tests].map(({ object }) => object)].map((objects) => objects.map(({ name }) => name)),
    ).toEqual([CHANGED, ["checkout", "<module>", "test_checkout"]]);
    await index([]);
  }
});

test("a hunk is still placed once its file has changed again, and is not if its code has gone", async () => {
  const { diff, answerTo, write, index, vital } = await changed();
  const text = diff();
  write("shop/lib/tax.py", `# one\n# two\n${AFTER.replaceAll("gross", "amount")}`);
  await index([]);
  expect((await answerTo(text)).matches).toMatchObject(
    CHANGED.map((name) => ({ object: { name }, confidence: name === "note" ? "exact" : "likely" })),
  );
  write("shop/lib/tax.py", "def unrelated():\n    pass\n");
  await index([]);
  expect(await answerTo(text)).toMatchObject({
    input: "diff",
    matches: [],
    parts: [{ note: expect.stringContaining("neither side") }, { places: 0 }],
  });
  expect(await vital.impact({ diff: text })).toMatchObject({
    targets: [],
    notes: Array(2).fill(expect.stringContaining("was left out")),
  });
});

test("quoted paths, renames and new files each get a part", async () => {
  const { diff, answerTo, write, git, vital } = await changed();
  git("shop", "checkout", ".");
  git("shop", "mv", "lib/cart.py", "lib/basket.py");
  write("shop/lib/new.py", "def fresh():\n    pass\n");
  write(ODD, "def odd():\n    return 2\n");
  git("shop", "add", "-A");
  const { parts, matches } = await answerTo(diff("--cached"));
  expect(parts.map(({ places }) => places)).toEqual([1, 0, 1]);
  expect(matches.map(({ object }) => object.id)).toEqual(["shop/cart.py#<module>", "shop/tä x.py#odd"]);
  expect(await vital.impact({ diff: "" })).toMatchObject({ steps: [], notes: ["The diff is empty."] });
  await expect(vital.impact({ diff: "tax.py" })).rejects.toThrow("not a unified diff");
});
