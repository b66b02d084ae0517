// A megabyte on one line: in a file, and in each kind of input.
import { type Check, check, checksOfCall, context, type File, lines, refusal, type Shape, scaled } from "./shape.ts";

const MEGABYTE = scaled(1_000_000);
const filled = (unit: string): string => unit.repeat(Math.ceil(MEGABYTE / unit.length));
const WORDS = lines(MEGABYTE / 8, (n) => `w${n.toString(36)}x`).replaceAll("\n", " ");
/** What patterns are slowest on. */
const RUNS = [WORDS, ...["a", " ", "/", "(", "1-", "a.", "\n"].map(filled)];

const SMALL: File = ["a.py", "def start():\n    return finish_order()\ndef finish_order():\n    return 1\n"];
const ADDITION = "def added():\n    pass\n";
const CALL = checksOfCall("r/a.py#start", "r/a.py#finish_order");
const FRAME = '  File "/app/a.py", line 2, in start\n';
const HUNK = "--- a/a.py\n+++ b/a.py\n@@ -1,2 +1,2 @@\n def start():\n-    return finish_order()\n";

const pasted = (text: string, prints: Check["prints"]): Check => check(["provenance", "--text", "-"], prints, text);
const allocated = (fragments: string): Check =>
  check(["allocate", "--query", "start"], "finish_order", `${fragments}\n`);

const asking = (checksOf: (run: string) => Check[]): Shape => ({
  files: [SMALL],
  addition: ADDITION,
  checks: RUNS.flatMap(checksOf),
});

export const TEXT_SHAPES: Record<string, () => Shape> = {
  "line-in-code": () => ({
    files: [
      SMALL,
      ["words.py", `def motto():\n    return "${WORDS}"\n`],
      ["table.py", `TABLE = [${filled("1000, ")}]\n`],
      ["calls.py", `from a import start\ndef many():\n    return [${filled("start(), ")}]\n`],
    ],
    addition: ADDITION,
    checks: [
      ...CALL,
      context({ query: "motto TABLE many" }, "motto"),
      check(["show", "motto"], "motto"),
      check(["callers", "start"], "many"),
      pasted(WORDS.slice(MEGABYTE / 4, MEGABYTE / 4 + 500), "words.py"),
      pasted(WORDS, "words.py"),
      pasted("start(), start(", "calls.py"),
    ],
  }),
  "line-in-prose": () => ({
    files: [SMALL, ...RUNS.map((run, n): File => [`notes${n}.md`, `# Pelican ${n}\n\nSee ${run} here.\n`])],
    addition: ADDITION,
    checks: [...CALL, context({ query: "pelican" }, "Pelican"), check(["search", "pelican"], "notes0.md")],
  }),
  "long-query": () => asking((run) => [context({ query: `finish_order ${run}.` }, "finish_order")]),
  "long-trace": () => asking((run) => [pasted(`${FRAME}    ${run}.\n${FRAME}`, "a.py")]),
  "long-diff": () =>
    asking((run) => [
      check(["impact", "--diff", "-", "--json"], "r/a.py#start", `${HUNK}+${run}.\n`),
      pasted(`${HUNK}+    pass\n--- a/${run.trim()}.\n+++ b/${run.trim()}.\n@@ -1 +1 @@\n-a\n+b\n`, "start"),
    ]),
  "long-snippet": () => asking((run) => [check(["provenance", "--json", "--text", "-"], "snippet", `start ${run}.`)]),
  "long-fragment": () =>
    asking((run) => [
      allocated(`{"path":"a.py"}\n${JSON.stringify({ text: `start ${run}.` })}`),
      allocated(`{"path":"a.py"}\n${JSON.stringify({ path: `${run}/a.py` })}`),
      allocated(`a.py:2:    return finish_order()\nb.py:1:${run.trim()}.`),
      refusal(["allocate", "--query", "start"], "not JSON", `?${run}?`),
    ]),
};
