// Runs the command's code in the test's own process, which is many times quicker than starting one.
import { join } from "node:path";
import { Readable } from "node:stream";
import { workspace } from "@vital/testing/workspace";
import { expect, vi } from "vitest";
import { buildProgram, run } from "../src/program.ts";

/** Only one may run at a time: it borrows the process's folder, environment and standard streams. */
async function runInProcess(words, { cwd, env, input }) {
  const output = { stdout: "", stderr: "" };
  const capture = (stream) =>
    vi.spyOn(process[stream], "write").mockImplementation((text, done) => {
      output[stream] += text;
      done?.();
      return true;
    });
  const stdin = vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([Buffer.from(input)]));
  const listening = vi.spyOn(process, "on");
  const spies = [stdin, listening, capture("stdout"), capture("stderr")];
  const earlier = { cwd: process.cwd(), env: Object.keys(env).map((name) => [name, process.env[name]]) };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  process.chdir(cwd);
  try {
    await run(buildProgram("0.0.0"), words);
    return { status: process.exitCode ?? 0, ...output };
  } finally {
    process.exitCode = undefined;
    process.chdir(earlier.cwd);
    for (const [name, value] of earlier.env) vi.stubEnv(name, value);
    // A long-running command listens for signals until its process ends.
    for (const [event, listener] of listening.mock.calls) process.off(event, listener);
    for (const spy of spies) spy.mockRestore();
  }
}

/** Adds the command to a workspace. It uses the nearest store, unless `env` names another. */
export function withCommand(space) {
  const run = (words, { cwd = ".", env = {}, input = "" } = {}) =>
    runInProcess(words, { cwd: join(space.root, cwd), env: { VITAL_STORE: "", ...env }, input });
  const succeed = async (words, options) => {
    const result = await run(words, options);
    expect(result).toMatchObject({ status: 0 });
    return result.stdout;
  };
  return { ...space, run, succeed };
}

export const shell = (files) => withCommand(workspace(files));
