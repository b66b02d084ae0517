import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { notebook } from "@vital/testing/notebooks";
import { edgesOf, reopened, rowsOf, workspace } from "@vital/testing/workspace";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { patternsInside } from "../src/discover/patterns.ts";

const CODE = "def f(): pass\n";
const idsOf = async (vital) => (await rowsOf(vital, "file")).map(({ repo, path }) => `${repo}/${path}`);
const namesOf = async (vital) => (await vital.status()).repos.map(({ name }) => name);

/** `code` is a plain folder, and each of `checkouts` is a git repository in it. */
function folderOf(checkouts, files = {}) {
  const space = workspace({ ...Object.fromEntries(checkouts.map((path) => [`code/${path}/a.py`, CODE])), ...files });
  const commits = checkouts.toReversed().map((path) => space.commit(`code/${path}`));
  return { ...space, commits: commits.reverse() };
}

/** `app` has `origin` as its submodule `libs/kit`. */
function withSubmodule() {
  const space = workspace({ "app/main.py": "import kit\nkit.go()\n", "origin/kit/__init__.py": "def go(): pass\n" });
  const { root, git, commit } = space;
  const ofKit = commit("origin");
  commit("app");
  git("app", "-c", "protocol.file.allow=always", "submodule", "add", "-q", join(root, "origin"), "libs/kit");
  git("app/libs/kit", "remote", "set-url", "origin", "https://github.com/acme/kit.git");
  return { ...space, ofKit, ofApp: commit("app") };
}

