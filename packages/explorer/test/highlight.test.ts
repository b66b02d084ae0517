import { build } from "esbuild";
import { expect, test } from "vitest";
import { grammarsPlugin } from "../../../scripts/bundle-explorer.mjs";

// Only the build can supply its table of grammars.
const { outputFiles } = await build({
  entryPoints: ["packages/explorer/src/parts/highlight.ts"],
  bundle: true,
  write: false,
  format: "esm",
  plugins: [grammarsPlugin],
});
const { highlight, loadGrammarFor } = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
);

const styledIn = (text, path) => highlight(text, path)[0].flatMap((token) => (token.style ? token.text : []));

test.each([
  ["a.b/A.PY", "def a(): pass", "def"],
  ["a.mjs", "const a = 1", "const"],
  ["a.rs", "fn a() {}", "fn"],
  ["A.cs", "namespace A;", "namespace"],
  ["a.c", "return a;", "return"],
  ["a.h", "template <class T> T a;", "template"],
  ["Rakefile", "def a; end", "def"],
  ["a.php", "function a() {}", "function"],
  ["a.kts", "val a = b", "val"],
  ["a.md", "# Title", "# Title"],
  ["a.yml", "key: 1", "key:"],
  ["a.toml", "[table]", "[table]"],
  ["a.json", '{"key": 1}', '"key"'],
  ["a.sql", "SELECT a", "SELECT"],
  ["a.sh", "if a; then b; fi", "then"],
  ["a.proto", "message A {}", "A"],
])("%s is plain until its grammar is loaded", async (path, text, word) => {
  expect(styledIn(text, path)).toEqual([]);
  await loadGrammarFor(path);
  expect(styledIn(text, path)).toContain(word);
});

test.each([
  ["a.vue", "function a() {}", ["function"]],
  ["a.vue", '<b title="c"></b><script>const a = 1</script>', ["title", "const"]],
  ["a.svelte", 'let a;</script><b title="c">let it be</b>', ["let", "title"]],
  ["a.component.html", '<b title="c">', ["title"]],
])("a passage of %s is markup, script or both: %s", async (path, text, words) => {
  await loadGrammarFor(path);
  expect(styledIn(text, path).filter((word) => /^(function|title|const|let)$/.test(word))).toEqual(words);
});

test("a file of no known language stays plain", async () => {
  await loadGrammarFor("a.txt");
  expect(highlight("if a", "a.txt")).toEqual([[{ text: "if a" }]]);
});
