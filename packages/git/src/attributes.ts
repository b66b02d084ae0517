// Asks git what .gitattributes says of files. That runs no filter.
import { getOrCreate } from "@vital/model";
import { askGitSync, runGit } from "./run-git.ts";

/** By name. One that is set has `true`, one that is unset `false`, and one that is unspecified is absent. */
export type Attributes = Partial<Record<string, string | boolean>>;

// One that lists only what is specified is a fraction of the size of one that names the attributes.
const WORDS = ["check-attr", "-z", "--stdin", "--all"];

const inputFor = (paths: string[]): string => paths.map((path) => `${path}\0`).join("");

function parse(output = ""): Map<string, Attributes> {
  const [byPath, fields] = [new Map<string, Attributes>(), output.split("\0")];
  for (let at = 0; at + 2 < fields.length; at += 3) {
    const [path = "", name = "", value = ""] = fields.slice(at, at + 3);
    getOrCreate(byPath, path, (): Attributes => ({}))[name] = value === "set" || (value !== "unset" && value);
  }
  return byPath;
}

/** By path, for those that have any. */
export const readAttributes = async (folder: string, paths: string[]): Promise<Map<string, Attributes>> =>
  parse((await runGit(folder, WORDS, { input: inputFor(paths), env: { GIT_FLUSH: "0" } })).output);

export function encodingIn(attributes: Attributes | undefined): string | undefined {
  const value = attributes?.["working-tree-encoding"];
  return (typeof value === "string" && value) || undefined;
}

/** For one file, and for code that cannot wait. */
export const encodingOf = (folder: string, path: string): string | undefined =>
  encodingIn(parse(askGitSync(folder, WORDS, inputFor([path]))).get(path));
