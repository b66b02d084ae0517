import { type ChildProcess, fork } from "node:child_process";
import type { Progress } from "@vital/engine";
import { Problem } from "../problem.ts";
import type { Answer, Job, Report, Setup } from "./messages.ts";
import { HAS_PROCESS_GROUPS, killProcessGroup } from "./process-group.ts";

/** The build bundles `main.ts` under this name, beside every other bundle. */
const HELPER_FILE = new URL("./helper.js", import.meta.url);
/** Left alone, V8 lets a heap grow to several times what is live. */
const HEAP_FLAGS = ["--heap-growing-percent=50"];
const SHUTDOWN_MS = 1000;

interface Pending {
  resolve(answer: Answer): void;
  reject(problem: Problem): void;
  onProgress?(progress: Progress): void;
}

/** The server's end of one helper process. */
export class HelperProcess {
  /** In bytes, as of its last job. */
  memory = 0;
  isAlive = true;
  readonly ended: Promise<void>;
  readonly #child: ChildProcess;
  #pending: Pending | undefined;

  constructor(setup: Setup) {
    // Its standard output goes to the log, since the server's may be a protocol.
    const stdio = ["ignore", 2, 2, "ipc"] as const;
    this.#child = fork(HELPER_FILE, { execArgv: HEAP_FLAGS, detached: HAS_PROCESS_GROUPS, stdio: [...stdio] });
    this.#child.on("message", (report: Report) => this.#receive(report));
    this.ended = new Promise<unknown>((resolve) => {
      this.#child.on("error", resolve).on("exit", (status, signal) => resolve(signal ?? `status ${status}`));
    }).then((cause) => {
      this.isAlive = false;
      this.#pending?.reject(new Problem("failure", `A helper process ended (${cause}). Try again.`));
    });
    this.#send(setup);
  }

  run(job: Job, onProgress?: (progress: Progress) => void): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.#pending = { resolve, reject, onProgress };
      this.#send(job);
    });
  }

  /** An idle helper gets time to close its store. A busy one is killed at once. */
  async end(): Promise<void> {
    if (!this.isAlive) return this.ended;
    this.isAlive = false;
    const { pid, connected } = this.#child;
    const deadline = setTimeout(() => pid && killProcessGroup(pid), this.#pending ? 0 : SHUTDOWN_MS);
    if (connected) this.#child.disconnect();
    await this.ended;
    clearTimeout(deadline);
  }

  /** If it cannot be sent, the process has ended, and that is reported. */
  #send(message: Setup | Job): void {
    this.#child.send(message, () => {});
  }

  #receive(report: Report): void {
    const pending = this.#pending;
    if ("progress" in report) return pending?.onProgress?.(report.progress);
    this.#pending = undefined;
    this.memory = report.memory;
    if ("answer" in report) return pending?.resolve(report.answer);
    const { kind, message, candidates } = report.problem;
    pending?.reject(Object.assign(new Problem(kind, message, candidates), { stack: report.stack }));
  }
}
