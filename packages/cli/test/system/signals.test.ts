// Each test holds an index at a known moment, and signals Vital alone: unlike Ctrl-C, that does not reach its gits.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { open } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { openVital } from "@vital/engine";
import { terminal, until } from "@vital/testing/command";
import { listen } from "@vital/testing/ports";
import { BEFORE, edit } from "@vital/testing/small-update";
import { rowsOf } from "@vital/testing/workspace";
import { describe, expect, onTestFinished, test } from "vitest";

const CLEAR_LINE = "\r\x1b[K";

/** Passes for a terminal, and presses Ctrl-C when the bar first shows. */
const IMPATIENT_USER = `
  process.stderr.isTTY = true;
  const write = process.stderr.write.bind(process.stderr);
  process.stderr.write = (text) => {
    process.stderr.write = write;
    process.kill(process.pid, "SIGINT");
    return write(text);
  };`;

const clonesOf = ({ root }) => readdirSync(join(root, ".cache/clones"));

describe.skipIf(process.platform === "win32")("an index that is signalled", () => {
  test("while it fetches leaves no clone, no store, and no git or helper of git's", async () => {
    const space = terminal({});
    const silent = createServer();
    onTestFinished(() => void silent.close());
    const run = space.start(["index", `http://127.0.0.1:${await listen(silent)}/r.git`], { no_proxy: "*" });
    const [socket] = await once(silent, "connection");
    onTestFinished(() => void socket.destroy());
    const hungUp = new Promise((resolve) => socket.resume().on("error", resolve).on("close", resolve));
    run.kill("SIGTERM");
    expect(await run.ended).toEqual({ status: null, signal: "SIGTERM", stdout: "", stderr: "" });
    await hungUp;
    expect(clonesOf(space)).toEqual([]);
    expect(readdirSync(space.root)).toEqual([".cache"]);
  });

  test.each([
    ["SIGINT", "a first index"],
    ["SIGTERM", "an update"],
  ])("by %s between two repos of %s changes nothing, and ends its git", async (signal, kind) => {
    const space = terminal({ ...BEFORE, "second/a.py": "def second(): pass\n" });
    const graph = () => rowsOf(space.vital).catch(({ message }) => message);
    space.commit("second");
    if (kind === "an update") await space.index();
    const old = await graph();
    edit(space);
    // git waits for the rest of its configuration for as long as this pipe is open.
    const pipe = join(space.root, "second/.git/waiting");
    space.git("second", "config", "include.path", pipe);
    execFileSync("mkfifo", [pipe]);
    const run = space.start(["index", "r", "second"]);
    const writer = await open(pipe, "w");
    onTestFinished(() => writer.close());
    expect(existsSync(join(space.root, ".vital/vital.db-wal"))).toBe(true);
    run.kill(signal);
    expect(await run.ended).toEqual({ status: null, signal, stdout: "", stderr: "" });
    await until(() =>
      writer.write("\n").then(
        () => false,
        ({ code }) => code === "EPIPE",
      ),
    );
    expect(await graph()).toEqual(old);

    rmSync(pipe);
    const rebuilt = openVital({ cwd: space.root, store: "rebuilt" });
    onTestFinished(() => rebuilt.close());
    for (const vital of [space.vital, rebuilt]) await vital.index({ sources: space.repos });
    expect(await rowsOf(space.vital)).toEqual(await rowsOf(rebuilt));
  });

  test.each(["a folder", "a URL"])("while it parses %s clears its bar, and leaves the old graph", async (kind) => {
    const space = terminal(BEFORE);
    space.commit("r");
    const source = kind === "a URL" ? pathToFileURL(join(space.root, "r")).href : "r";
    await space.index([source]);
    const old = await rowsOf(space.vital);
    edit(space);
    space.commit("r");
    space.write("user.cjs", IMPATIENT_USER);
    const { signal, stdout, stderr } = await space.run(["index"], { NODE_OPTIONS: "-r ./user.cjs", TERM: "xterm" });
    expect([signal, stdout]).toEqual(["SIGINT", ""]);
    expect(stderr).toMatch(/^[^\n]* parsing r[^\n]*$/);
    expect(stderr.slice(-CLEAR_LINE.length)).toBe(CLEAR_LINE);
    expect(await rowsOf(space.vital)).toEqual(old);
    if (kind === "a URL") expect(clonesOf(space)).toEqual([]);
  });
});
