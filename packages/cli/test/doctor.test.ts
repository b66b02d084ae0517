import { closeSync, openSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { terminal } from "@vital/testing/command";
import { expect, test } from "vitest";
import { Connection } from "../../store-sqlite/src/connection.ts";
import { shell } from "./in-process.ts";

const FILES = { "app/a.py": "def one():\n    return two()\n\ndef two():\n    return 2\n" };
const storeCheck = async ({ vital }) => (await vital.doctor()).checks.find(({ name }) => name === "store");

test("doctor passes a sound set-up, makes no store, and names the remedy for each fault", async () => {
  const space = shell(FILES);
  expect(await space.succeed(["doctor"])).toMatch(/^warning {2}store +There is no index at .* Run "vital index".$/m);
  await expect(space.vital.status()).rejects.toThrow("There is no index");
  await space.index();
  const { healthy, checks } = JSON.parse(await space.succeed(["doctor", "--json"]));
  expect([healthy, checks.filter(({ status }) => status === "ok").map(({ name }) => name)]).toEqual([
    true,
    ["node", "git", "watcher", "store", "repos"],
  ]);

  rmSync(join(space.root, "app"), { recursive: true });
  space.write("vital.config.json", '{ "repo": [] }');
  const { status, stdout } = await space.run(["doctor"], { env: { PATH: space.root } });
  expect(status).toBe(1);
  expect(stdout).toMatch(/^failed +git .* Install it, and put it on PATH.$/m);
  expect(stdout).toMatch(/^failed +config .* cannot have "repo". Its fields are/m);
  expect(stdout).toMatch(/^warning +repos .* Run "vital index app=NEW-PATH" if it moved, or "vital remove app".$/m);
});

test.each([
  ["DELETE FROM texts", "a file has no text"],
  ["DELETE FROM objects WHERE name = 'two'", "a file lacks objects"],
  ["UPDATE edges SET target = target + 100", "an edge leads nowhere"],
  ["DELETE FROM search", "an object cannot be searched"],
])("doctor finds what %s leaves", async (sql, fault) => {
  const space = shell(FILES);
  await space.index();
  const connection = new Connection(join(space.root, ".vital/vital.db"));
  connection.exec(sql);
  connection.close();
  expect(await storeCheck(space)).toMatchObject({
    status: "failed",
    message: expect.stringContaining(`${fault}. It is damaged: delete`),
  });
});

test("doctor finds a page that was overwritten", async () => {
  // In another process, so that the whole store is in its file once that has ended.
  const space = terminal(FILES);
  await space.succeed(["index", "app"]);
  const file = openSync(join(space.root, ".vital/vital.db"), "r+");
  writeSync(file, Buffer.alloc(4096, 7), 0, 4096, 8 * 4096);
  closeSync(file);
  expect(await storeCheck(space)).toMatchObject({
    status: "failed",
    message: expect.stringContaining("It is damaged: delete"),
  });
});
