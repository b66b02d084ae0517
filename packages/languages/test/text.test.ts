import { expect, test } from "vitest";
import { textLanguageOf } from "../src/index.ts";

const FENCE = "```";

async function objectsOf(path, lines) {
  const { objects } = await textLanguageOf(path).extract(`${lines.join("\n")}\n`, path, 1000);
  return objects.slice(1);
}

const outlineOf = async (...lines) =>
  (await objectsOf("a.md", lines)).map(({ key, kind, start, end }) => `${kind} ${key} ${start}-${end}`);

test("sections nest by level, in either style, after the text that comes first", async () => {
  expect(
    await outlineOf(
      "Read me first.",
      "",
      "Shop",
      "====",
      "",
      "### Deep ###",
      "a",
      "",
      "Set up",
      "---",
      "b",
      "",
      "# End",
    ),
  ).toEqual([
    "text read-me-first 1-1",
    "section shop 3-11",
    "section shop.deep 6-7",
    "section shop.set-up 9-11",
    "section end 13-13",
  ]);
});

test.each([
  ["a fence", [`${FENCE}sh`, "# comment", FENCE]],
  ["a fence in a longer one", [`${FENCE}\``, FENCE, "# comment", FENCE, `${FENCE}\``]],
  ["a fence of tildes in a list", ["- ~~~", "  # comment", "  ~~~"]],
  ["a fence whose text is indented less than its list", ["- a", `  ${FENCE}`, "# comment", `  ${FENCE}`]],
  ["a fence right below a tag", ["<Tab>", `    ${FENCE}sh`, "", "# comment", `    ${FENCE}`, "</Tab>"]],
  ["a fence that holds a deeper one", [FENCE, `    ${FENCE}`, "# comment", FENCE]],
  ["preformatted HTML", ["<pre>", "", "# comment", "</pre>"]],
  ["a rule after a tag or a quotation", ["</details>", "---", "", "> words", "---"]],
  ["front matter", ["---", "# comment", "title: A", "---"]],
  ["TOML front matter", ["+++", "# comment", "+++"]],
  ["an HTML comment", ["<!--", "# comment", "-->"]],
  ["indented code", ["    # comment", "---"]],
  ["a rule after a list or a blank line", ["- item", "---", "", "words", "", "---"]],
  ["a table, or a hash with no space", ["| a |", "---", "", "#12 is fixed"]],
])("%s holds no heading", async (_, lines) => {
  const sections = (await outlineOf(...lines, "", "# Real")).filter((row) => row.startsWith("section"));
  expect(sections).toEqual([`section real ${lines.length + 2}-${lines.length + 2}`]);
});

test("a heading right below a tag counts, as it does in MDX", async () => {
  expect(await outlineOf('<div align="center">', "# Shop", "</div>", "## Use")).toEqual([
    "text div-align 1-1",
    "section shop 2-4",
    "section shop.use 4-4",
  ]);
});

test("a name is safe in an id, and equal names are numbered", async () => {
  const headings = ["# C# v1.2 (beta) ~ a/b: 3", "# [`run_all`](x.md) _now_ {#id}", "# 🎉", "# Über", "# Über", "#"];
  expect((await objectsOf("a.md", headings)).map(({ key }) => key)).toEqual([
    "c-v1-2-beta-a-b-3",
    "run_all-now",
    "section",
    "über",
    "über~2",
    "section~2",
  ]);
});

const services = Array.from({ length: 30 }, (_, index) => [
  `# About ${index}`,
  `service${index}:`,
  ...["image", "user", "port", "restart"].map((key) => `  ${key}: ${index}`),
  "",
]).flat();

test("windows hold every filled line once, and start where an entry and its comment do", async () => {
  const windows = await objectsOf("a.yml", services);
  const held = windows.flatMap(({ start, end }) => services.slice(start - 1, end));
  expect(held.filter(Boolean)).toEqual(services.filter(Boolean));
  expect(windows.length).toBeGreaterThan(5);
  for (const { name, line, start, end } of windows) {
    expect([services[start - 1][0], services[line - 1]]).toEqual(["#", `${name}:`]);
    expect(end - start).toBeLessThan(40);
  }
});

test("an edit at the top leaves the later windows their names", async () => {
  const namesOf = async (lines) => (await objectsOf("a.yml", lines)).map(({ key }) => key).slice(-4);
  expect(await namesOf([...services.slice(0, 14).map((line) => `${line}x`), ...services])).toEqual(
    await namesOf(services),
  );
});
