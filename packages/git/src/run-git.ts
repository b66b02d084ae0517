import { execFile, spawn, spawnSync } from "node:child_process";
import { addAbortListener } from "node:events";
import { codeOf, VitalError } from "@vital/model";
import { addExitHook } from "./exit-hooks.ts";
import { killGit } from "./kill-git.ts";

/** A repo's own configuration can name programs for these, and none of them may run. */
const SAFE_SETTINGS = ["core.fsmonitor=false", "core.hooksPath=/dev/null", "protocol.allow=never"];

/** Set inside git's hooks, these would point every command at the hook's repository. */
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY)$/;

const TIME_LIMIT_MS = 3_600_000;
const SYNC_TIME_LIMIT_MS = 10_000;
const STOPPED = "git was stopped";
/** Node's errors when git cannot start, and git's when it cannot go on. */
const OUT_OF_RESOURCES =
  /\bE(AGAIN|[MN]FILE|NOMEM)\b|Out of memory|Cannot allocate memory|Too many open files|Resource temporarily unavailable/;

export interface GitOptions {
  settings?: string[];
  env?: Record<string, string>;
  input?: string;
  /** Stops it, and the helpers that it started. */
  signal?: AbortSignal;
}

export type GitResult<Output> = { output: Output; failure?: undefined } | { output?: undefined; failure: string };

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
  const settings = [...SAFE_SETTINGS, ...(options.settings ?? [])].flatMap((setting) => ["-c", setting]);
  // Not `cwd`: Windows looks there first for the program, and a repo could hold a git.exe.
  return { args: ["-C", folder, ...settings, ...words], env };
}

/** Gives what git printed even if it failed. */
function execGit(folder: string, words: string[], options: GitOptions): Promise<{ output: Buffer; failure?: string }> {
  const { args, env } = commandFor(folder, words, options);
  const how = { env, maxBuffer: 2 ** 30, timeout: TIME_LIMIT_MS, encoding: "buffer" } as const;
  return new Promise((resolve) => {
    // First, or a signal that came while git was starting would leave it behind.
    const removeHook = addExitHook(() => killGit(git));
    const git = execFile("git", args, how, (error, output, failure) => {
      removeHook();
      if (codeOf(error) === "ENOENT") resolve({ output, failure: "git is not installed" });
      else
        resolve(error ? { output, failure: error.signal ? STOPPED : failure.toString() || error.message } : { output });
    });
    if (options.signal) addAbortListener(options.signal, () => killGit(git));
    // If git ends before it has read this, its own error message says why.
    git.stdin?.on("error", () => {}).end(options.input);
  });
}

export async function runGitForBytes(
  folder: string,
  words: string[],
  options: GitOptions = {},
): Promise<GitResult<Buffer>> {
  const { output, failure } = await execGit(folder, words, options);
  return failure === undefined ? { output } : { failure };
}

export async function runGit(folder: string, words: string[], options?: GitOptions): Promise<GitResult<string>> {
  const result = await runGitForBytes(folder, words, options);
  return result.output ? { output: result.output.toString() } : result;
}

export interface RunningGit {
  write(input: string): void;
  /** What it printed next. Undefined once it has ended, whether or not it failed. */
  read(): Promise<Buffer | undefined>;
  stop(): Promise<void>;
}

/** For a command that only reads, and that is talked to or read while it runs. */
export function startGit(folder: string, words: string[], options: GitOptions = {}): RunningGit {
  const { args, env } = commandFor(folder, words, options);
  const removeHook = addExitHook(() => killGit(git));
  // Not `timeout`, whose timer would keep Node running if git could not start.
  const git = spawn("git", args, { env, signal: AbortSignal.timeout(TIME_LIMIT_MS) });
  let failure = "";
  const ended = new Promise<void>((resolve) => {
    git.on("close", () => resolve());
    git.on("error", ({ message }) => {
      failure += message;
      resolve();
    });
  }).then(removeHook);
  // It has no streams if the system is out of open files.
  git.stdin?.on("error", () => {});
  git.stderr?.on("data", (chunk: Buffer) => {
    failure += chunk.toString();
  });
  const chunks: AsyncIterator<Buffer> | undefined = git.stdout?.[Symbol.asyncIterator]();
  return {
    write: (input) => void git.stdin?.write(input),
    async read(): Promise<Buffer | undefined> {
      const next = await chunks?.next();
      if (next && !next.done) return next.value;
      await ended;
      throwIfInterrupted(folder, git.signalCode || git.killed ? STOPPED : failure);
      return undefined;
    },
    stop(): Promise<void> {
      git.kill();
      git.stdin?.destroy();
      git.stdout?.destroy();
      return ended;
    },
  };
}

/** Undefined if git is not installed. */
export function askGitSync(folder: string, words: string[], input: string): string | undefined {
  const { args, env } = commandFor(folder, words, {});
  return spawnSync("git", args, { env, input, timeout: SYNC_TIME_LIMIT_MS }).stdout?.toString();
}

/** Undefined if the command fails, or git is not installed. */
export async function askGit(folder: string, ...words: string[]): Promise<string | undefined> {
  const { output, failure } = await runGit(folder, words);
  throwIfInterrupted(folder, failure);
  return output;
}

/** If the command fails, as at an object that the clone lacks, it gives what was printed until then. */
export async function askGitForPart(folder: string, words: string[], options: GitOptions): Promise<string> {
  const { output, failure } = await execGit(folder, words, options);
  throwIfInterrupted(folder, failure);
  return output.toString();
}

function throwIfInterrupted(folder: string, failure: string | undefined): void {
  // Ctrl-C reaches git too. If that counted as no answer, a checkout would be indexed as a plain folder.
  if (failure === STOPPED) throw new VitalError("failure", `git was stopped in ${folder}. Try again.`);
  const resourceError = failure && OUT_OF_RESOURCES.exec(failure)?.[0];
  if (resourceError) {
    const remedy = 'Check that memory is free and that "ulimit" allows more processes and open files, and try again.';
    throw new VitalError("failure", `git could not run in ${folder} (${resourceError}). ${remedy}`);
  }
}
