import { readFileSync } from "node:fs";
import { join } from "node:path";
import { jsonLines } from "@vital/testing/shop";
import { workspace } from "@vital/testing/workspace";
import { expect, test } from "vitest";
import { integer, path, record, text } from "../src/data-sets/rows/fields.ts";
import { readRows } from "../src/data-sets/rows/read-rows.ts";

const schema = record({ path, code: text, index: integer });
const ROWS = [
  { path: "a.py", code: "café\u2028€\n", index: 1 },
  { path: "b/c.py", code: "", index: 2 },
];

function read(content) {
  const { root } = workspace({ rows: Buffer.from(content) });
  return readRows([join(root, "rows")], schema);
}

test.each([
  ["JSON Lines", jsonLines(ROWS)],
  ["CRLF, blank lines and a byte-order mark", `\ufeff${jsonLines(ROWS).replaceAll("\n", "\r\n\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${jsonLines(ROWS)}`, "utf16le")],
  ["UTF-16, big end first", Buffer.from(`\ufeff${jsonLines(ROWS)}`, "utf16le").swap16()],
  ["a list on one line", JSON.stringify(ROWS)],
  ["a list on many", JSON.stringify(ROWS, null, 2)],
  ["Windows's paths and line ends", jsonLines(ROWS).replace("b/c", "b\\\\c").replace("\\n", "\\r\\n")],
])("rows are read from %s", async (_, content) => {
  expect(await read(content)).toEqual({ rows: ROWS, unread: [] });
});

test("one object on many lines is one row", async () => {
  expect((await read(JSON.stringify(ROWS[0], null, 2))).rows).toEqual([ROWS[0]]);
});

test("a malformed row is named with its place and its cause, and the others are read", async () => {
  const [first, last] = ROWS;
  const bad = [
    '{"path": "a.p',
    { ...first, code: null },
    { ...first, index: 1.5 },
    { ...first, path: "a/../../b" },
    "7",
  ];
  const { rows, unread } = await read(jsonLines([first, ...bad, last]));
  expect(rows).toEqual(ROWS);
  expect(unread.map(({ task, reason }) => `${task.split(" of ")[0]}: ${reason}`)).toEqual([
    expect.stringMatching(/^line 2: This is not JSON/),
    expect.stringMatching(/^line 3: .*"code" must be given, as text/),
    expect.stringMatching(/^line 4: .*"index" must be a whole number/),
    expect.stringMatching(/^line 5: .*"path" must be a path that stays inside its repo/),
    expect.stringMatching(/^line 6: .*must be an object with these fields: path, code, index/),
  ]);
});

test("a file that gives no row is one error, with its remedy", async () => {
  const parquet = readFileSync(new URL("repobench.parquet", import.meta.url));
  await expect(read("")).rejects.toThrow(/^No row can be read. There are none in /);
  await expect(read("path,code\na.py,x\n")).rejects.toThrow(/line 1 of .* not JSON.* Check that the file is of this/);
  await expect(read(parquet)).rejects.toThrow(/The first, row 1 of .*"path" must be given/);
  await expect(read(parquet.subarray(0, 500))).rejects.toThrow(/is damaged Parquet .* Download it again/);
  await expect(readRows(["no-such.jsonl"], schema)).rejects.toThrow("Cannot read no-such.jsonl (ENOENT)");
});
