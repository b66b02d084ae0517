import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { allThatIsStored, rowsOf } from "@vital/testing/workspace";
import { expect, test } from "vitest";
import { DRAIN, damRepo, FRAMES, subjects, traceOf } from "./dam.ts";

const dam = damRepo();
const damInFolder = damRepo("src/");
const TRACE = traceOf(...Object.values(FRAMES));

const SOURCES = {
  "a checkout": async () => [dam(), "app"],
  "a URL": async () => {
    const space = dam();
    return [space, space.url];
  },
  "a folder of a checkout": async () => [damInFolder(), "app=app/src"],
  "a partial clone": async () => {
    const space = dam();
    space.git("app", "config", "uploadpack.allowFilter", "true");
    space.git("app", "config", "uploadpack.allowAnySHA1InWant", "true");
    space.git(".", "clone", "-q", "--filter=blob:none", space.url, "partial");
    return [space, "app=partial"];
  },
};

test.each(Object.keys(SOURCES))("a trace is read at a tag of %s, with what each object is today", async (kind) => {
  const [{ vital, index, hashOf }, source] = await SOURCES[kind]();
  await index([source]);
  const before = await rowsOf(vital);
  const { matches, notes } = await vital.provenance({ text: TRACE, ref: "v1.0.0" });
  expect(notes).toBeUndefined();
  for (const [at, match] of matches.entries()) {
    const line = Object.values(FRAMES)[at][1];
    expect(match).toMatchObject({ confidence: "exact", commit: hashOf("v1.0.0"), ref: "v1.0.0", lines: [line, line] });
    expect(match.since.notes).toEqual([]);
  }
  expect(matches.map(({ object, today, since }) => [object.id, since.status, today?.id, since.lines?.[0]])).toEqual([
    ["app/works/dam.py#open_sluice", "moved", "app/works/gate.py#raise_gate", 6],
    ["app/works/dam.py#drain_reservoir", "gone", undefined, undefined],
    ["app/works/wall.py#inspect", "changed", "app/works/wall.py#inspect", 9],
    ["app/works/wall.py#steady", "same", "app/works/wall.py#steady", 5],
    ["app/works/pump.py#Pump.prime", "changed", "app/works/pump.py#Pump.prime", 7],
    ["app/works/still.py#still", "same", "app/works/still.py#still", 2],
  ]);
  const [sluice, drain, inspect] = matches.map(({ since }) => since);
  expect(subjects(sluice.moves.map(({ commit }) => commit))).toEqual(["Move (#5)", "Rename (#2)"]);
  expect([matches[1].today, drain.removedBy.pullRequest]).toEqual([null, 4]);
  expect(subjects(inspect.changes)).toEqual(["Count once", "Scan deeper (#3)"]);
  expect(await rowsOf(vital)).toEqual(before);
});

test("every kind of target, a snippet and a diff are found at a revision, and its history ends there", async () => {
  const { vital, index, git } = dam();
  await index(["app"]);
  const idAt = async (request) => (await vital.provenance({ ...request, ref: "v1.0.0" })).matches[0]?.object.id;
  const DRAINING = "app/works/dam.py#drain_reservoir";
  for (const target of ["drain_reservoir", "dam.drain_reservoir", "works/dam.py:8", DRAINING])
    expect(await idAt({ target })).toBe(DRAINING);
  expect(await idAt({ text: DRAIN })).toBe(DRAINING);
  expect(await idAt({ text: DRAIN.replaceAll("valves", "taps") })).toBe(DRAINING);
  expect(await idAt({ text: git("app", "diff", "v1.0.0", "v1.1.0", "--", "works/dam.py") })).toBe(
    "app/works/dam.py#open_sluice",
  );
  const [{ history }] = (await vital.provenance({ target: "wall.py:9", ref: "1.1.0", history: true })).matches;
  expect(subjects([history.lastChanged, history.blame[0].commit])).toEqual(["Scan deeper (#3)", "Scan deeper (#3)"]);
});

