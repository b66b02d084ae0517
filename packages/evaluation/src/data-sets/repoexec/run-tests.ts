// Runs a RepoExec task's tests on a function, with the folders that they expect.
import { join } from "node:path";
import { distinct, type SourceFile } from "@vital/model";
import type { Sandbox, Verdict } from "../../sandbox.ts";
import { isFolder } from "../checkouts.ts";
import { functionIn } from "./python-functions.ts";
import type { ExecRow } from "./rows.ts";

/** Holds the pickled results that many tests compare with. */
const EXPECTED = "data_with_test_case";

export type Tester = (code: string) => Promise<Verdict>;

/** `root` is the folder that holds the projects, and `original` the function as `file` has it. */
export async function testerFor(
  row: ExecRow,
  file: SourceFile,
  original: string,
  root: string,
  sandbox: Sandbox,
): Promise<Tester> {
  const home = `/input/${row.project}`;
  const expected = join(root, EXPECTED);
  const inTests = row.isWhole ? (await functionIn(row.tests, row.name))?.text : undefined;
  const script = row.isWhole ? row.tests : withModule(row);
  const setting = {
    calls: row.isWhole ? [] : distinct(row.tests.match(/(?<=^def )test_\w+/gm) ?? []),
    // Some expected results hold the home folder of the container that made them.
    variables: { HOME: "/root" },
    paths: [home],
    mounts: { [home]: join(root, row.project), ...(isFolder(expected) && { "/output": expected }) },
  };
  return (code) =>
    sandbox.run({
      ...setting,
      script: inTests ? script.replace(inTests, () => code) : script,
      overlays: { [`${home}/${file.path}`]: file.text.replace(original, () => code) },
    });
}

/** Such tests start with a piece of their module that cannot run alone. The module's own names take its place. */
function withModule({ module, tests }: ExecRow): string {
  const names = `vars(__import__("importlib").import_module(${JSON.stringify(module)})).items()`;
  const start = Math.max(0, tests.indexOf("import sys\nsys.path.insert("));
  return `globals().update({name: value for name, value in ${names} if name[-2:] != "__"})\n${tests.slice(start)}`;
}