describe("a folder of checkouts", () => {
  test("gives a repo for each, at any depth, with its own commit, and no file twice", async () => {
    const { vital, index, commits } = folderOf(["api", "api/tools/lint", "team/web"], { "code/notes.md": "# Notes\n" });
    expect((await index()).repos.map(({ name, parent, commit }) => [name, parent, commit])).toEqual([
      ["code", undefined, null],
      ["api", "code", commits[0]],
      ["web", "code", commits[2]],
      ["lint", "api", commits[1]],
    ]);
    expect(await idsOf(vital)).toEqual(["api/a.py", "code/notes.md", "lint/a.py", "web/a.py"]);
    expect((await vital.index()).repos.map(({ parsed }) => parsed)).toEqual([0, 0, 0, 0]);
  });

  test("names those of one name by their folders, and keeps each name", async () => {
    const { vital, index, write, commit } = folderOf(["a/utils", "b/utils", "code", "web"]);
    await index();
    write("code/old/web/a.py", CODE);
    commit("code/old/web");
    await index();
    expect(await namesOf(vital)).toEqual(["a-utils", "b-utils", "code", "code-code", "old-web", "web"]);
    expect((await index(["code/a/utils"])).repos).toMatchObject([{ name: "a-utils", parsed: 0 }]);
  });

  test("leaves out worktrees, and checkouts that are ignored, installed or excluded", async () => {
    const { vital, git } = folderOf(["api", "node_modules/pad", "scratch/try", "old"], {
      "code/.gitignore": "scratch/\n",
    });
    git("code/api", "worktree", "add", "-q", "../api-fix");
    git("code/api", "worktree", "add", "-q", ".worktrees/next");
    const { repos } = await vital.index({ sources: ["code"], exclude: ["old/"] });
    expect(
      repos.map(({ name, skipped }) => [name, ...skipped.map(({ path, reason }) => `${path} ${reason.split(":")[0]}`)]),
    ).toEqual([
      ["code", "api-fix/ a linked worktree", "node_modules/ installed dependencies"],
      ["api", ".worktrees/next/ a linked worktree"],
    ]);
    await vital.index({ sources: ["code"], include: ["scratch/"] });
    expect(await namesOf(vital)).toEqual(["api", "code", "try"]);
  });

  test("passes its settings on, with its patterns taken from each checkout's top", async () => {
    const { vital } = folderOf(["api", "web"], {
      "code/api/old/b.py": CODE,
      "code/web/old/b.py": CODE,
      "code/web/c.pyi": CODE,
    });
    await vital.index({ sources: ["code"], exclude: ["api/old/", "*.pyi"] });
    await vital.index({ repos: ["api"], exclude: [] });
    expect(await idsOf(vital)).toEqual(["api/a.py", "web/a.py", "web/old/b.py"]);
  });

  test("is followed by queries as checkouts change, come and go", async () => {
    const { root, vital, index, write, commit } = folderOf(["api", "web"]);
    await index();
    write("code/api/b.py", "def edited(): pass\n");
    write("code/jobs/a.py", "def added(): pass\n");
    commit("code/jobs");
    rmSync(join(root, "code/web"), { recursive: true });
    expect((await vital.status()).outOfDate).toEqual(["api/b.py", "code/jobs/", "web/"]);
    expect(await vital.show({ target: "added" })).toMatchObject({ object: { repo: "jobs" }, notes: [] });
    expect(await idsOf(vital)).toEqual(["api/a.py", "api/b.py", "jobs/a.py"]);
  });

  test("hands files over when a folder becomes a checkout or ceases to be one, and old ids lead on", async () => {
    const { root, vital, index, commit } = workspace({ "code/api/a.py": "def total(items):\n    return sum(items)\n" });
    await index();
    commit("code/api");
    expect((await vital.show({ target: "code/api/a.py#total" })).object.id).toBe("api/a.py#total");
    expect(await idsOf(vital)).toEqual(["api/a.py"]);
    rmSync(join(root, "code/api/.git"), { recursive: true });
    expect(await vital.index({ repos: ["api"] })).toMatchObject({ repos: [{ name: "code" }], removedRepos: ["api"] });
    expect(await idsOf(vital)).toEqual(["code/api/a.py"]);
  });

  test("does not repeat a checkout that was given by its own path, before or after", async () => {
    const { vital, index } = folderOf(["api", "web"]);
    await index(["backend=code/api"]);
    await index();
    expect((await index(["front=code/web"])).removedRepos).toEqual(["web"]);
    await index();
    expect(await idsOf(vital)).toEqual(["backend/a.py", "front/a.py"]);
    expect(await vital.remove({ repo: "code" })).toEqual({ removed: "code" });
  });

  test("keeps a removed checkout out until it is given again, and takes the others with it", async () => {
    const { vital, index } = folderOf(["api", "web", "web/kit"]);
    await index();
    await vital.remove({ repo: "api" });
    expect((await index()).repos[0].skipped).toEqual([{ path: "api/", reason: expect.stringContaining("removed") }]);
    expect(await namesOf(vital)).toEqual(["code", "kit", "web"]);
    expect((await index(["code/api", "code"])).repos.flatMap(({ skipped }) => skipped)).toEqual([]);
    expect(await vital.remove({ repo: "code" })).toEqual({ removed: "code", nested: ["web", "kit"] });
    expect(await idsOf(vital)).toEqual(["api/a.py"]);
  });

  test("is followed by a watcher", async () => {
    const space = folderOf(["api"], { "code/api/.gitignore": "out/\n", "code/api/out/a.py": CODE, "new/a.py": CODE });
    const { root, vital, write, commit } = space;
    const reader = reopened(space, { refresh: false });
    const stop = new AbortController();
    const notices = [];
    const watching = vital.watch({
      sources: ["code"],
      include: ["out/"],
      signal: stop.signal,
      onNotice: (notice) => notices.push(notice),
    });
    onTestFinished(() => stop.abort() ?? watching);
    const until = (expected) =>
      vi.waitFor(
        async () => expect((await idsOf(reader)).filter((id) => id.endsWith(".py"))).toEqual(expected),
        30_000,
      );
    await vi.waitFor(() => expect(notices).toEqual(["Watching code, api."]), 30_000);
    write("code/api/out/b.py", CODE);
    await until(["api/a.py", "api/out/a.py", "api/out/b.py"]);
    commit("new");
    renameSync(join(root, "new"), join(root, "code/web"));
    rmSync(join(root, "code/api"), { recursive: true });
    await until(["web/a.py"]);
    write("code/web/b.py", CODE);
    await until(["web/a.py", "web/b.py"]);
  });
});

