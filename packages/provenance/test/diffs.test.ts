import { dedent, reopened, workspace } from "@vital/testing/workspace";
import { expect, test } from "vitest";
import { readDiff } from "../src/diff/read-diff.ts";
import { plainText } from "../src/index.ts";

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
  const [{ commit, index, write }, vital] = [space, reopened(space, { refresh: false })];
  commit("shop");
  await index(["shop=shop/lib", "bank"]);
  write("shop/lib/tax.py", AFTER);
  const answerTo = (text) => vital.provenance({ text });
  const namesIn = async (text) => (await answerTo(text)).matches.map(({ object }) => object.name);
  return { ...space, vital, answerTo, namesIn, diff: (...flags) => `${space.git("shop", "diff", ...flags)}\n` };
}

test("a diff names the objects that it changes, whether the index is from before it or after", async () => {
  const { diff, namesIn, answerTo, index, vital } = await changed();
  const plain = diff();
  const forms = [
    plain,
    diff("-U1"),
    diff("-U0"),
    diff("--no-prefix"),
    diff("--color=always"),
    diff("--word-diff"),
    diff("--word-diff", "-U1"),
    diff("--word-diff", "--color=always"),
    diff("--word-diff=porcelain"),
    diff("--word-diff=porcelain", "--color=always"),
    diff("--color-words"),
    diff("--color-words=."),
    `See:\n\`\`\`\n${diff("--word-diff")}\`\`\`\nIs it right?\n`,
    plain.replaceAll(" ", "\u00A0"),
    plain.replaceAll("\n", "\r\n"),
    plain.replace(/^ $/gm, ""),
    plain.replace(/@@ -\d+,\d+ \+\d+,\d+ @@/, "@@ -90,2 +90,3 @@"),
    plain.slice(plain.indexOf("@@")),
    `Subject: Lower the rate\n---\n tax.py | 4 ++--\n\n${plain}-- \n2.39.5\n`,
    `See:\n\`\`\`diff\n${plain}\`\`\`\n`,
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

const changesIn = (text) =>
  readDiff(plainText(text)).flatMap(({ rows }) =>
    rows.flatMap(({ sign, text }) => (sign === " " ? [] : sign + text.trim())),
  );

test.each([
  ["subscripts", "a[-1] = b[-2] + c\n", "a[-1] = b[-3] + c\n", ["-a[-1] = b[-2] + c", "+a[-1] = b[-3] + c"]],
  ["a list", "- one\n- two\n+ three\n", "- one\n- four\n+ three\n", ["-- two", "+- four"]],
  ["two lines that became one", "x = a\n  b\nend\n", "x = c\nend\n", ["-x = a", "-b", "+x = c"]],
  ["new lines", "a\nz\n", "a\nb\n\nc\nz\n", ["+b", "+", "+c"]],
  ["a removed line", "a\n  b\nz\n", "a\nz\n", ["-b"]],
])("a word diff of %s has the rows of an ordinary one", (_, before, after, expected) => {
  const { write, commit, git } = workspace({ "r/a.txt": before });
  commit("r");
  write("r/a.txt", after);
  for (const flag of ["--patch", "--word-diff", "--word-diff=porcelain", "--color-words"]) {
    expect(changesIn(git("r", "diff", flag)), flag).toEqual(expected);
  }
});

test.each(["@@ -1,2 +1,2 @@", "@@ -1,3 +1,3 @@", "@@ @@"])(
  "code with a word diff's marks is only code, under %s",
  (header) => {
    expect(changesIn(`${header}\n s = /[-a-]/\n-x = 1\n+x = "{+2+}"\n`)).toEqual(["-x = 1", '+x = "{+2+}"']);
  },
);

test("a merge's diff names the same objects in an index of either parent or of the result", async () => {
  const { vital, write, commit, git, index } = workspace({ "shop/tax.py": BEFORE });
  const withRate = (name) => BEFORE.replace("table.standard", `table.${name}`);
  const base = commit("shop");
  write("shop/tax.py", withRate("reduced"));
  const theirs = commit("shop");
  git("shop", "checkout", "-q", base);
  write("shop/tax.py", withRate("zero"));
  const ours = commit("shop");
  expect(() => git("shop", "merge", theirs)).toThrow();
  const expectFound = async (diff, names) => {
    const { matches } = await vital.provenance({ text: diff });
    const exact = matches.filter(({ confidence }) => confidence === "exact");
    expect([...new Set(exact.map(({ object }) => object.name))], diff).toEqual(names);
    expect((await vital.impact({ diff })).targets.map(({ name }) => name)).toEqual(names);
  };
  const conflict = git("shop", "diff");
  await index();
  expect((await vital.provenance({ text: conflict })).matches[0]).toMatchObject({ confidence: "exact", lines: [5, 8] });
  // The last marker is past the function's end.
  await expectFound(conflict, ["rate", "<module>"]);

  write("shop/tax.py", withRate("special").replace("print(text)", "log(text)"));
  const merge = commit("shop");
  const forms = [["--cc"], ["-c"], ["-c", "--combined-all-paths"], ["--color=always"]].map((flags) =>
    git("shop", "show", ...flags),
  );
  for (const ref of [ours, theirs, merge]) {
    await vital.index({ sources: ["shop"], ref });
    for (const form of forms) await expectFound(form, ["rate", "note"]);
    if (ref !== merge) await expectFound(conflict, ["rate"]);
  }
});

test("a merge of three parents has a hunk against each that it differs from", () => {
  const hunks = readDiff("diff --cc a.py\n@@@@ -1,2 -4,2 -7,2 +1,2 @@@@\n   same\n-  one\n - two\n++ three\n");
  expect(
    hunks.map(({ paths, starts, rows }) => [paths, starts.before, rows.map(({ sign, text }) => sign + text)]),
  ).toEqual([
    [["a.py"], 1, [" same", "-one", "+three"]],
    [["a.py"], 4, [" same", "-two", "+three"]],
  ]);
});
