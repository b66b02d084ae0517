import { chownSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { changedPaths, storedRepos } from "@vital/ingest";
import { indexed, reopened, rowsOf, workspace } from "@vital/testing/workspace";
import { expect, onTestFinished, test, vi } from "vitest";
import { openEnvironment } from "../src/environment.ts";
import { perform } from "../src/operations.ts";

const BELL = { "app/bell.py": "def ring():\n    return 1\n", "app/clock.py": "def tick():\n    pass\n" };
const caller = (name) => `from bell import ring\n\ndef ${name}():\n    return ring()\n`;
const callersOfRing = async (vital) => {
  const { steps, ...answer } = await vital.callers({ target: "ring" });
  return { ...answer, names: steps.map(({ object }) => object.name) };
};

test("a query knows of a new file, an edit, a stash, a checkout and a deletion, and says nothing of it", async () => {
  const { vital, root, write, git, commit, index } = workspace(BELL);
  commit("app");
  await index();
  const steps = [
    [() => write("app/alarm.py", caller("wake")), ["wake"]],
    [() => write("app/clock.py", caller("strike")), ["wake", "strike"]],
    [() => git("app", "stash", "-u"), []],
    [() => git("app", "checkout", "-qb", "alarm") + git("app", "stash", "pop") + commit("app"), ["wake", "strike"]],
    [() => rmSync(join(root, "app/alarm.py")), ["strike"]],
    [() => git("app", "checkout", "-qf", "-"), []],
  ];
  for (const [change, names] of steps) {
    change();
    const answer = await callersOfRing(vital);
    expect(answer).toMatchObject({ names, notes: [] });
    expect(answer).not.toHaveProperty("outOfDate");
    expect((await vital.show({ target: "ring" })).commit).toBe(git("app", "rev-parse", "HEAD"));
  }
});

test.each([
  ["a checkout", true],
  ["a plain folder", false],
])("in %s whose files are not new, it still misses no change", async (_, isCheckout) => {
  const { vital, root, write, git, commit, index } = workspace({
    ...BELL,
    "app/blank.py": "",
    "app/.gitignore": "hidden.py\n",
    "app/hidden.py": caller("hide"),
  });
  mkdirSync(join(root, "app/empty"));
  if (isCheckout) commit("app");
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => vi.useRealTimers());
  await index();
  const steps = [
    [() => write("app/blank.py", caller("fill")), ["fill"]],
    [() => write("app/blank.py", caller("full")), ["full"]],
    [() => write("app/empty/new.py", caller("grow")), ["full", "grow"]],
    [
      () => write("app/.gitignore", "blank.py\nempty\n") ?? (isCheckout && git("app", "rm", "-qf", "blank.py")),
      ["hide"],
    ],
  ];
  for (const [change, names] of steps) {
    change();
    expect((await callersOfRing(vital)).names).toEqual(names);
  }
});

test.each([
  ["above the indexed folder", { sources: ["top/app"] }, "app/../.github/CODEOWNERS"],
  ["that is excluded", { sources: ["top"], exclude: [".github"] }, "top/.github/CODEOWNERS"],
])("a query knows of an edit to a CODEOWNERS %s", async (_, request, id) => {
  const space = workspace({ "top/app/bell.py": BELL["app/bell.py"] });
  space.commit("top");
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => vi.useRealTimers());
  await space.vital.index(request);
  for (const owner of ["@ann", "@bob"]) {
    space.write("top/.github/CODEOWNERS", `* ${owner}`);
    expect((await space.vital.show({ target: "ring" })).owners).toEqual([owner]);
  }
  space.write("top/.github/CODEOWNERS", "* @cy");
  const environment = openEnvironment(space.options);
  onTestFinished(() => environment.store.close());
  const [record] = await storedRepos(environment.store);
  expect((await changedPaths(record, environment.store)).map((path) => `${record.name}/${path}`)).toEqual([id]);
});

test("a query writes nothing if nothing has changed", async () => {
  const { options } = await indexed(BELL);
  const environment = { ...openEnvironment(options), refresh: { isOnce: false } };
  onTestFinished(() => environment.store.close());
  const write = vi.spyOn(environment.store, "write");
  await perform("callers", { target: "ring" }, environment);
  expect(write).not.toHaveBeenCalled();
});