test("an update equals a rebuild, as a notebook and the checkout that it imports from change", async () => {
  const cells = ["from libs.kit.a import f", "def use():\n    f()"];
  const { root, vital, index, write, commit } = folderOf(["libs/kit"], { "code/study.ipynb": notebook(cells) });
  const kit = join(root, "code/libs/kit");
  let sources = ["code"];
  const steps = [
    [() => {}, "kit/a.py#f"],
    [() => write("code/libs/kit/a.py", "def g(): pass\n"), undefined],
    [() => write("code/study.ipynb", notebook(cells.map((cell) => cell.replace(/\bf\b/, "g")))), "kit/a.py#g"],
    [() => rmSync(join(kit, ".git"), { recursive: true }), "code/libs/kit/a.py#g"],
    [() => commit("code/libs/kit"), "kit/a.py#g"],
    [() => renameSync(kit, `${kit}s`), undefined],
    [() => renameSync(`${kit}s`, kit), "kit/a.py#g"],
    [() => (sources = ["tools=code/libs/kit"]), "tools/a.py#g"],
  ];
  for (const [number, [edit, callee]] of steps.entries()) {
    edit();
    await index(sources);
    const rebuilt = reopened({ options: { cwd: root, store: `rebuilt${number}` } });
    await rebuilt.index({ sources: [...sources, "code"] });
    expect(await rowsOf(vital)).toEqual(await rowsOf(rebuilt));
    const calls = (await rowsOf(vital, "edge")).filter(({ kind }) => kind === "calls");
    expect(
      calls.map(({ to }) => to),
      `step ${number}`,
    ).toEqual(callee ? [callee] : []);
  }
});

test("a checkout whose name is given to another source gets a new one", async () => {
  const { vital, index } = folderOf(["api"], { "other/b.py": CODE });
  await index(["code"]);
  await index(["api=other"]);
  expect(await idsOf(vital)).toEqual(["api/b.py", "code-api/a.py"]);
});

describe("a submodule", () => {
  test("has its own commit and links, and its parent's imports reach it", async () => {
    const { vital, index, ofKit } = withSubmodule();
    await index(["app"]);
    expect(await edgesOf(vital)).toContain("app/main.py#<module> calls kit/kit/__init__.py#go");
    expect(await vital.show({ target: "app/libs/kit/kit/__init__.py:1" })).toMatchObject({
      commit: ofKit,
      url: `https://github.com/acme/kit/blob/${ofKit}/kit/__init__.py#L1-L1`,
    });
  });

  test("that is not checked out is reported, and indexed once it is", async () => {
    const { vital, index, git } = withSubmodule();
    await index(["app"]);
    const whole = await rowsOf(vital);
    git("app", "submodule", "deinit", "-f", "libs/kit");
    expect((await vital.search({ query: "main" })).notes).toBeUndefined();
    expect((await vital.status()).repos).toMatchObject([
      { name: "app", skipped: [{ path: "libs/kit/", reason: expect.stringContaining("git submodule update --init") }] },
    ]);
    git("app", "-c", "protocol.file.allow=always", "submodule", "update", "-q", "--init");
    await vital.search({ query: "go" });
    expect(await rowsOf(vital)).toEqual(whole);
  });

  test.each(["a URL", "a revision"])("of %s is not fetched, and the report says so", async (kind) => {
    const { root, vital } = withSubmodule();
    const request =
      kind === "a URL" ? { sources: [pathToFileURL(join(root, "app")).href] } : { sources: ["app"], ref: "HEAD" };
    expect((await vital.index(request)).repos).toMatchObject([
      { name: "app", skipped: [{ path: "libs/kit/", reason: expect.stringContaining("its own URL") }] },
    ]);
  });
});

test.each([
  ["*.log", ["*.log"]],
  ["build/", ["build/"]],
  ["libs/kit/gen/", ["/gen/"]],
  ["!/libs/*/docs/*.md", ["!/docs/*.md"]],
  ["**/kit/test", ["/**/kit/test", "/test"]],
  ["libs/**", ["/**"]],
  ["/gen", []],
  ["libs/kit/", []],
  ["libs/other/gen", []],
])("inside libs/kit, %s is %j", (pattern, expected) => {
  expect(patternsInside([pattern], "libs/kit")).toEqual(expected);
});
