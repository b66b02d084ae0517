// RepoBench (Liu et al.): which of a file's cross-file snippets does its next line need?
import { parseJson } from "@vital/engine/evaluating";
import { fileId, groupBy, hashText } from "@vital/model";
import { linesIn, splitLines, tokensOf } from "@vital/text";
import * as z from "zod";
import type { ScratchIndex } from "../scratch-index.ts";
import { type GoldObject, type Suite, type Task, UnusableTask } from "../task.ts";
import { integer, path, record, text } from "./rows/fields.ts";
import { readRows } from "./rows/read-rows.ts";

const GOLD = "The gold set is RepoBench's own snippet for each next line, so found is Recall@K, with K the budget.";
const REPO = "repo";
/** As in RepoBench's own retrieval task. */
const QUERY_LINES = 3;

const snippets = z.preprocess(
  // Some exports of v0 keep the list as text.
  (value) => (typeof value === "string" ? parseJson(value) : value),
  z.array(record({ identifier: text, path, snippet: text }), { error: "must be a list of snippets" }),
);

const schema = record({
  file_path: path,
  context: snippets,
  gold_snippet_index: integer,
  import_statement: text.default(""),
  cropped_code: text.optional(),
  code: text.optional(),
})
  .refine((row) => (row.cropped_code ?? row.code) !== undefined, { error: 'needs "cropped_code", or "code" as in v0' })
  .refine((row) => row.gold_snippet_index < row.context.length, {
    error: "is past the last snippet",
    path: ["gold_snippet_index"],
  });

type BenchRow = z.output<typeof schema>;

export async function repoBenchSuite(files: string[], scratch: ScratchIndex): Promise<Suite> {
  const { rows, unread } = await readRows(files, schema);
  const entries = rows.map((row) => {
    const fingerprint = hashText(JSON.stringify(row));
    // A row has no id, and several may be about one file.
    return { id: `${row.file_path}@${fingerprint.slice(0, 8)}`, fingerprint, setUp: () => setUp(row, scratch) };
  });
  return { gold: GOLD, entries, unread };
}

/** A row has no repo, so its snippets are written out as one: each at its path, beside the file that is being written. */
async function setUp(row: BenchRow, scratch: ScratchIndex): Promise<Task> {
  const wanted = row.context[row.gold_snippet_index];
  if (!wanted?.snippet.trim()) throw new UnusableTask("Its next line needs no snippet. Give a cross_file split.");
  const code = row.cropped_code ?? row.code ?? "";
  const own = { path: row.file_path, text: `${row.import_statement}\n${code}\n` };
  const others = [...groupBy(row.context, (snippet) => snippet.path)].map(([path, parts]) => ({
    path,
    text: [...packageOf(path, row), ...new Set(parts.map(({ snippet }) => `${snippet.trimEnd()}\n`))].join("\n"),
  }));
  const home = others.find((file) => file.path === wanted.path);
  if (!home || wanted.path === own.path)
    throw new UnusableTask("Its gold snippet is in the file that is being written.");
  const among = others.filter((file) => file.path !== own.path).map((file) => ({ ...file, repo: REPO }));
  await scratch.replace(REPO, [...among, own]);

  const here = { repo: REPO, path: own.path };
  const held = await scratch.read((snapshot) => snapshot.outlines([here]));
  const lines = splitLines(code).filter((line) => line.trim());
  return {
    scratch,
    query: lines.slice(-QUERY_LINES).join("\n"),
    at: held.length > 0 ? `${fileId(here)}:${splitLines(own.text.trimEnd()).length}` : undefined,
    seen: held.map(({ id }) => id),
    among,
    gold: [goldIn(home.text, wanted)],
  };
}

/** A snippet has lost its `package` line, without which no import leads to it. The import that names it says what it was. */
function packageOf(path: string, { import_statement: imports }: BenchRow): string[] {
  const names = imports.match(/(?<=^import )[\w.]+(?=;)/gm) ?? [];
  const name = names.find((dotted) => `/${path}`.endsWith(`/${dotted.replaceAll(".", "/")}.java`));
  return name?.includes(".") ? [`package ${name.slice(0, name.lastIndexOf("."))};\n`] : [];
}

function goldIn(file: string, { identifier, path, snippet }: BenchRow["context"][number]): GoldObject {
  const lines = splitLines(snippet.trimEnd());
  const start = `\n${file}`.slice(0, `\n${file}`.indexOf(`\n${snippet.trimEnd()}\n`) + 1).split("\n").length - 1;
  const end = start + lines.length - 1;
  const isCode = (line: string): boolean => !/^\s*([@#*]|\/[/*]|$)/.test(line);
  const named = lines.findIndex((line) => isCode(line) && tokensOf(line).includes(identifier));
  const line = start + Math.max(0, named >= 0 ? named : lines.findIndex(isCode));
  return { repo: REPO, path, line, start, end, changed: linesIn([start, end]) };
}
