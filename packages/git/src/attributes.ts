// Asks git which files .gitattributes gives a `working-tree-encoding`. That runs no filter.
import { inBatches } from "@vital/model";
import { askGitSync, runGit } from "./run-git.ts";

const WORDS = ["check-attr", "-z", "--stdin", "working-tree-encoding"];

const inputFor = (paths: string[]): string => paths.map((path) => `${path}\0`).join("");

const parse = (output = ""): Map<string, string> =>
  new Map(
    inBatches(output.split("\0"), 3).flatMap(([path = "", , value = ""]): [string, string][] =>
      /^(unspecified|unset|set|)$/.test(value) ? [] : [[path, value]],
    ),
  );

/** By path, for those that have one. */
export const readEncodings = async (folder: string, paths: string[]): Promise<Map<string, string>> =>
  parse((await runGit(folder, WORDS, { input: inputFor(paths), env: { GIT_FLUSH: "0" } })).output);

/** The same for one file, for code that cannot wait. */
export const encodingOf = (folder: string, path: string): string | undefined =>
  parse(askGitSync(folder, WORDS, inputFor([path]))).get(path);
