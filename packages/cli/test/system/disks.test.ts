// Full and read-only disks. A limit on the size of files stands for a full one, since any user may set it.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { openVital } from "@vital/engine";
import { COMMAND } from "@vital/testing/command";
import { BEFORE, edit, pendingUpdate } from "@vital/testing/small-update";
import { indexed, rowsOf, workspace } from "@vital/testing/workspace";
import { describe, expect, onTestFinished, test } from "vitest";

const NOBODY = 65534;
const BLOCK_BYTES = 512;
const NO_ROOM = /^vital: Cannot use the store at [^\n]*\. Free some disk space[^\n]*\n$/;
const env = { ...process.env, VITAL_STORE: "copy" };

const rowsIn = (text) => text.trim().split("\n").map(JSON.parse);
const longText = (lines) => `"""${"A line of text.\n".repeat(lines)}"""\n`;

/** No connection of this process's keeps a copy's log in being. */
const copyStore = ({ root }) => cpSync(join(root, ".vital/vital.db"), join(root, "copy/vital.db"));

function withRoomFor(bytes, { root }, words) {
  const script = `ulimit -f ${Math.floor(bytes / BLOCK_BYTES)} && exec "$0" "$1" ${words}`;
  return spawnSync("sh", ["-c", script, process.execPath, COMMAND], { cwd: root, env, encoding: "utf8" });
}

function inCopy({ root }, work) {
  const vital = openVital({ cwd: root, store: "copy" });
  return work(vital).finally(() => vital.close());
}

const indexAgain = (space) => inCopy(space, (vital) => vital.index({ sources: ["r"] }).then(() => rowsOf(vital)));

describe.skipIf(process.platform === "win32")("a full disk", () => {
  test("leaves a first index undone, and the next run makes it, hidden from git", async () => {
    const space = workspace(BEFORE);
    for (const bytes of [0, 40_000]) {
      expect(withRoomFor(bytes, space, "index r")).toMatchObject({ status: 1, stderr: expect.stringMatching(NO_ROOM) });
    }
    await expect(inCopy(space, rowsOf)).rejects.toThrow("There is no index");
    expect(await indexAgain(space)).toEqual(await rowsOf((await indexed(BEFORE)).vital));
    expect(readFileSync(join(space.root, "copy/.gitignore"), "utf8")).toBe("*\n");
  });

  test("leaves the old graph of an update, which can be read with no room at all", async () => {
    const space = await pendingUpdate();
    copyStore(space);
    expect(withRoomFor(40_000, space, "index r")).toMatchObject({ status: 1, stderr: expect.stringMatching(NO_ROOM) });
    expect(rowsIn(withRoomFor(0, space, "export").stdout)).toEqual(space.old.rows);
    expect(await indexAgain(space)).toEqual(space.rebuilt.rows);
  });

  test("that has room for the log, but not to fold it in, holds the new graph", async () => {
    const space = await indexed({ ...BEFORE, "r/long.py": longText(12_000) });
    copyStore(space);
    space.write("r/more.py", longText(2000));
    const file = join(space.root, "copy/vital.db");
    expect(withRoomFor(statSync(file).size, space, "index r")).toMatchObject({ status: 0, stderr: "" });
    expect(statSync(`${file}-wal`).size).toBeGreaterThan(0);
    await space.index();
    expect(await inCopy(space, rowsOf)).toEqual(await rowsOf(space.vital));
  });

  test("fails an export that fits only in part", async () => {
    const space = await indexed(BEFORE);
    copyStore(space);
    const { status, stderr } = withRoomFor(BLOCK_BYTES, space, "export > graph.jsonl");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^vital: Cannot write the output .*elsewhere\.\n$/)]);
  });
});

/** The command, as someone whom modes bind. If only root can read this checkout, that is root without its power. */
function unprivileged({ root }, ...words) {
  const [command, options] = [[COMMAND, ...words], { cwd: root, env, encoding: "utf8" }];
  if (process.getuid() !== 0) return [process.execPath, command, options];
  const nobody = { uid: NOBODY, gid: NOBODY };
  chmodSync(root, 0o755);
  return spawnSync("test", ["-r", COMMAND, "-a", "-x", process.execPath], nobody).status === 0
    ? [process.execPath, command, { ...options, ...nobody }]
    : ["setpriv", ["--bounding-set=-dac_override", "--inh-caps=-all", process.execPath, ...command], options];
}

function setModes({ root }, folder, file) {
  chmodSync(join(root, "copy/vital.db"), file);
  chmodSync(join(root, "copy"), folder);
}

describe.skipIf(process.platform === "win32")("a read-only store", () => {
  test.each([
    ["file", 0o777, 0o444],
    ["folder", 0o555, 0o666],
  ])("answers, refuses a write, and is left as it was, if its %s is so", async (_, folder, file) => {
    const space = await pendingUpdate();
    copyStore(space);
    setModes(space, folder, file);
    onTestFinished(() => setModes(space, 0o755, 0o644));
    expect(rowsIn(spawnSync(...unprivileged(space, "export")).stdout)).toEqual(space.old.rows);
    expect(spawnSync(...unprivileged(space, "index", "r"))).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^vital: Cannot use the store at .*Make the folder and its files writable.*\n$/),
    });
    expect(readdirSync(join(space.root, "copy"))).toEqual(["vital.db"]);
  });

  test("that its owner writes in the middle of an export ends the export, and mixes no two graphs", async () => {
    // More than a pipe holds, so that the export waits for its reader.
    const many = Array.from({ length: 3000 }, (_, n) => `def step${n}(): pass\n`).join("");
    const space = await indexed({ ...BEFORE, "r/many.py": many });
    const old = await rowsOf(space.vital);
    copyStore(space);
    setModes(space, 0o555, 0o444);
    const child = spawn(...unprivileged(space, "export"));
    onTestFinished(() => child.kill());
    await once(child.stdout, "readable");
    setModes(space, 0o755, 0o644);
    edit(space);
    await indexAgain(space);
    const [output, errors, [status]] = await Promise.all([
      child.stdout.toArray(),
      child.stderr.toArray(),
      once(child, "exit"),
    ]);
    expect([status, errors.join("")]).toEqual([1, expect.stringMatching(/^vital: .* was written while .*again\.\n$/)]);
    const rows = rowsIn(output.join(""));
    expect(rows).toEqual(old.slice(0, rows.length));
  });
});
