import { terminal } from "@vital/testing/command";
import { expect, test } from "vitest";
import { installation } from "../packaging/installation.ts";

const FILES = { "app/a.py": "def one(): pass\n" };

test("without their binaries, libsql and the watcher are named with the remedy, and only by what needs them", async () => {
  const space = terminal(FILES);
  const withoutBinaries = ["libsql", "@neon-rs/load", "@parcel/watcher", "detect-libc"];
  const { run } = installation(space, withoutBinaries);
  expect(run("--help")).toMatchObject({ status: 0, stderr: "" });
  expect(run("index", "app")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^vital: The embedded store needs libsql's binary .*--include=optional.*\n$/),
  });
  const expectFaults = () => {
    const { status, stdout, stderr } = run("doctor");
    expect([status, stderr]).toEqual([1, ""]);
    expect(stdout).toMatch(/^failed +store .* libsql's binary .*--include=optional/m);
    expect(stdout).toMatch(/^warning +watcher .*watcher's binary .*--include=optional/m);
  };
  expectFaults();
  await space.index();
  expectFaults();
});
