import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { stdioAgent } from "@vital/testing/clients";
import { terminal, until } from "@vital/testing/command";
import { describe, expect, test } from "vitest";

const FILES = { "api/rates.py": "def fetch_rates(): pass\n", "blog/posts.py": "def fetch_posts(): pass\n" };

test.each([
  ["in the store", [], {}],
  ["given again", ["api", "blog"], {}],
  ["in the configuration", [], { "vital.config.json": '{ "repos": ["api", "blog"] }' }],
])("a source %s that has gone is reported, and the rest are refreshed", async (_, sources, more) => {
  const space = terminal({ ...FILES, ...more });
  await space.succeed(["index", "api", "blog"]);
  rmSync(join(space.root, "api"), { recursive: true });
  space.write("blog/tags.py", "");
  const { status, stdout, stderr } = await space.run(["index", ...sources, "--json"]);
  expect([status, JSON.parse(stdout).repos]).toMatchObject([1, [{ name: "blog", files: 2, parsed: 1 }]]);
  expect(stderr).toMatch(/^vital: The folder of "api" is gone: [^\n]* The other repos were indexed\.\n$/);
  expect(JSON.parse(await space.succeed(["status", "--json"])).repos).toMatchObject([{ files: 1 }, { files: 2 }]);
});

test("so is a URL that cannot be fetched, and a watcher goes on with the rest", async () => {
  const space = terminal(FILES);
  space.commit("api");
  await space.succeed(["index", `file://${space.root}/api`, "blog"]);
  rmSync(join(space.root, "api"), { recursive: true });
  await expect(space.vital.index()).rejects.toMatchObject({ kind: "failure", report: { repos: [{ name: "blog" }] } });
  await space.start(["index", "--watch"]).says("Watching blog.");
});

test.each([
  ["=api", "The repo's name is empty."],
  ["a\nb=api", "has a line break"],
])("the name in %j is refused", async (source, message) => {
  expect(await terminal(FILES).run(["index", source])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test.each(["SIGKILL", "SIGSTOP"])("a query does not rely on a watcher that got %s", async (signal) => {
  const space = terminal(FILES);
  const watcher = space.start(["index", "api", "--watch"]);
  await watcher.says("Watching");
  watcher.kill(signal);
  space.write("api/quote.py", "from rates import fetch_rates\n\ndef quote(): fetch_rates()\n");
  expect(await space.succeed(["callers", "fetch_rates", "--no-refresh"])).not.toContain("#quote");
  expect(await space.succeed(["callers", "fetch_rates"])).toContain("#quote");
  // Lets the next query clear its socket away.
  watcher.kill("SIGKILL");
  await watcher.ended;
  await space.succeed(["status"]);
  expect(readdirSync(join(space.root, ".vital")).filter((name) => name.includes("watcher"))).toEqual([]);
});

describe("with another project's store further up", () => {
  const NOT_HERE = "This folder is not in the store";
  async function atHome(files = FILES) {
    const space = terminal(files);
    const env = { VITAL_STORE: "", HOME: space.root };
    await space.succeed(["index", "api"], env);
    return { space, env };
  }

  test("a command says that this folder is not in it", async () => {
    const { space, env } = await atHome();
    expect(await space.succeed(["search", "fetch"], env, "blog")).toContain(NOT_HERE);
    expect(await space.succeed(["status"], env, "blog")).toContain(NOT_HERE);
    for (const words of [["context", "fetch"], ["show", "fetch_posts"], ["index"], ["export"]]) {
      expect((await space.run(words, env, "blog")).stderr).toContain(NOT_HERE);
    }
    mkdirSync(join(space.root, "api/empty"));
    for (const cwd of [".", "api/empty"])
      expect(await space.succeed(["search", "fetch"], env, cwd)).not.toContain(NOT_HERE);
    expect(await space.succeed(["search", "fetch", "--store", "../.vital"], env, "blog")).not.toContain(NOT_HERE);
  });

  test("so it does in a checkout that VITAL_STORE lacks, or that lies inside an indexed one", async () => {
    const { space, env } = await atHome({ ...FILES, "api/plugin/hook.py": "" });
    for (const folder of ["blog", "api/plugin", "api"]) space.commit(folder);
    expect(await space.succeed(["search", "fetch"], {}, "blog")).toContain(NOT_HERE);
    expect(await space.succeed(["search", "fetch"], env, "api/plugin")).toContain(NOT_HERE);
  });

  test.each([{}, { "vital.config.json": '{ "repos": ["api"] }' }])(
    "a server indexes its own project, given %j",
    async (more) => {
      const { space, env } = await atHome({ ...FILES, ...more });
      const agent = await stdioAgent(space, { cwd: "blog", env });
      await until(async () => (await agent.ask("search", { query: "fetch" })).includes("fetch_posts"));
      expect(await agent.ask("search", { query: "fetch" })).not.toMatch(/fetch_rates|This folder/);
      expect(await space.succeed(["status"], env)).not.toContain("blog");
    },
  );
});
