// Runs untrusted code under bubblewrap.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { codeOf, VitalError } from "@vital/model";

const MIB = 2 ** 20;
const SCRATCH_BYTES = 64 * MIB;
const MOST_PROCESSES = 256;
const LONGEST_REASON = 300;
const NOBODY = "65534";
/** All that it sees of the machine, besides the runtime and what a program mounts. */
const SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime"];
/** Libraries look these up, and a test must not read the machine's own. */
const OWN_FILES = {
  "/etc/hosts": "127.0.0.1 localhost\n",
  "/etc/passwd": `root:x:0:0:root:/root:/bin/sh\nnobody:x:${NOBODY}:${NOBODY}:nobody:/tmp:/bin/sh\n`,
  "/etc/group": `root:x:0:\nnogroup:x:${NOBODY}:\n`,
};
const ENVIRONMENT = { PATH: "/usr/bin:/bin", HOME: "/tmp", USER: "nobody", LANG: "C.UTF-8" };

/** An interpreter, and what it must see of the machine to start. */
export interface Runtime {
  /** Reads a program, its limits and a token as JSON. If the program passes, it writes the token to descriptor 3. */
  command: string[];
  variables: Record<string, string>;
  folders: string[];
  /** The symbolic links from the executable to the real file. Some may lie outside the folders, as in `~/.local/bin`. */
  links: { path: string; target: string }[];
}

export interface Limits {
  seconds: number;
  /** For each process. */
  memoryMib: number;
}

export interface Program {
  script: string;
  /** The script's functions to call, once it has run. */
  calls: string[];
  variables: Record<string, string>;
  /** Where it imports from. */
  paths: string[];
  /** Folders of this machine, by where they are seen, read-only. */
  mounts: Record<string, string>;
  /** Texts that stand in for mounted files. */
  overlays: Record<string, string>;
}

export type Verdict = { passed: true } | { passed: false; reason: string };

export class Sandbox {
  readonly limits: Limits;
  readonly #runtime: Runtime;
  readonly #signal: AbortSignal | undefined;

  /** Fails unless it can really isolate a program. Nothing is ever run without it. */
  static async open(runtime: Runtime, limits: Limits, signal?: AbortSignal): Promise<Sandbox> {
    const sandbox = new Sandbox(runtime, limits, signal);
    const verdict = await sandbox.run({ script: "", calls: [], variables: {}, paths: [], mounts: {}, overlays: {} });
    if (verdict.passed) return sandbox;
    const remedy = "It needs bubblewrap 0.8 or later, a kernel that allows user namespaces, and room in --memory.";
    throw new VitalError("failure", `The sandbox does not start (${verdict.reason}). ${remedy}`);
  }

  private constructor(runtime: Runtime, limits: Limits, signal?: AbortSignal) {
    this.limits = limits;
    this.#runtime = runtime;
    this.#signal = signal;
  }

  async run(program: Program): Promise<Verdict> {
    const folder = await mkdtemp(join(tmpdir(), "vital-sandbox-"));
    try {
      const mounts = { ...program.mounts };
      for (const [index, [place, text]] of Object.entries({ ...OWN_FILES, ...program.overlays }).entries()) {
        mounts[place] = join(folder, String(index));
        await writeFile(mounts[place], text);
      }
      return await this.#execute({ ...program, mounts });
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  async #execute({ mounts, script, calls, variables, paths }: Program): Promise<Verdict> {
    const { seconds, memoryMib } = this.limits;
    const child = spawn("bwrap", bubblewrapArguments(this.#runtime, mounts, variables), {
      stdio: ["pipe", "ignore", "pipe", "pipe"],
      // Its processes are in a namespace of their own, which ends with it.
      killSignal: "SIGKILL",
      timeout: seconds * 1000,
      signal: this.#signal,
    });
    const [errors, result] = [lastLineOf(child.stderr as Readable), lastLineOf(child.stdio[3] as Readable)];
    const token = randomUUID();
    const limits = { RLIMIT_AS: memoryMib * MIB, RLIMIT_NPROC: MOST_PROCESSES, RLIMIT_CORE: 0 };
    child.stdin?.on("error", () => {}).end(JSON.stringify({ script, calls, paths, limits, token }));
    const [status, signal] = await once(child, "close").catch((cause) => {
      child.kill("SIGKILL");
      if (codeOf(cause) !== "ENOENT") throw cause;
      const message =
        'Generated code runs only under bubblewrap, which is missing. Install it: "apt install bubblewrap".';
      throw new VitalError("failure", message, { cause });
    });
    if (result() === token) return { passed: true };
    const reason = child.killed ? `over ${seconds} s` : result() || errors() || `ended early (${signal ?? status})`;
    return { passed: false, reason };
  }
}

function bubblewrapArguments(runtime: Runtime, mounts: Program["mounts"], variables: Program["variables"]): string[] {
  const scratch = (place: string): string[] => ["--size", String(SCRATCH_BYTES), "--tmpfs", place];
  const environment = { ...ENVIRONMENT, ...runtime.variables, ...variables };
  return [
    ["--unshare-all", "--unshare-user", "--disable-userns", "--uid", NOBODY, "--gid", NOBODY, "--cap-drop", "ALL"],
    ["--die-with-parent", "--new-session", "--clearenv"],
    ...Object.entries(environment).map((variable) => ["--setenv", ...variable]),
    ["--dev", "/dev", ...scratch("/dev/shm"), ...scratch("/tmp")],
    // Before the folders, which cover the links that they hold.
    ...runtime.links.map(({ path, target }) => ["--symlink", target, path]),
    ...[...SYSTEM, ...runtime.folders].map((path) => ["--ro-bind-try", path, path]),
    ...Object.entries(mounts).map(([place, path]) => ["--ro-bind", path, place]),
    ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp", "--", ...runtime.command],
  ].flat();
}

/** Keeps only the end of the stream, so that endless output costs no memory. */
function lastLineOf(stream: Readable): () => string {
  let text = "";
  stream.setEncoding("utf8").on("data", (more) => {
    text = (text + more).slice(-10 * LONGEST_REASON);
  });
  return () => (text.trim().split("\n").at(-1) ?? "").slice(0, LONGEST_REASON);
}
