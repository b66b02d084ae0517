import { chmodSync, existsSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { openVital } from "@vital/engine";
import { openSqliteStore } from "@vital/store-sqlite";
import { allThatIsStored, edgesOf, indexed, rowsOf, workspace } from "@vital/testing/workspace";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { indexRepos } from "../src/index-repos.ts";

const CODE = "def f(): pass\n";
const pathsOf = async (vital) => (await rowsOf(vital, "file")).map(({ path }) => path);
const reasonsOf = ({ repos }) =>
  Object.fromEntries(repos[0].skipped.map(({ path, reason }) => [path, reason.split(":")[0]]));

/** Files this fresh are always read again; a minute later their stamps are trusted. */
function ageFiles() {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => vi.useRealTimers());
}

describe.each(["a git repo", "a plain folder"])("in %s", (kind) => {
  function laidOut(files) {
    const space = workspace(files);
    if (kind === "a git repo") space.git("r", "init", "-q");
    return space;
  }

  test("ignore rules are git's", async () => {
    const { vital, index } = laidOut({
      "r/.gitignore": "*_local.py\r\n!shared_local.py\r\n/build/\r\n",
      "r/api/.gitignore": "!api_local.py\ndrafts/\n",
      ...Object.fromEntries(
        ["a_local", "shared_local", "build/a", "api/build/a", "api/api_local", "api/drafts/a", "drafts/a"].map(
          (stem) => [`r/${stem}.py`, CODE],
        ),
      ),
    });
    await index();
    expect(await pathsOf(vital)).toEqual([
      ".gitignore",
      "api/.gitignore",
      "api/api_local.py",
      "api/build/a.py",
      "drafts/a.py",
      "shared_local.py",
    ]);
  });

  test("what cannot be indexed is skipped with its reason, on every run, and no secret is stored", async () => {
    const { root, options, vital, index } = laidOut({
      "r/good.py": CODE,
      "r/bin/tool": `#!/usr/bin/env python3\n${CODE}`,
      "r/logo.png": "image",
      "r/video.ts": Buffer.alloc(1000, 1),
      "r/bundle.js": "function q(a,b){return a?b:q(b)};".repeat(100),
      "r/huge.py": "# padding\n".repeat(220_000),
      "r/.env.local": "TOKEN=placeholder-secret",
      "r/.env.js": "const token = 'placeholder-secret';",
      "r/key.py": "-----BEGIN PRIVATE KEY-----\nplaceholder-secret\n",
      "r/node_modules/a/index.js": "",
      "r/tools/pyvenv.cfg": "",
      "r/tools/bin/activate.py": CODE,
    });
    symlinkSync("good.py", join(root, "r/link.py"));
    ageFiles();
    for (const report of [await index(), await index()]) {
      expect(reasonsOf(report)).toEqual({
        "video.ts": "binary, or UTF-16 with no byte order mark",
        "bundle.js": "minified",
        "huge.py": "too large",
        ".env.local": "secrets",
        ".env.js": "secrets",
        "key.py": "secrets",
        "node_modules/": "installed dependencies",
        "tools/": "installed dependencies",
        "link.py": "symbolic link",
      });
      expect(report.repos[0].unsupported).toBe(1);
    }
    expect(await pathsOf(vital)).toEqual(["bin/tool", "good.py"]);
    expect((await vital.status()).repos[0].skipped).toEqual([
      { path: "bundle.js", reason: "minified" },
      { path: "huge.py", reason: "too large: over 2 MiB; raise the limit with --max-file-size" },
      { path: "video.ts", reason: "binary, or UTF-16 with no byte order mark" },
    ]);
    expect(await allThatIsStored(options)).not.toContain("placeholder-secret");
  });
});

test("a file that cannot be read is skipped", async () => {
  const { root, index } = workspace({ "r/good.py": CODE, "r/lost.py": CODE, "r/big.py": CODE.repeat(2) });
  const vital = openVital({ cwd: root, store: "other" });
  // The largest file is read first, and the rest only after it.
  const report = await vital.index({
    sources: ["r"],
    onProgress: () => rmSync(join(root, "r/lost.py"), { force: true }),
  });
  await vital.close();
  expect(reasonsOf(report)).toEqual({ "lost.py": "unreadable" });
  expect((await index()).repos[0].files).toBe(2);
});

test("a file that is too slow to parse is skipped", async () => {
  const { root } = workspace({ "r/slow.py": CODE.repeat(2000) });
  const store = openSqliteStore(join(root, "store"));
  const report = await indexRepos(store, [{ name: "r", source: join(root, "r"), replaces: false }], {
    timeLimitMs: -1,
  });
  await store.close();
  expect(reasonsOf(report)).toEqual({ "slow.py": "too slow to parse" });
});

