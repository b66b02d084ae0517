import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const START_WAIT_MS = 180_000;
const STOP_WAIT_MS = 60_000;
const POLL_MS = 100;

function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Tells a process from a later one that was given the same id. Empty if it has ended. */
function startTimeOf(pid) {
  try {
    const line = execFileSync("ps", ["-o", "stat=,lstart=", "-p", String(pid)], { encoding: "utf8" }).trim();
    return line.startsWith("Z") ? "" : line.replace(/^\S+\s+/, "");
  } catch (error) {
    if (error.code === "ENOENT") throw new Error("There is no ps program. Install procps.");
    return "";
  }
}

/** A server that outlives this process, with its log and its process id in its own folder. */
export class Daemon {
  constructor({ name, folder, port, remedy }) {
    Object.assign(this, { name, folder, port, remedy });
    this.log = join(folder, "output.log");
    this.record = join(folder, "process.json");
  }

  get pid() {
    if (!existsSync(this.record)) return undefined;
    const { pid, startTime } = JSON.parse(readFileSync(this.record, "utf8"));
    return startTime && startTimeOf(pid) === startTime ? pid : undefined;
  }

  async start(program, words) {
    if (!this.pid) await this.#spawn(program, words);
    for (const deadline = Date.now() + START_WAIT_MS; !(await isListening(this.port)); await sleep(POLL_MS)) {
      if (!this.pid || Date.now() > deadline) throw new Error(`${this.name} did not start. See ${this.log}.`);
    }
  }

  async stop(signal = "SIGTERM") {
    const { pid } = this;
    if (pid) process.kill(pid, signal);
    for (const deadline = Date.now() + STOP_WAIT_MS; this.pid; await sleep(POLL_MS)) {
      if (Date.now() > deadline) throw new Error(`${this.name} (process ${pid}) did not stop. See ${this.log}.`);
    }
    rmSync(this.record, { force: true });
  }

  async #spawn(program, words) {
    if (await isListening(this.port)) {
      throw new Error(`Port ${this.port} is taken. Stop what uses it, or set ${this.name.toUpperCase()}_PORT.`);
    }
    const log = openSync(this.log, "a");
    const child = spawn(program, words, { cwd: this.folder, detached: true, stdio: ["ignore", log, log] });
    closeSync(log);
    await once(child, "spawn").catch(() => {
      throw new Error(`Cannot run ${program}. ${this.remedy}`);
    });
    child.unref();
    writeFileSync(this.record, JSON.stringify({ pid: child.pid, startTime: startTimeOf(child.pid) }));
  }
}
