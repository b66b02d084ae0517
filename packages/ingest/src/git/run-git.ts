import { execFile } from "node:child_process";
import { codeOf } from "@vital/model";

/** A repo's own configuration can name programs for these, and none of them may run. */
const INERT = ["core.fsmonitor=false", "core.hooksPath=/dev/null", "protocol.allow=never"];

/** Set inside git's hooks, these would point every command at the hook's repository. */
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY)$/;

const TIME_LIMIT_MS = 3_600_000;

export interface GitOptions {
  settings?: string[];
  env?: Record<string, string>;
}

export type GitResult = { output: string; complaint?: undefined } | { output?: undefined; complaint: string };

/** Runs git with no network, unless `options` allow it. */
export function runGit(folder: string, words: string[], options: GitOptions = {}): Promise<GitResult> {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "",
    LC_ALL: "C",
    ...options.env,
  };
  const settings = [...INERT, ...(options.settings ?? [])].flatMap((setting) => ["-c", setting]);
  const limits = { maxBuffer: 2 ** 30, timeout: TIME_LIMIT_MS };
  return new Promise((resolve) => {
    // Not `cwd`: Windows looks there first for the program, and a repo could hold a git.exe.
    execFile("git", ["-C", folder, ...settings, ...words], { env, ...limits }, (error, output, complaint) => {
      if (codeOf(error) === "ENOENT") resolve({ complaint: "git is not installed" });
      else resolve(error ? { complaint: complaint || "git was stopped" } : { output });
    });
  });
}

/** Undefined if the command fails, or git is not installed. */
export const askGit = async (folder: string, ...words: string[]): Promise<string | undefined> =>
  (await runGit(folder, words)).output;
