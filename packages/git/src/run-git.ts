import { execFile, spawnSync } from "node:child_process";
import { codeOf, VitalError } from "@vital/model";
import { endGit } from "./end-git.ts";
import { addExitHook } from "./exit-hooks.ts";

/** A repo's own configuration can name programs for these, and none of them may run. */
const INERT = ["core.fsmonitor=false", "core.hooksPath=/dev/null", "protocol.allow=never"];

/** Set inside git's hooks, these would point every command at the hook's repository. */
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY)$/;

const TIME_LIMIT_MS = 3_600_000;
const SYNC_TIME_LIMIT_MS = 10_000;
const STOPPED = "git was stopped";
/** As Node says that git could not start, and as git says that it could not go on. */
const SHORTAGE =
  /\bE(AGAIN|[MN]FILE|NOMEM)\b|Out of memory|Cannot allocate memory|Too many open files|Resource temporarily unavailable/;

export interface GitOptions {
  settings?: string[];
  env?: Record<string, string>;
  input?: string;
}

export type GitResult<Output> = { output: Output; complaint?: undefined } | { output?: undefined; complaint: string };

/** git has no network, unless `options` allow it. */
function commandFor(folder: string, words: string[], options: GitOptions): { args: string[]; env: NodeJS.ProcessEnv } {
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
  // Not `cwd`: Windows looks there first for the program, and a repo could hold a git.exe.
  return { args: ["-C", folder, ...settings, ...words], env };
}

export function runGitForBytes(folder: string, words: string[], options: GitOptions = {}): Promise<GitResult<Buffer>> {
  const { args, env } = commandFor(folder, words, options);
  const how = { env, maxBuffer: 2 ** 30, timeout: TIME_LIMIT_MS, encoding: "buffer" } as const;
  return new Promise((resolve) => {
    // First, or a signal that came while git was starting would leave it behind.
    const removeHook = addExitHook(() => endGit(git));
    const git = execFile("git", args, how, (error, output, complaint) => {
      removeHook();
      if (codeOf(error) === "ENOENT") resolve({ complaint: "git is not installed" });
      else resolve(error ? { complaint: error.signal ? STOPPED : complaint.toString() || error.message } : { output });
    });
    // If git ends before it has read this, its own complaint says why.
    git.stdin?.on("error", () => {}).end(options.input);
  });
}

export async function runGit(folder: string, words: string[], options?: GitOptions): Promise<GitResult<string>> {
  const result = await runGitForBytes(folder, words, options);
  return result.output ? { output: result.output.toString() } : result;
}

/** Undefined if git is not installed. */
export function askGitSync(folder: string, words: string[], input: string): string | undefined {
  const { args, env } = commandFor(folder, words, {});
  return spawnSync("git", args, { env, input, timeout: SYNC_TIME_LIMIT_MS }).stdout?.toString();
}

/** Undefined if the command fails, or git is not installed. */
export async function askGit(folder: string, ...words: string[]): Promise<string | undefined> {
  const { output, complaint } = await runGit(folder, words);
  // Ctrl-C reaches git too. Taken for an answer, its silence would have a checkout indexed as a plain folder.
  if (complaint === STOPPED) throw new VitalError("failure", `git was stopped in ${folder}. Try again.`);
  const shortage = complaint && SHORTAGE.exec(complaint)?.[0];
  if (shortage) {
    const remedy = 'Check that memory is free and that "ulimit" allows more processes and open files, and try again.';
    throw new VitalError("failure", `git could not run in ${folder} (${shortage}). ${remedy}`);
  }
  return output;
}