test("show gives the old text, also under today's name, and says when there was none", async () => {
  const { vital, index } = dam();
  await index(["app"]);
  expect(await vital.show({ target: "raise_gate", ref: "app=v1.0.0" })).toMatchObject({
    text: expect.stringMatching(/^def open_sluice/),
    url: expect.stringMatching(/works\/dam\.py#L1-L4$/),
    today: { id: "app/works/gate.py#raise_gate" },
    notes: ["In v1.0.0, app/works/gate.py#raise_gate was app/works/dam.py#open_sluice."],
  });
  const failure = (target) => vital.show({ target, ref: "v1.0.0" }).catch(({ message }) => message);
  expect(await failure("novelty")).toMatch(/is not in app at v1.0.0. It was introduced by .*Pass the context/);
  expect(await failure("never")).toMatch('"never" is not in app at v1.0.0');
  expect(await failure("works/pump.py:8")).toMatch("has only 5 lines in app at v1.0.0");
});

test("changes on both sides of a merge, on a release branch and in the working tree are told apart", async () => {
  const { vital, index, git, write, commit } = dam();
  const edit = (first, last, message) => {
    write("app/works/still.py", `def still():\n    a = ${first}\n    b = 0\n    c = 0\n    d = ${last}\n`);
    return message && commit("app", message);
  };
  const base = edit(0, 0, "Base");
  git("app", "checkout", "-qb", "release");
  edit(7, 7, "Hotfix");
  git("app", "checkout", "-qb", "side", base);
  edit(1, 0, "Side");
  git("app", "checkout", "-qb", "trunk", base);
  edit(0, 2, "Trunk");
  git("app", "merge", "-q", "--no-edit", "side");
  edit(1, 3);
  await index(["app"]);
  const { since } = await vital.show({ target: "still", ref: "release" });
  expect([subjects(since.changes).sort(), subjects(since.unmerged)]).toEqual([["Side", "Trunk"], ["Hotfix"]]);
  expect(since.notes).toEqual(["It has changes that are not committed."]);
});

test("a revision applies to the repos that have it, or to the one that is named", async () => {
  const { vital, index, write, commit, git } = dam();
  write("lib/works/tool.py", "def tool():\n    return 1\n");
  commit("lib");
  git("lib", "tag", "lib-2.0.0");
  write("lib/works/tool.py", "def tool():\n    return 2\n");
  commit("lib");
  await index(["app", "lib"]);
  const text = traceOf(FRAMES.sluice, ["tool.py", 2, "tool", "return 1"]);
  const one = await vital.provenance({ text, ref: "v1.0.0" });
  expect(one.matches.map(({ ref }) => ref)).toEqual(["v1.0.0", undefined]);
  expect(one.notes).toEqual([expect.stringContaining("--ref lib=REV")]);
  const both = await vital.provenance({ text, ref: ["v1.0.0", "lib=2.0.0"] });
  expect(both.matches.map(({ confidence, since }) => `${confidence} ${since.status}`)).toEqual([
    "exact moved",
    "exact changed",
  ]);
  await expect(vital.show({ target: "tool", ref: "v1.0.0" })).rejects.toThrow('lib has no revision "v1.0.0"');
  expect((await vital.show({ target: "drain_reservoir", ref: "v1.0.0" })).today).toBeNull();
  await expect(vital.show({ target: "tool", ref: "nope=v9" })).rejects.toThrow('No repo is called "nope"');
  await expect(vital.show({ target: "tool", ref: ["lib=a", "lib=b"] })).rejects.toThrow("only one revision");
});

test("a URL's branch is fetched each time, and a new tag when it is asked for", async () => {
  const { vital, index, url, git, write, commit } = dam();
  await index([url]);
  for (const value of [5, 6]) {
    write("app/works/still.py", `def still():\n    return ${value}\n`);
    commit("app", `Return ${value}`);
    git("app", "branch", "-f", "live");
    git("app", "tag", `v2.${value}`);
    for (const ref of value === 5 ? ["v2.5", "live"] : ["live"])
      expect((await vital.show({ target: "still", ref })).text).toContain(value);
  }
  expect((await vital.show({ target: "inspect", ref: "HEAD~2" })).since.changes).toMatchObject([
    { subject: "Count once" },
  ]);
});

test("an unknown revision, a shallow clone, a missing checkout and a plain folder each name their cause", async () => {
  const { vital, index, git, url, root, write } = dam();
  git(".", "clone", "-q", "--depth=1", url, "cut");
  write("plain/a.py", "def a():\n    pass\n");
  await index(["app", "cut", "plain"]);
  const failure = (ref) => vital.show({ target: "app/works/still.py", ref }).catch(({ message }) => message);
  expect(await failure("app=v7")).toMatch(/^app has no revision "v7".* such as v1.1.0, v1.0.0/);
  expect(await failure("cut=v1.0.0")).toMatch(/^cut is a shallow clone.*git fetch --unshallow --tags/);
  expect(await failure("plain=v1")).toMatch("a folder with no commits");
  for (const ref of [`--output=${join(root, "ran")}`, "app=--all", "-p", "", "HEAD:works", "a\nb"])
    expect(await failure(ref)).toMatch(/is no revision|No repo is called/);
  expect(existsSync(join(root, "ran"))).toBe(false);

  git("cut", "fetch", "-q", "--depth=1", "origin", "tag", "v1.0.0");
  const { today, since } = await vital.show({ target: "cut/works/dam.py#open_sluice", ref: "cut=v1.0.0" });
  expect([today.id, since.moves[0].commit]).toEqual(["cut/works/gate.py#raise_gate", null]);
  const edited = (await vital.show({ target: "cut/works/wall.py#inspect", ref: "cut=v1.0.0" })).since;
  expect(edited).toMatchObject({
    status: "changed",
    changes: [],
    unmerged: [],
    notes: [expect.stringContaining("lacks commits")],
  });
  rmSync(join(root, "cut"), { recursive: true });
  expect(await failure("cut=v1.0.0")).toMatch("No checkout at");
});

test("a revision shows no secret and no excluded file, stores nothing, and runs no program of the repo's", async () => {
  const { vital, git, write, commit, root, options } = dam();
  const token = `ghp_${"a1B2c3D4e5".repeat(4).slice(0, 36)}`;
  write("app/works/login.py", `def log_in():\n    return connect(token="${token}")\n`);
  write("app/.env", `TOKEN=${token}\n`);
  write("app/private/plan.py", "def takeover():\n    pass\n");
  const ref = commit("app");
  git("app", "rm", "-qr", "works/login.py", ".env", "private");
  commit("app");
  write("app/.git/info/attributes", "* diff=trap filter=trap\n");
  for (const name of ["diff.external", "diff.trap.textconv", "filter.trap.smudge", "core.pager"])
    git("app", "config", name, `touch ${join(root, "ran")}; cat`);
  await vital.index({ sources: ["app"], exclude: ["private/"] });
  const shown = await vital.show({ target: "log_in", ref });
  expect(shown.text).toContain("connect(token=");
  expect(JSON.stringify(shown)).not.toContain(token);
  await expect(vital.show({ target: "app/.env", ref })).rejects.toThrow("skipped (secrets");
  await expect(vital.show({ target: "app/private/plan.py", ref })).rejects.toThrow("skipped (excluded)");
  await expect(vital.provenance({ target: "takeover" })).rejects.toThrow(/^"takeover" is not in the index\. /);
  expect(await allThatIsStored(options)).not.toContain("log_in");
  expect(existsSync(join(root, "ran"))).toBe(false);
});

test("a permalink is a target at its own commit, and a walk goes on from what it has become", async () => {
  const { vital, index, hashOf, git, root } = dam();
  git("app", "branch", "release/one", "v1.0.0");
  await index(["app"]);
  const link = (revision, rest) => `https://github.com/acme/app/blob/${revision}/works/${rest}`;
  for (const revision of [hashOf("v1.0.0"), "v1.0.0", "release/one"]) {
    const [match] = (await vital.provenance({ target: link(revision, "dam.py#L3") })).matches;
    expect(match).toMatchObject({
      object: { name: "open_sluice" },
      commit: hashOf("v1.0.0"),
      today: { name: "raise_gate" },
    });
  }
  expect((await vital.show({ target: link("v1.0.0", "pump.py#L1-L5") })).object.name).toBe("Pump");
  expect(await vital.callers({ target: link("v1.0.0", "dam.py#L3") })).toMatchObject({
    targets: [{ name: "raise_gate" }],
    notes: [expect.stringContaining("which is now app/works/gate.py#raise_gate")],
  });
  await expect(vital.callers({ target: link("v1.0.0", "dam.py#L8") })).rejects.toThrow(/removed by .*Stop draining/);
  await expect(vital.show({ target: link("v1.0.0", "new.py") })).rejects.toThrow("is not a file in app at v1.0.0");
  await expect(vital.show({ target: link("v1.0.0", "dam.py"), ref: "v1.1.0" })).rejects.toThrow("its own revision");
  await expect(vital.show({ target: "https://github.com/acme/other/blob/main/a.py" })).rejects.toThrow(
    "No indexed repo is from",
  );

  // A link to the indexed commit needs no git.
  const { url, object } = await vital.show({ target: "Pump" });
  rmSync(join(root, "app"), { recursive: true });
  expect((await vital.show({ target: url })).object).toEqual(object);
});
