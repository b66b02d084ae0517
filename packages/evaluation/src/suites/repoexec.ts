// RepoExec (Le Hai et al.): write a function that passes its tests, and uses its repo's dependencies.
import { baseName, bestBy, distinct, fileId, type GraphObject, hashText, NO_LIMIT, type Snapshot } from "@vital/model";
import { splitLines, textOf } from "@vital/text";
import { known, mean } from "../evidence.ts";
import { passAtK } from "../generation/metrics.ts";
import { codeIn, fenced, promptWith } from "../generation/prompt.ts";
import { toGold } from "../gold.ts";
import { blank, bodyOf, masksFor } from "../masks/masks.ts";
import { withSyntax } from "../masks/syntax.ts";
import { readRows } from "../rows/read-rows.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { type Assignment, type Figures, type Suite, type Task, Unusable } from "../task.ts";
import { type Checkouts, findDeclaration } from "./checkouts.ts";
import { dedented, functionIn, namesOffered, type PythonFunction } from "./python-functions.ts";
import { type ExecRow, execRow } from "./repoexec-rows.ts";
import { type Tester, testerFor } from "./repoexec-tests.ts";

const GOLD = "The gold is the definitions that RepoExec lists for each function, and that its real body names.";
const PASS_AT = [1, 5, 10];

/** With no sandbox, nothing is run. */
export async function repoExecSuite(files: string[], checkouts: Checkouts, sandbox?: Sandbox): Promise<Suite> {
  const { rows, unread } = await readRows(files, execRow);
  const entries = rows.map((row) => ({
    id: `${row.id}_${row.name}`,
    fingerprint: hashText(JSON.stringify([row, checkouts.folder, sandbox?.settings])),
    setUp: () => setUp(row, checkouts, sandbox),
  }));
  return { gold: GOLD, entries, unread };
}

async function setUp(row: ExecRow, checkouts: Checkouts, sandbox?: Sandbox): Promise<Task> {
  const repo = baseName(row.project.replace(/\/src$/, "")).replaceAll("=", "-");
  const workbench = await checkouts.open(row.project, repo);
  const stem = row.module.replaceAll(".", "/");
  const sought = { repo, paths: [`${stem}.py`, `${stem}/__init__.py`], name: row.name, reference: row.solution };
  const { object, file } = await findDeclaration(sought, workbench);
  const reference = await functionIn(textOf(object, splitLines(file.text)), object.name);
  const masked = await withSyntax(file, (parsed) => {
    // Its overloads have bodies too.
    const body = bodyOf(parsed, { ...object, start: object.signature[0] });
    return body && { line: body.firstLine, text: blank(file.text, masksFor(parsed, [body])) };
  });
  if (!reference || !masked) throw new Unusable(`The body of ${row.name} in ${file.path} cannot be blanked.`);

  const test = sandbox && (await testerFor(row, file, reference.text, checkouts.folder, sandbox));
  const checks = test && (await checkTests(test, reference.text, `${reference.header}\n    pass`));
  const { imported, declared } = await namesOffered(row.prompt);
  const used = (names: string[]): string[] =>
    reference.names.filter((name) => name !== row.name && names.includes(name));
  const gold = await workbench.read((snapshot) => declarationsOf(used(declared), object, snapshot));
  await workbench.edit([{ ...file, text: masked.text }]);
  return {
    workbench,
    query: reference.header,
    at: `${fileId(file)}:${masked.line}`,
    seen: [object.id],
    gold: gold.map(toGold),
    checks,
    assignment: assignmentOf(object, reference.header, used([...imported, ...declared]), test),
  };
}

/** Tests that the real function fails here can judge no other. */
async function checkTests(test: Tester, reference: string, empty: string): Promise<Task["checks"]> {
  const [right, wrong] = await Promise.all([test(reference), test(empty)]);
  if (!right.passed) throw new Unusable(`Its reference fails here (${right.reason}). Check the packages of --python.`);
  return { "reference passes its tests": true, "empty function fails them": !wrong.passed };
}

/** The row gives only names. Of several top-level namesakes, the graph says which is meant. */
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
      return known({ ...passRates(verdicts), dir: mean(rates) });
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