test("nothing that a repo's git configuration names is run", async () => {
  const { root, write, git, commit, index } = workspace({ "r/a.py": CODE, "r/.gitattributes": "*.py filter=spy\n" });
  commit("r");
  write("spy.sh", `#!/bin/sh\ntouch "${join(root, "ran")}"\ncat\n`);
  chmodSync(join(root, "spy.sh"), 0o755);
  for (const setting of ["core.fsmonitor", "filter.spy.clean"]) git("r", "config", setting, join(root, "spy.sh"));
  write("r/a.py", "def g(): pass\n");
  expect((await index()).repos[0].files).toBe(2);
  expect(existsSync(join(root, "ran"))).toBe(false);
});

test("a checkout that git refuses is indexed as a plain folder, and says so", async () => {
  const { index } = workspace({ "r/a.py": CODE, "r/.git": "gitdir: gone\n" });
  expect((await index()).repos).toMatchObject([
    { files: 1, commit: null, skipped: [{ path: ".git/", reason: expect.stringContaining("git status") }] },
  ]);
});

test("a folder that the repository around it ignores is indexed as a plain one", async () => {
  const { commit, vital } = workspace({ "r/.gitignore": "vendor/\n", "r/vendor/lib/a.py": CODE });
  commit("r");
  expect((await vital.index({ sources: ["r/vendor/lib"] })).repos).toMatchObject([
    { name: "lib", files: 1, commit: null },
  ]);
});

test("excludes are remembered until others are given", async () => {
  const { vital } = workspace({ "r/a.py": CODE, "r/gen/b.py": CODE });
  await vital.index({ sources: ["r"], exclude: ["gen/"] });
  await vital.index();
  expect(await pathsOf(vital)).toEqual(["a.py"]);
  await vital.index({ exclude: [] });
  expect(await pathsOf(vital)).toEqual(["a.py", "gen/b.py"]);
});

describe("a later run", () => {
  test("parses only what changed, even if the edit kept the file's size and time", async () => {
    const { root, write, index } = workspace({ "r/a.py": CODE, "r/b.py": CODE, "r/c.py": CODE });
    const file = join(root, "r/a.py");
    utimesSync(file, 1000, 1000);
    ageFiles();
    expect((await index()).repos[0].parsed).toBe(3);
    expect((await index()).repos[0].parsed).toBe(0);
    for (const { ctimeMs } = statSync(file); statSync(file).ctimeMs === ctimeMs; utimesSync(file, 1000, 1000)) {
      write("r/a.py", "def g(): pass\n");
    }
    write("r/b.py", CODE);
    rmSync(join(root, "r/c.py"));
    expect((await index()).repos[0]).toMatchObject({ parsed: 1, removed: 1, files: 2 });
  });
});

describe("repos", () => {
  const FILES = { "app/main.py": "import lib\nlib.go()\n", "core/lib/__init__.py": "def go(): pass\n" };

  test("link when the provider comes later, and unlink when it is removed", async () => {
    const { vital, index } = workspace(FILES);
    await index(["app"]);
    const alone = await rowsOf(vital);
    await index(["core"]);
    expect(await edgesOf(vital)).toContain("app/main.py#<module> calls core/lib/__init__.py#go");
    await vital.remove({ repo: "core" });
    expect(await rowsOf(vital)).toEqual(alone);
    expect((await vital.context({ query: "def" })).items).toEqual([]);
  });

  test("keep their names from a second source, unless it is given the name", async () => {
    const { root, vital, index } = workspace({ "a/api/x.py": CODE, "b/api/y.py": CODE });
    await expect(index(["a/api", "b/api"])).rejects.toThrow(/both be called "api"/);
    await index(["a/api"]);
    await expect(index(["b/api"])).rejects.toMatchObject({
      kind: "usage",
      message: expect.stringContaining("is taken"),
    });
    await index(["api=b/api"]);
    expect((await vital.status()).repos).toEqual([
      { name: "api", source: join(root, "b/api"), commit: null, files: 1, objects: 2, skipped: [], halfParsed: [] },
    ]);
  });

  test("are kept when their folder is gone", async () => {
    const { root, vital } = await indexed(FILES);
    const before = await rowsOf(vital);
    renameSync(join(root, "core"), join(root, "moved"));
    await expect(vital.index()).rejects.toThrow(/vital index core=NEW-PATH/);
    expect(await rowsOf(vital)).toEqual(before);
    expect((await vital.index({ sources: ["core=moved"] })).repos[0].parsed).toBe(0);
  });
});
