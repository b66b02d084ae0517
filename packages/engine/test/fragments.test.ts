// Whatever form a retriever gives its hits in, the context is the same.
import { join } from "node:path";
import { INVOICE, REMIND } from "@vital/testing/billing";
import { indexedOnce } from "@vital/testing/workspace";
import { expect, test } from "vitest";
import { readFragments } from "../src/fragments.ts";

const PATH = "src/my-2-billing.py";
const { vital, root } = indexedOnce({
  [`shop/${PATH}`]: `${INVOICE}\n${REMIND}`,
  "shop/src/other.py": "import os\n\ndef other():\n    return letter.reference\n",
});
const LINES = `${INVOICE}\n${REMIND}`.split("\n");
const [TOTAL, LETTER] = [
  { start: 6, end: 7 },
  { start: 13, end: 14 },
].map((place) => ({
  ...place,
  text: LINES.slice(place.start - 1, place.end).join("\n"),
}));
const HITS = [LETTER, TOTAL];
const EXPECTED = ["Invoice.total", "remind"];

async function primariesOf(fragments) {
  const { items, warnings } = await vital.allocate({ query: "", fragments });
  expect(warnings).toBeUndefined();
  return items.flatMap(({ role, object }) => (role === "primary" ? object.name.replace(/-\w+$/, "") : [])).sort();
}
const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const eachLine = (write) => HITS.map(({ start }) => `${write(start, LINES[start - 1])}\n`).join("");
const langChain = ({ text }) => ({
  page_content: text,
  metadata: { source: join(root, "shop", PATH), start_index: 9 },
  type: "Document",
});
const llamaIndex = ({ text }) => ({
  node: { id_: "1", text, metadata: { file_path: `C:\\work\\shop\\${PATH.replace("/", "\\")}` } },
  score: 0.5,
});

test.each([
  ["JSON Lines", jsonLines(HITS.map(({ start, end }) => ({ path: PATH, start, end })))],
  [
    "a JSON array",
    JSON.stringify(
      HITS.map((hit) => ({ path: `./${PATH}`, ...hit })),
      null,
      2,
    ),
  ],
  ["fields of the caller's own", jsonLines(HITS.map(({ text }) => ({ text, node: { id: 1 }, context: ["a"] })))],
  ["text alone", JSON.stringify(HITS.map(({ text }) => ({ text })))],
  [
    "another machine's paths, with no text",
    jsonLines(HITS.map(({ start }) => ({ path: `/home/ci/build/${PATH}`, start }))),
  ],
  ["stale lines", jsonLines(HITS.map(({ text }) => ({ path: PATH, start: 1, end: 2, text })))],
  [
    "a stale path",
    jsonLines(
      [INVOICE.slice(INVOICE.indexOf("    def total")), REMIND].map((text) => ({ path: "old/place.py", text })),
    ),
  ],
  [
    "stale text",
    jsonLines(
      [TOTAL.text.replaceAll("subtotal", "net"), REMIND.replace("outbox", "post")].map((text) => ({
        path: PATH,
        text,
      })),
    ),
  ],
  [
    "rg --json",
    jsonLines([
      { type: "begin", data: { path: { text: PATH } } },
      {
        type: "match",
        data: { path: { text: PATH }, lines: { text: `${LINES[12]}\n` }, line_number: 13, submatches: [] },
      },
      { type: "context", data: { path: { text: PATH }, lines: { bytes: btoa(LINES[5]) }, line_number: 6 } },
      { type: "context", data: { path: { text: PATH }, lines: { text: "\n" }, line_number: 4 } },
      { type: "end", data: { path: { text: PATH } } },
      { type: "summary", data: { stats: {} } },
    ]),
  ],
  ["grep -n", eachLine((line, text) => `./${PATH}:${line}:${text}`)],
  ["grep -n on Windows", eachLine((line, text) => `C:\\shop\\${PATH.replace("/", "\\")}:${line}:${text}`)],
  ["grep -n -C", eachLine((line, text) => `${PATH}:${line}:${text}\n${PATH}-${line + 1}-${LINES[line]}\n--`)],
  ["grep -n in colour", eachLine((line, text) => `\u001b[35m\u001b[K${PATH}\u001b[m\u001b[K:${line}:${text}`)],
  ["grep -n on one file", eachLine((line, text) => `${line}:${text}`)],
  ["rg --vimgrep", eachLine((line, text) => `${PATH}:${line}:5:${text}`)],
  ["rg --heading", `${PATH}\n${eachLine((line, text) => `${line}:${text}`)}`],
  ["LangChain's documents", jsonLines(HITS.map(langChain))],
  ["LangChain's, with scores", JSON.stringify(HITS.map((hit) => [langChain(hit), 0.3]))],
  [
    "LangChain's, serialised",
    JSON.stringify({ context: HITS.map((hit) => ({ lc: 1, type: "constructor", kwargs: langChain(hit) })) }),
  ],
  [
    "LangChain.js's",
    JSON.stringify(
      HITS.map(({ text, start, end }) => ({
        pageContent: text,
        metadata: { source: PATH, loc: { lines: { from: start, to: end } } },
      })),
    ),
  ],
  ["LlamaIndex's nodes", JSON.stringify({ response: "", source_nodes: HITS.map(llamaIndex) })],
  [
    "LlamaIndex's documents",
    jsonLines(HITS.map(({ text }) => ({ text_resource: { text }, metadata: { file_name: "my-2-billing.py" } }))),
  ],
])("%s", async (_, output) => {
  const fragments = readFragments(output, "hits");
  expect(await primariesOf(fragments)).toEqual(EXPECTED);
  expect(readFragments(`\uFEFF\r\n${output.replaceAll("\n", "\r\n\r\n")}`, "hits")).toEqual(fragments);
});

test("the library takes documents as they are", async () => {
  expect(await primariesOf([langChain(TOTAL), llamaIndex(LETTER)])).toEqual(EXPECTED);
});

test("a fragment with a blank text and no path is passed over", async () => {
  const list = [{ text: "" }, langChain(TOTAL), { page_content: " \n", metadata: {} }, llamaIndex(LETTER)];
  expect(await primariesOf(list)).toEqual(EXPECTED);
  expect(await primariesOf(readFragments(jsonLines(list), "hits"))).toEqual(EXPECTED);
  expect(readFragments('{"path": "", "text": ""}', "hits")).toEqual([]);
});

test("a common line from a file that is not indexed stays text", async () => {
  expect(await primariesOf(readFragments("docs/other.md:3:return letter.reference", "hits"))).toEqual(["text"]);
});

test.each([
  ["src/a.py:def f():", /line 1 of hits: .*run grep with -n/],
  ['[\n  {"path": "a"},\n', /hits: This is not valid JSON/],
  [`${"[".repeat(99)}${"]".repeat(99)}`, /A fragment must be an object/],
  ['[{"path": "a"}, {"title": "b"}]', /line 1 of hits, item 2: A fragment needs a "path" or a "text"/],
])("%j is refused", (output, message) => {
  expect(() => readFragments(output, "hits")).toThrow(message);
});
