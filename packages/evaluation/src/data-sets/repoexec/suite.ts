// RepoExec (Le Hai et al.): write a function that passes its tests, and uses its repo's dependencies.
import { baseName, bestBy, distinct, fileId, type GraphObject, hashText, NO_LIMIT, type Snapshot } from "@vital/model";
import { splitLines, textOf } from "@vital/text";
import { finiteOnly, mean } from "../../evidence.ts";
import { passAtK } from "../../generation/metrics.ts";
import { codeIn, fenced, promptWith } from "../../generation/prompt.ts";
import { toGoldObject } from "../../gold.ts";
import { blank, bodyOf, masksFor } from "../../masks/masks.ts";
import { withSyntax } from "../../masks/syntax.ts";
import { type Limits, Sandbox } from "../../sandbox.ts";
import { type Assignment, type Figures, type Suite, type Task, UnusableTask } from "../../task.ts";
import { type Checkouts, findDeclaration } from "../checkouts.ts";
import { readRows } from "../rows/read-rows.ts";
import { dedented, functionIn, namesOffered, type PythonFunction } from "./python-functions.ts";
import { pythonRuntime } from "./python-runtime.ts";
import { type ExecRow, execRow } from "./rows.ts";
import { type Tester, testerFor } from "./run-tests.ts";

const GOLD = "The gold set is the definitions that RepoExec lists for each function, and that its real body names.";
const PASS_AT = [1, 5, 10];

export interface SandboxSettings extends Limits {
  /** An interpreter that has the tests' packages. */
  python: string;
}

/** With no settings for a sandbox, nothing is run. */
export async function repoExecSuite(
  files: string[],
  checkouts: Checkouts,
  settings?: SandboxSettings,
  signal?: AbortSignal,
): Promise<Suite> {
  const sandbox = settings && (await Sandbox.open(await pythonRuntime(settings.python), settings, signal));
  const { rows, unread } = await readRows(files, execRow);
  const entries = rows.map((row) => ({
    id: `${row.id}_${row.name}`,
    fingerprint: hashText(JSON.stringify([row, checkouts.folder, settings])),
    setUp: () => setUp(row, checkouts, sandbox),
  }));
  return { gold: GOLD, entries, unread };
}

async function setUp(row: ExecRow, checkouts: Checkouts, sandbox?: Sandbox): Promise<Task> {
  const repo = baseName(row.project.replace(/\/src$/, "")).replaceAll("=", "-");
  const scratch = await checkouts.open(row.project, repo);
  const stem = row.module.replaceAll(".", "/");
  const wanted = { repo, paths: [`${stem}.py`, `${stem}/__init__.py`], name: row.name, reference: row.solution };
  const { object, file } = await findDeclaration(wanted, scratch);
  const reference = await functionIn(textOf(object, splitLines(file.text)), object.name);
  const masked = await withSyntax(file, (parsed) => {
    // Its overloads have bodies too.
    const body = bodyOf(parsed, { ...object, start: object.signature[0] });
    return body && { line: body.firstLine, text: blank(file.text, masksFor(parsed, [body])) };
  });
  if (!reference || !masked) throw new UnusableTask(`The body of ${row.name} in ${file.path} cannot be blanked.`);

  const test = sandbox && (await testerFor(row, file, reference.text, checkouts.folder, sandbox));
  const checks = test && (await checkTests(test, reference.text, `${reference.header}\n    pass`));
  const { imported, declared } = await namesOffered(row.prompt);
  const used = (names: string[]): string[] =>
    reference.names.filter((name) => name !== row.name && names.includes(name));
  const gold = await scratch.read((snapshot) => declarationsOf(used(declared), object, snapshot));
  await scratch.edit([{ ...file, text: masked.text }]);
  return {
    scratch,
    query: reference.header,
    at: `${fileId(file)}:${masked.line}`,
    seen: [object.id],
    gold: gold.map(toGoldObject),
    checks,
    assignment: assignmentOf(object, reference.header, used([...imported, ...declared]), test),
  };
}

/** Tests that the real function fails here can judge no other. */
async function checkTests(test: Tester, reference: string, empty: string): Promise<Task["checks"]> {
  const [right, wrong] = await Promise.all([test(reference), test(empty)]);
  if (!right.passed)
    throw new UnusableTask(`Its reference fails here (${right.reason}). Check the packages of --python.`);
  return { "reference passes its tests": true, "empty function fails them": !wrong.passed };
}

/** The row gives only names. Of several top-level objects of one name, the graph says which is meant. */
async function declarationsOf(names: string[], user: GraphObject, snapshot: Snapshot): Promise<GraphObject[]> {
  const ids = [...(await snapshot.named(names, { limit: NO_LIMIT })).values()].flat();
  const all = await snapshot.objects(distinct(ids));
  const edges = await snapshot.neighbours([user.id], {
    direction: "out",
    kinds: ["calls", "references"],
    limit: NO_LIMIT,
  });
  const likelihood = ({ id, path }: GraphObject): number =>
    2 * Number(edges.some(({ to }) => to === id)) + Number(path === user.path);
  return names.flatMap((name) =>
    bestBy(
      all.filter((object) => object.name === name),
      likelihood,
    ).slice(0, 1),
  );
}

function assignmentOf({ name, path }: GraphObject, header: string, dependencies: string[], test?: Tester): Assignment {
  const request = [
    `Write the body of this function, in ${path}. Use the repository's code where it helps; it is imported already.`,
    fenced(header, "python"),
    "Answer with the whole function, without its docstring, in one block of python code.",
  ].join("\n\n");
  return {
    prompt: (context) => promptWith(context, request),
    async judge(answers): Promise<Figures> {
      const [rates, verdicts]: [number[], boolean[]] = [[], []];
      for (const answer of answers) {
        const { text, names = [] } = (await answeredFunction(answer, name, header)) ?? {};
        rates.push(mean(dependencies.map((dependency) => Number(names.includes(dependency)))));
        if (test) verdicts.push(text !== undefined && (await test(text)).passed);
      }
      return finiteOnly({ ...passRates(verdicts), dir: mean(rates) });
    },
  };
}

/** As in RepoExec's own runner, the function is taken without whatever else the answer declares. It may be a body alone. */
function answeredFunction(answer: string, name: string, header: string): Promise<PythonFunction | undefined> {
  const declares = (code: string): boolean => code.includes(`def ${name}(`);
  const code = dedented(codeIn(answer, declares));
  return functionIn(declares(code) ? code : `${header}\n${code.replace(/^(?=.)/gm, "    ")}`, name);
}

function passRates(verdicts: boolean[]): Figures {
  const passed = verdicts.filter(Boolean).length;
  const ks = PASS_AT.filter((k) => k <= verdicts.length);
  return Object.fromEntries(ks.map((k) => [`pass@${k}`, passAtK(verdicts.length, passed, k)]));
}
