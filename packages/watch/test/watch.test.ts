import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { rowsOf, workspace } from "@vital/testing/workspace";
import { expect, onTestFinished, test, vi } from "vitest";

const fn = (name) => `def ${name}():\n    return 1\n`;

async function watched(space, request = { sources: space.repos }) {
  const stopper = new AbortController();
  const [notices, reports] = [[], []];
  const watching = space.vital.watch({
    ...request,
    signal: stopper.signal,
    onNotice: (notice) => notices.push(notice),
    onReport: (report) => reports.push(report),
  });
  onTestFinished(async () => {
    stopper.abort();
    await watching;
  });
  const soon = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });
  await soon(() => expect(notices.join()).toContain("Watching"));
  const holds = (...ids) =>
    soon(async () => {
      const functions = (await rowsOf(space.vital, "object")).filter(({ kind }) => kind === "function");
      expect(functions.map(({ id }) => id).sort()).toEqual(ids.sort());
    });
  const isAt = (commit) =>
    soon(async () => expect((await space.vital.status({ queue: false })).repos[0].commit).toBe(commit));
  return { notices, reports, holds, isAt, soon };
}

test("edits, new trees, moved folders and deletions reach the index", async () => {
  const space = workspace({ "app/a.py": fn("one") });
  const at = (path) => join(space.root, path);
  const { holds } = await watched(space);
  space.write("app/a.py", fn("two"));
  await holds("app/a.py#two");

  space.write("outside/deep/er/b.py", fn("three"));
  renameSync(at("outside"), at("app/v1.0"));
  await holds("app/a.py#two", "app/v1.0/deep/er/b.py#three");
  // The system tells nothing of a folder inside one that was moved in, unless that is watched too.
  space.write("app/v1.0/deep/er/b.py", fn("four"));
  await holds("app/a.py#two", "app/v1.0/deep/er/b.py#four");

  renameSync(at("app/v1.0"), at("outside"));
  await holds("app/a.py#two");
  space.write("app/run", `#!/usr/bin/env python\n${fn("five")}`);
  rmSync(at("app/a.py"));
  await holds("app/run#five");
});

test("an edit to a document reaches the index", async () => {
  const space = workspace({ "app/README.md": "# One\n" });
  const { soon } = await watched(space);
  space.write("app/README.md", "# Two\n");
  await soon(async () => expect((await rowsOf(space.vital, "object")).at(-1).id).toBe("app/README.md#two"));
});

test("commits, branch switches and pulls reach the index, in a worktree too", async () => {
  const space = workspace({ "origin/a.py": fn("one") });
  const { git, write, commit } = space;
  const first = commit("origin");
  git(".", "clone", "-q", "origin", "main");
  git("main", "worktree", "add", "-q", "-b", "work", "../tree");
  const { holds, isAt } = await watched(space, { sources: ["tree"] });

  git("tree", "commit", "-q", "--allow-empty", "-m", "No file changes");
  await isAt(git("tree", "rev-parse", "HEAD"));
  git("tree", "switch", "-q", "-c", "team/topic/older", first);
  await isAt(first);
  write("origin/lib/b.py", fn("two"));
  const pulled = commit("origin");
  git("tree", "pull", "-q", "--ff-only", "origin", "HEAD");
  await holds("tree/a.py#one", "tree/lib/b.py#two");
  await isAt(pulled);
  git("tree", "switch", "-q", "work");
  await holds("tree/a.py#one");
});

test("what git ignores stays out until it no longer does, and the excludes last", async () => {
  const space = workspace({
    "app/.gitignore": "built/\n*.log\n",
    "app/a.py": fn("one"),
    "app/built/b.py": fn("two"),
    "app/new/only.log": "",
    "app/skip/c.py": fn("three"),
    "vital.config.json": '{ "repos": ["app"] }',
  });
  space.commit("app");
  const { holds, reports } = await watched(space, { sources: ["app"], exclude: ["skip/"] });
  space.write("app/new/d.py", fn("four"));
  await holds("app/a.py#one", "app/new/d.py#four");
  space.write("app/.gitignore", "");
  await holds("app/a.py#one", "app/new/d.py#four", "app/built/b.py#two");
  space.write("app/built/b.py", fn("five"));
  await holds("app/a.py#one", "app/new/d.py#four", "app/built/b.py#five");
  expect(reports[0].repos).toMatchObject([{ name: "app", parsed: 2 }]);
});

