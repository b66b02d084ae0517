import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { shell } from "./in-process.ts";

const FILES = { "api/rates.py": "def fetch_rates(): pass\n", "blog/posts.py": "def fetch_posts(): pass\n" };

test.each([
  ["in the store", [], {}],
  ["given again", ["api", "blog"], {}],
  ["in the configuration", [], { "vital.config.json": '{ "repos": ["api", "blog"] }' }],
])("a source %s that has gone is reported, and the rest are refreshed", async (_, sources, more) => {
  const space = shell({ ...FILES, ...more });
  await space.succeed(["index", "api", "blog"]);
  rmSync(join(space.root, "api"), { recursive: true });
  space.write("blog/tags.py", "");
  const { status, stdout, stderr } = await space.run(["index", ...sources, "--json"]);
  expect([status, JSON.parse(stdout).repos]).toMatchObject([1, [{ name: "blog", files: 2, parsed: 1 }]]);
  expect(stderr).toMatch(/^vital: The folder of "api" is gone: [^\n]* The other repos were indexed\.\n$/);
  expect(JSON.parse(await space.succeed(["status", "--json"])).repos).toMatchObject([{ files: 1 }, { files: 2 }]);
});

test("so is a URL that cannot be fetched, and a watcher goes on with the rest", async () => {
  const space = shell(FILES);
  space.commit("api");
  await space.succeed(["index", `file://${space.root}/api`, "blog"]);
  rmSync(join(space.root, "api"), { recursive: true });
  await expect(space.vital.index()).rejects.toMatchObject({ kind: "failure", report: { repos: [{ name: "blog" }] } });
  const [controller, notices] = [new AbortController(), []];
  const onNotice = (notice) => {
    notices.push(notice);
    if (notice.startsWith("Watching")) controller.abort();
  };
  await space.vital.watch({ signal: controller.signal, onNotice });
  expect(notices.at(-1)).toBe("Watching blog.");
});

test.each([
  ["=api", "The repo's name is empty."],
  ["a\nb=api", "has a line break"],
])("the name in %j is refused", async (source, message) => {
  expect(await shell(FILES).run(["index", source])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

describe("with another project's store further up", () => {
  const NOT_HERE = "This folder is not in the store";
  async function atHome(files = FILES) {
    const space = shell(files);
    const env = { HOME: space.root };
    await space.succeed(["index", "api"], { env });
    return { space, env };
  }

  test("a command says that this folder is not in it", async () => {
    const { space, env } = await atHome();
    expect(await space.succeed(["search", "fetch"], { env, cwd: "blog" })).toContain(NOT_HERE);
    expect(await space.succeed(["status"], { env, cwd: "blog" })).toContain(NOT_HERE);
    for (const words of [["context", "fetch"], ["show", "fetch_posts"], ["index"], ["export"]]) {
      expect((await space.run(words, { env, cwd: "blog" })).stderr).toContain(NOT_HERE);
    }
    mkdirSync(join(space.root, "api/empty"));
    for (const cwd of [".", "api/empty"])
      expect(await space.succeed(["search", "fetch"], { env, cwd })).not.toContain(NOT_HERE);
    expect(await space.succeed(["search", "fetch", "--store", "../.vital"], { env, cwd: "blog" })).not.toContain(
      NOT_HERE,
    );
  });

  test("so it does in a checkout that VITAL_STORE lacks, or that an indexed one ignores", async () => {
    const { space, env } = await atHome({ ...FILES, "api/.gitignore": "plugin/\n", "api/plugin/hook.py": "" });
    for (const folder of ["blog", "api/plugin", "api"]) space.commit(folder);
    const named = { VITAL_STORE: join(space.root, ".vital") };
    expect(await space.succeed(["search", "fetch"], { env: named, cwd: "blog" })).toContain(NOT_HERE);
    expect(await space.succeed(["search", "fetch"], { env, cwd: "api/plugin" })).toContain(NOT_HERE);
  });
});
