import { terminal, until } from "@vital/testing/command";
import { expect, test } from "vitest";

const FILES = { "app/a.py": "def one():\n    return 1\n" };

test("--watch prints a report for each change, and stops cleanly on SIGTERM", async () => {
  const space = terminal(FILES);
  const watcher = space.start(["index", "--watch", "--json", "app"]);
  await watcher.says("Watching app.");
  space.write("app/b.py", "");
  await until(() => watcher.output.stdout.includes('"files":2'));
  watcher.kill("SIGTERM");
  const { status, stdout } = await watcher.ended;
  expect(status).toBe(0);
  expect(
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line).repos[0]),
  ).toMatchObject([
    { files: 1, parsed: 1 },
    { files: 2, parsed: 1 },
  ]);
});