test("a repo that is added is followed, one that is removed stays removed, and a failure is outlived", async () => {
  const space = workspace({ "app/a.py": fn("one"), "lib/b.py": fn("two") });
  await space.index(["app"]);
  const { holds, notices, soon } = await watched(space, {});
  await space.index(["lib"]);
  await space.vital.remove({ repo: "app" });
  space.write("app/a.py", fn("three"));
  space.write("lib/b.py", fn("four"));
  await holds("lib/b.py#four");

  space.write("vital.config.json", "{ broken");
  space.write("lib/b.py", fn("five"));
  await soon(() => expect(notices.at(-1)).toMatch(/^The index is behind.*Line 1 is not JSON/));
  space.write("vital.config.json", "{}");
  await holds("lib/b.py#five");
});

test("a folder that is cloned again is followed again, and so is a store that was deleted", async () => {
  const space = workspace({ "app/a.py": fn("one") });
  const { holds } = await watched(space);
  for (const folder of ["app", ".vital"]) rmSync(join(space.root, folder), { recursive: true, force: true });
  space.write("app/lib/a.py", fn("two"));
  await holds("app/lib/a.py#two");
  space.write("app/lib/a.py", fn("three"));
  await holds("app/lib/a.py#three");
});

test("folders that come and go at once leave no blind spot", async () => {
  const space = workspace({ "app/a.py": fn("one") });
  const { holds } = await watched(space);
  for (let round = 0; round < 20; round++) {
    space.write("app/scratch/a/b/c.py", fn("two"));
    await sleep(round * 8);
    rmSync(join(space.root, "app/scratch"), { recursive: true });
  }
  for (const name of ["three", "four"]) {
    space.write("app/scratch/a/b/c.py", fn(name));
    await holds("app/a.py#one", `app/scratch/a/b/c.py#${name}`);
  }
});

test("a folder that is deleted and made again in one breath is still watched to its depth", async () => {
  const deep = "app/made/a/b/c/d/e.py";
  const space = workspace({ "app/a.py": fn("one"), [deep]: fn("first") });
  const { holds } = await watched(space);
  for (let round = 0; round < 3; round++) {
    space.write("outside/a/b/c/d/e.py", fn("remade"));
    // Events are merged only within a burst.
    space.write("app/a.py", fn("one"));
    await sleep(20);
    rmSync(join(space.root, "app/made"), { recursive: true });
    renameSync(join(space.root, "outside"), join(space.root, "app/made"));
    await holds("app/a.py#one", `${deep}#remade`);
    space.write(deep, fn("edited"));
    await holds("app/a.py#one", `${deep}#edited`);
  }
});

test("a new folder is watched to its depth where one was that has been moved away and deleted", async () => {
  const space = workspace({ "app/a.py": fn("one") });
  const at = (path) => join(space.root, path);
  const { holds, notices } = await watched(space);
  const deep = "app/made/deep/er/b.py";
  for (let round = 0; round < 3; round++) {
    space.write("outside/deep/er/b.py", fn("made"));
    renameSync(at("outside"), at("app/made"));
    await holds("app/a.py#one", `${deep}#made`);
    space.write(deep, fn("edited"));
    await holds("app/a.py#one", `${deep}#edited`);
    renameSync(at("app/made"), at("trash"));
    rmSync(at("trash"), { recursive: true });
    await holds("app/a.py#one");
  }
  expect(notices.join()).not.toContain("Cannot watch");
});

test("a wrong source fails at once", async () => {
  const { vital } = workspace();
  await expect(vital.watch({ sources: ["nowhere"], signal: new AbortController().signal })).rejects.toThrow(
    "There is no folder",
  );
});

test("a CODEOWNERS above the watched folder is seen as it comes, changes and goes", async () => {
  const space = workspace({ "mono/web/a.py": fn("one") });
  space.commit("mono");
  const { soon } = await watched(space, { sources: ["mono/web"] });
  const owns = (...owners) =>
    soon(async () => expect((await space.vital.show({ target: "one" })).owners).toEqual(owners));
  space.write("mono/.github/CODEOWNERS", "/web/ @ann\n");
  await owns("@ann");
  space.write("mono/.github/CODEOWNERS", "/web/ @bob\n");
  await owns("@bob");
  rmSync(join(space.root, "mono/.github"), { recursive: true });
  await owns();
});
