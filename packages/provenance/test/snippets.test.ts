import { dedent, indexedOnce } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const RETRY = dedent(`
  def retry_delay(attempt, ceiling):
      jitter = random.uniform(0, attempt)
      backoff = min(ceiling, 2 ** attempt)
      logger.debug("sleeping before another attempt")
      return backoff + jitter
`);
const CLAMP = "def clamp(value, low, high):\n    bounded = max(low, value)\n    return min(bounded, high)\n";
const LEDGER = dedent(`
  class Ledger:
      currency = "EUR"

      def post(self, entry):
          self.journal.append(entry)
          self.balance += entry.amount

      def reverse(self, entry):
          self.journal.remove(entry)
          self.balance -= entry.amount
`);
const TABLE = 'STATUS = {\n    200: "fine weather",\n    404: "lost parcel",\n    500: "broken engine",\n}\n';
const FENCED = 'def usage():\n    """Try this:\n    ```\n    launch --dry\n    ```\n    """\n    return banner\n';
const long = (step) => Array.from({ length: 300 }, (_, n) => `    stage_${n} = advance(stage_${n - 1}, ${step(n)})`);

const { vital } = indexedOnce({
  "api/net.py": `import random\n\n${RETRY}\n${CLAMP}\n${TABLE}\n${FENCED}`,
  "api/ledger.py": LEDGER,
  "api/pipeline.py": `def pipeline():\n${long((n) => n).join("\n")}\n`,
  "web/util.py": CLAMP,
  "web/größe.ts": "export function größe(länge: number) {\n  return länge * 2; // 长度加倍\n}\n",
});

const answerTo = (text, options) => vital.provenance({ text, ...options });
const found = async (text, options) =>
  (await answerTo(text, options)).matches.map(({ object, confidence }) => `${object.id} ${confidence}`);
const eachLine = (text, change) => text.trimEnd().split("\n").map(change).join("\n");

test.each([
  ["as it is", RETRY],
  ["re-indented, with CRLF and a BOM", `\uFEFF${eachLine(RETRY, (line) => `\t\t${line.trim()}\r`)}`],
  ["on one line", RETRY.replace(/\s+/g, " ")],
  ["fenced, in a message", `Why is this slow?\n\n\`\`\`python\n${RETRY}\`\`\`\nThanks!`],
  ["in a fence that is never closed", `~~~\n${RETRY}`],
  ["from cat -n", eachLine(RETRY, (line, index) => `    ${index + 98}\t${line}`)],
  ["from a code frame", eachLine(RETRY, (line, index) => `${index === 2 ? ">" : " "} ${index + 1} | ${line}`)],
  ["from grep -n", eachLine(RETRY, (line, index) => `src/my-net.py${index ? `-${index}-` : ":7:"}${line}`)],
  ["from git blame", eachLine(RETRY, (line, index) => `0a1b2c3d (A B 2020-01-02 10:00:00 +0000 ${index}) ${line}`)],
  ["quoted", eachLine(`\`\`\`\n${RETRY}\`\`\``, (line) => `> ${line}`)],
  ["as added lines", eachLine(RETRY, (line) => `+${line}`)],
  ["in colour", RETRY.replace("jitter", "\u001b[1;31mjitter\u001b[0m")],
  ["cut inside its words", RETRY.slice(9, -4)],
  ["as a part of the body", "backoff = min(ceiling, 2 ** attempt)"],
])("a snippet is found %s", async (_, text) => {
  expect(await found(text)).toEqual(["api/net.py#retry_delay exact"]);
});

test.each([
  ["a renamed variable", RETRY.replaceAll("attempt", "tries"), /the same, but with tries for attempt/],
  ["a line left out", RETRY.replace(/ +logger.*\n/, ""), /^\d+% the same$/],
  ["a comment added", RETRY.replace("+ jitter", "+ jitter  # why"), /^\d+% the same$/],
])("a snippet with %s is found, and not called exact", async (_, text, reason) => {
  const { input, matches } = await answerTo(text);
  expect(input).toBe("snippet");
  expect(matches).toMatchObject([
    { object: { name: "retry_delay" }, confidence: "likely", lines: [3, 7], reason: expect.stringMatching(reason) },
  ]);
});

test("what looks like a margin or a fence may be the code's own", async () => {
  expect(await found(TABLE.split("\n").slice(1, 4).join("\n"))).toEqual(["api/net.py#STATUS exact"]);
  expect(await found(FENCED)).toEqual(["api/net.py#usage exact"]);
  expect(await found("return länge * 2; // 长度加倍")).toEqual(["web/größe.ts#größe exact"]);
});

test("a passage belongs to the innermost object that holds it all, or else to each that it crosses", async () => {
  expect(await found(LEDGER.split("\n").slice(4, 9).join("\n"))).toEqual(["api/ledger.py#Ledger exact"]);
  expect(await found(`import random\n${RETRY}${CLAMP}${TABLE}${FENCED}`)).toEqual(["api/net.py#<module> exact"]);
  const { parts, matches } = await answerTo(`return backoff + jitter\n\n${CLAMP}`);
  expect(parts).toMatchObject([{ places: 1 }]);
  expect(matches).toMatchObject([{ lines: [7, 7] }, { object: { name: "clamp" }, lines: [9, 11] }]);
});

test("equal matches are all listed, unless repos or a limit say otherwise", async () => {
  expect(await found(CLAMP)).toEqual(["api/net.py#clamp exact", "web/util.py#clamp exact"]);
  expect(await found(CLAMP.replaceAll("bounded", "kept"))).toHaveLength(2);
  expect(await found(CLAMP, { repos: ["web"] })).toEqual(["web/util.py#clamp exact"]);
  expect(await answerTo(CLAMP, { limit: 1 })).toMatchObject({
    parts: [{ places: 2 }],
    matches: [{}],
    cut: [expect.any(String)],
  });
});

test("each block of a message is a part, as is each piece around an elision", async () => {
  const text = `First\n\`\`\`\n${RETRY}\`\`\`\nthen\n\`\`\`\nnothing.like(this)\n\`\`\`\n`;
  expect(await answerTo(text)).toMatchObject({
    parts: [
      { line: 3, places: 1 },
      { line: 11, places: 0 },
    ],
    matches: [{ part: 0 }],
  });
  const elided = "def retry_delay(attempt, ceiling):\n    # ... more\nself.journal.remove(entry)\n";
  expect(await found(elided)).toEqual(["api/net.py#retry_delay exact", "api/ledger.py#Ledger.reverse exact"]);
});

test("a snippet too long to align is found in pieces", async () => {
  const { parts, matches } = await answerTo(long((n) => (n === 150 ? "edited" : n)).join("\n"));
  expect(parts.map(({ places }) => places)).toEqual([1, 1, 1, 1, 1]);
  expect(new Set(matches.map(({ object }) => object.name))).toEqual(new Set(["pipeline"]));
});

test.each([
  ["the same shape in other words", "def total(items, tax, fee):\n    net = sum(tax, items)\n    return max(net, fee)"],
  ["the same words in another order", "jitter, backoff = ceiling.attempt(random)\nreturn logger(uniform, debug)"],
  ["a name that only ends as ours does", "lamp(value"],
  ["marks alone", "})\n})\n}"],
  ["a query's syntax", '" OR name:* NEAR(a b) \\'],
])("%s is not found", async (_, text) => {
  expect(await answerTo(text)).toMatchObject({ matches: [], parts: [{ places: 0, note: expect.any(String) }] });
});