test("it keeps each repo's settings, follows a branch given as --ref, and fetches no URL", async () => {
  const { vital, root, write, commit, git } = workspace({ ...BELL, "app/payroll.py": caller("pay") });
  commit("app");
  git("app", "branch", "-M", "main");
  await vital.index({ sources: ["app"], exclude: ["pay*"] });
  await vital.index({ sources: ["pinned=app"], ref: "main" });
  await vital.index({ sources: [`far=file://${root}/app`] });
  write("app/payslip.py", caller("slip"));
  commit("app");
  write("vital.config.json", '{ "repos": ["app"] }');
  const { hits } = await vital.search({ query: "slip", kinds: ["function"] });
  expect(hits.map(({ object }) => object.id)).toEqual(["pinned/payslip.py#slip"]);
});

test("refresh can be off, or only for the first query; status and export never write", async () => {
  const space = await indexed(BELL);
  space.write("app/alarm.py", caller("wake"));
  expect(await callersOfRing(reopened(space, { refresh: false }))).toMatchObject({ names: [], notes: [] });
  expect(await space.vital.status()).toMatchObject({ repos: [{ files: 2 }], outOfDate: ["app/alarm.py"] });
  expect(await rowsOf(space.vital, "file")).toHaveLength(2);
  const once = reopened(space, { refresh: "once" });
  expect((await callersOfRing(once)).names).toEqual(["wake"]);
  space.write("app/clock.py", caller("strike"));
  expect((await callersOfRing(once)).names).toEqual(["wake"]);
});

test.runIf(process.getuid?.() === 0)("another user's store is not written, even by root", async () => {
  const { vital, root, write } = await indexed(BELL);
  chownSync(join(root, ".vital/vital.db"), 65534, 65534);
  write("app/alarm.py", caller("wake"));
  const note =
    "Out of date: app/alarm.py changed after the last index. It was not refreshed, because the store is another user's.";
  expect(await callersOfRing(vital)).toMatchObject({ names: [], notes: [note] });
  await expect(vital.show({ target: "wake" })).rejects.toThrow(`${note} "wake" is not in the index.`);
});

test.each([
  ["has gone", (app) => rmSync(app, { recursive: true }), 'The folder of "app" is gone'],
  ["is empty", (app) => rmSync(app, { recursive: true }) ?? mkdirSync(app), "is empty, as if it were not mounted"],
  ["git cannot read", (app) => rmSync(join(app, ".git/HEAD")), "git cannot read"],
])("a folder that %s is left as it was indexed, and the others are refreshed", async (_, spoil, cause) => {
  const { vital, root, write, commit, index } = workspace({ ...BELL, "web/page.py": "" });
  commit("app");
  await index();
  spoil(join(root, "app"));
  write("web/page.py", "def ring_twice(): pass\n");
  const { hits, outOfDate, notes } = await vital.search({ query: "ring", kinds: ["function"] });
  expect(hits.map(({ object }) => object.name)).toEqual(["ring", "ring_twice"]);
  expect([outOfDate, notes[0]]).toEqual([["app/"], expect.stringContaining(cause)]);
});

test("while a watcher is live, a query asks it, and runs no git", async () => {
  const space = workspace(BELL);
  space.commit("app");
  const stopper = new AbortController();
  const notices = [];
  const watching = reopened(space).watch({
    sources: ["app"],
    signal: stopper.signal,
    onNotice: (line) => notices.push(line),
  });
  await vi.waitUntil(() => notices.length > 0, { timeout: 120_000 });
  const trace = join(space.root, "git.log");
  vi.stubEnv("GIT_TRACE", trace);
  await callersOfRing(space.vital);
  expect(readdirSync(space.root)).not.toContain("git.log");

  stopper.abort();
  await watching;
  expect(readdirSync(join(space.root, ".vital")).filter((name) => name.includes("watcher"))).toEqual([]);
  await callersOfRing(space.vital);
  expect(readFileSync(trace, "utf8")).toContain("ls-files");
});
