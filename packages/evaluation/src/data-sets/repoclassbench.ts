// RepoClassBench (Deshpande et al.): write a class from its description.
import { profileOf } from "@vital/languages/profiles";
import { fileId, type GraphObject, hashText } from "@vital/model";
import { splitLines, textOf, tokensOf } from "@vital/text";
import type * as z from "zod";
import { mean } from "../evidence.ts";
import { characterSimilarity, tokenF1 } from "../generation/metrics.ts";
import { codeIn, fenced, promptWith } from "../generation/prompt.ts";
import { contains, toGoldObject, usedBy } from "../gold.ts";
import { blank, masksFor } from "../masks/masks.ts";
import { type ParsedFile, withSyntax } from "../masks/syntax.ts";
import { type Assignment, type Figures, type Suite, type Task, UnusableTask } from "../task.ts";
import { type Checkouts, findDeclaration } from "./checkouts.ts";
import { restoreCase } from "./restore-case.ts";
import { identifier, name, path, record, text } from "./rows/fields.ts";
import { readRows } from "./rows/read-rows.ts";

const GOLD =
  "The gold set is what each reference class uses, by Vital's own graph. It shares that graph's blind spots.";
const EMPTY_CLASS: Record<string, (name: string) => string> = {
  python: (name) => `class ${name}: pass`,
  java: (name) => `class ${name} {}`,
  csharp: (name) => `class ${name} {}`,
};
/** What an answer may have above its class, and the reference does not. */
const PREAMBLE = /^(?:package|import|from\s+\S+\s+import)\s(?:[^\n(]*\([^)]*\))?.*$|^(?:using|namespace) [\w. =]+;$/gm;

const schema = record({
  task_id: identifier,
  class_name: name,
  file: text
    // Litestar's rows have a whole path of their authors' machine.
    .transform((file) => file.replace(/^\/.*?\/repos\//, ""))
    .pipe(path)
    .refine((file) => file.includes("/"), { error: "must start with its repo's folder" }),
  detailed_description: text,
  sketchy_description: text,
  ground_truth_class_body: text,
});

type ClassRow = z.output<typeof schema>;

export type Description = "detailed" | "sketchy";

export async function repoClassBenchSuite(
  files: string[],
  checkouts: Checkouts,
  description: Description,
): Promise<Suite> {
  const { rows, unread } = await readRows(files, schema);
  const entries = rows.map((row) => ({
    // Java's tasks are only numbered.
    id: /^\d+$/.test(row.task_id) ? `${row.task_id}_${row.class_name}` : row.task_id,
    fingerprint: hashText(JSON.stringify([row, description, checkouts.folder])),
    setUp: () => setUp(row, row[`${description}_description`], checkouts),
  }));
  return { gold: GOLD, entries, unread };
}

async function setUp(row: ClassRow, description: string, checkouts: Checkouts): Promise<Task> {
  const [project = "", ...rest] = row.file.split("/");
  // A folder such as `psf__requests-6028` would lengthen every heading.
  const repo = project.replace(/^.*__(.+)-\d+$/, "$1").replaceAll("=", "-");
  const scratch = await checkouts.open(project, repo);
  const wanted = { repo, paths: [rest.join("/")], name: row.class_name, reference: row.ground_truth_class_body };
  const { object, file, outline } = await findDeclaration(wanted, scratch);
  const reference = textOf(object, splitLines(file.text));
  const parts = outline.filter((part) => part.kind !== "module" && contains(object, part));
  const used = await scratch.read((snapshot) => usedBy(parts, reference, snapshot));

  const put = EMPTY_CLASS[profileOf(file.path)?.name ?? ""]?.(object.name);
  const masked = put && (await withSyntax(file, (parsed) => withoutClass(parsed, object, put)));
  if (!masked) throw new UnusableTask("Only Python, Java and C# classes can be masked.");
  await scratch.edit([{ ...file, text: masked }]);
  const query = restoreCase(description, row.ground_truth_class_body, reference);
  return {
    scratch,
    query,
    at: `${fileId(file)}:${object.start}`,
    seen: [object.id],
    gold: used.filter((other) => other.kind !== "module" && !contains(object, other)).map(toGoldObject),
    assignment: assignmentOf(object, query, reference),
  };
}

/** An empty class stays, so that the code which uses it still leads there. */
function withoutClass(file: ParsedFile, { start, end }: GraphObject, put: string): string {
  const { text } = file;
  const upTo = (line: number): number => text.split("\n", line).join("\n").length;
  const cut = { from: start > 1 ? upTo(start - 1) + 1 : 0, to: upTo(end) };
  return blank(text, masksFor(file, [{ ...cut, put }]));
}

function assignmentOf({ name, path }: GraphObject, description: string, reference: string): Assignment {
  const request = [
    `Write the class ${name}, for the file ${path}. This describes it:`,
    fenced(description),
    `Use the repository's code where it helps. Answer with the class alone, in one block of ${profileOf(path)?.name} code.`,
  ].join("\n\n");
  return {
    prompt: (context) => promptWith(context, request),
    async judge(answers): Promise<Figures> {
      const classes = answers.map((answer) =>
        codeIn(answer, (code) => tokensOf(code).includes(name)).replace(PREAMBLE, ""),
      );
      return {
        tokenF1: mean(classes.map((code) => tokenF1(code, reference))),
        characters: mean(classes.map((code) => characterSimilarity(code, reference))),
      };
    },
  };
}
