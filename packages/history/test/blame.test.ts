import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describeProvenance } from "@vital/describe";
import { openReader } from "@vital/history";
import { REMIND } from "@vital/testing/billing";
import { notebook } from "@vital/testing/notebooks";
import { workspace } from "@vital/testing/workspace";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";

const SENT = REMIND.replace("outbox.queue", "outbox.send");
const QUOTED = SENT.replace('"reminder"', "'reminder'");
const KEEP = "def keep():\n    return 1\n";

const historyAt = async (vital, target) => (await vital.provenance({ target, history: true })).matches[0].history;
const subjects = ({ blame }) => blame.map(({ lines, commit }) => `${lines.join("-")} ${commit.subject}`);
const blameAt = async (vital, target) => subjects(await historyAt(vital, target));

function repo(space = workspace(), format = "sha1") {
  space.git(".", "init", "-q", "-b", "main", `--object-format=${format}`, "r");
  const git = (...words) => space.git("r", ...words);
  const step = (message, files) => {
    for (const [path, text] of Object.entries(files)) space.write(`r/${path}`, text);
    git("add", "-A");
    git("commit", "-qm", message);
    return git("rev-parse", "HEAD");
  };
  return { ...space, git, step, url: pathToFileURL(join(space.root, "r")).href };
}

describe("a function that is edited, restyled and moved", () => {
  const space = workspace({}, afterAll);
  const { vital, root, write } = space;
  const STORY = ["4-6 Start", "7-7 Send at once (#7)", "8-8 Start"];
  let url;
  let git;

  beforeAll(async () => {
    let step;
    ({ git, step, url } = repo(space, "sha256"));
    step("Start", { "src/old.py": `${KEEP}\n${REMIND}` });
    git("tag", "v1");
    step("Send at once (#7)", { "src/old.py": `${KEEP}\n${SENT}` });
    const restyled = step("Single quotes", { "src/old.py": `${KEEP}\n${QUOTED}` });
    step("Tabs", { "src/old.py": `${KEEP}\n${QUOTED.replaceAll("    ", "\t")}` });
    step("Move", {
      "src/old.py": KEEP,
      "src/new.py": `import outbox\n\n\n${QUOTED}`,
      ".git-blame-ignore-revs": `\uFEFF${restyled.slice(0, 9)} # Quotes\r\n# ${restyled}\r\n\r\n${"a".repeat(64)}\r\nnonsense\r\n`,
    });
    git("tag", "v2");
    git("remote", "add", "origin", "git@github.com:team/r.git");
    git("config", "blame.ignoreRevsFile", "missing");
    write("r/.git/info/attributes", "* diff=trap filter=trap\n");
    for (const name of ["diff.trap.textconv", "diff.external", "filter.trap.clean", "filter.trap.smudge"])
      git("config", name, `touch ${join(root, "ran")}; cat`);
    git("config", "uploadpack.allowFilter", "true");
    await vital.index({ sources: ["r=r/src", `far=${url}`] });
  });

  test.each(["r/new.py#remind", "far/src/new.py#remind"])("has each line's own commit, as %s", async (id) => {
    const history = await historyAt(vital, id);
    expect(subjects(history)).toEqual(STORY);
    expect(history).toMatchObject({ firstTag: "v1", uncommittedLines: [], notes: [] });
    expect(existsSync(join(root, "ran"))).toBe(false);
  });

  test("gives two frames in it their own lines, and prints those first", async () => {
    const frame = (line) => `  File "/srv/new.py", line ${line}, in remind\n`;
    const text = `Traceback (most recent call last):\n${frame(6)}${frame(7)}TypeError: no`;
    const answer = await vital.provenance({ text, history: true, repos: ["r"] });
    expect(answer.matches.map(({ history }) => subjects(history))).toEqual([["6-6 Start"], [STORY[1]]]);
    expect(describeProvenance(answer).join("\n")).toMatch(
      /#remind, line 7 .*\n +line 7: \w{10} \S+ Test: Send at once \(#7\) https:\/\/github.com\/team\/r\/pull\/7\n.*\n +introduced: .*first tag v1; 1 move; /,
    );
  });

  test("is blamed as of the revision that is asked for", async () => {
    const { matches } = await vital.provenance({ target: "r/old.py:7", ref: "v1", history: true, repos: ["r"] });
    expect(subjects(matches[0].history)).toEqual(["7-7 Start"]);
  });

  test("credits no line to a shallow clone's oldest commit, and none that a partial clone cannot see", async () => {
    vi.stubEnv("GIT_NO_LAZY_FETCH", "0");
    git("clone", "-q", "--depth=5", url, "../whole");
    git("clone", "-q", "--depth=4", url, "../cut");
    git("clone", "-q", "--filter=blob:none", url, "../part");
    await vital.index({ sources: ["whole", "cut", "part"] });
    expect(await blameAt(vital, "whole/src/new.py#remind")).toEqual(STORY);
    expect(await historyAt(vital, "cut/src/new.py:4-5")).toMatchObject({
      blame: [],
      firstTag: null,
      notes: [expect.stringMatching(/No commit is credited with lines 4-5, which may be older .* shallow/)],
    });
    expect(await historyAt(vital, "part/src/new.py:7")).toMatchObject({
      blame: [],
      notes: [expect.stringMatching(/No commit is credited with line 7\. .* partial one with --ref/)],
    });
  });

  test("keeps its lines' commits through edits and a move that are not committed", async () => {
    const edited = QUOTED.replace("    return", "    letter.sign()\n    return");
    write("r/src/new.py", `# Letters\r\n${edited.replaceAll("\n", "\r\n")}`);
    await vital.index({ sources: ["r=r/src"] });
    const history = await historyAt(vital, "r/new.py:2-7");
    expect(subjects(history)).toEqual(["2-4 Start", "5-5 Send at once (#7)", "7-7 Start"]);
    expect(history.uncommittedLines).toEqual([[6, 6]]);
    rmSync(join(root, "r/src/new.py"));
    write("r/src/newer.py", edited);
    await vital.index({ sources: ["r=r/src"] });
    expect(await blameAt(vital, "r/newer.py:4-5")).toEqual(["4-4 Send at once (#7)"]);
  });
});

test("a commit has the pull request that first brought it in, and a backport counts for the first tag", async () => {
  const { vital, git, step, index } = repo();
  const merge = (into, branch, message) => {
    git("checkout", "-q", into);
    git("merge", "-q", "--no-ff", "-m", message, branch);
  };
  step("Fix #12", { "direct.py": KEEP });
  git("tag", "v0");
  git("branch", "release");
  git("checkout", "-qb", "stable");
  step("Squashed (#3)", { "squashed.py": "A = 1\n" });
  git("checkout", "-qb", "fix");
  const fix = step("Fix #13", { "fix.py": REMIND });
  git("checkout", "-q", "main");
  const later = step("Meanwhile", { "meanwhile.py": "B = 1\n" });
  merge("fix", later, "Merge branch 'main' into fix");
  merge("stable", "fix", "Merge pull request #5 from a/fix");
  git("checkout", "-q", "release");
  git("cherry-pick", fix);
  git("tag", "v0.1");
  merge("main", "stable", "Merge pull request #9 from a/stable");
  git("tag", "v1");
  await index(["r"]);
  const found = [];
  for (const file of ["direct", "squashed", "fix", "meanwhile"]) {
    const { blame, firstTag } = await historyAt(vital, `${file}.py:1`);
    found.push([blame[0].commit.pullRequest, firstTag]);
  }
  expect(found).toEqual([
    [null, "v0"],
    [3, "v1"],
    [5, "v0.1"],
    [null, "v1"],
  ]);
});

test("in a shallow clone, a branch's pull request is not given to the older commits that it started from", async () => {
  const { root, git, step, url } = repo();
  step("Start", { "a.py": KEEP });
  const direct = step("Direct", { "direct.py": KEEP });
  git("checkout", "-qb", "side");
  step("Side", { "side.py": KEEP });
  git("checkout", "-q", "main");
  for (const count of [1, 2, 3, 4]) git("commit", "-q", "--allow-empty", "-m", `Later ${count}`);
  git("merge", "-q", "-m", "Merge pull request #5 from a/side", "side");
  git("clone", "-q", "--depth=4", url, "../cut");
  const record = { name: "cut", source: join(root, "cut"), commit: git("rev-parse", "HEAD"), remote: null, prefix: "" };
  const { reader, close } = await openReader(record, { fetches: false });
  expect(await reader.describe(direct).finally(close)).toMatchObject({ subject: "Direct", pullRequest: null });
});

test("files whose lines git counts otherwise are blamed by their text", async () => {
  const { vital, step, root, index } = repo();
  const forms = (text, runs, name = "cells") => ({
    [`${name}.ipynb`]: JSON.stringify(JSON.parse(notebook([text.trimEnd()], { runs }))),
    "wide.py": Buffer.from(`\uFEFF# 上\n${text}`, "utf16le"),
    "mac.py": `# Old\n${text}`.replaceAll("\n", "\r"),
  });
  step("Start", { ...forms(REMIND, 0), "empty.py": "" });
  step("Conflict", { "cells.ipynb": "<<<<<<< HEAD\n{" });
  step("Send", forms(SENT, 1));
  const restyled = step("Quotes", forms(QUOTED, 2));
  rmSync(join(root, "r/cells.ipynb"));
  step("Rename", { ...forms(QUOTED, 3, "letters"), ".git-blame-ignore-revs": restyled });
  await index(["r"]);
  for (const path of ["letters.ipynb", "wide.py", "mac.py"])
    expect(await blameAt(vital, `${path}:2-6`), path).toEqual(["2-4 Start", "5-5 Send", "6-6 Start"]);
  expect(await historyAt(vital, "empty.py")).toMatchObject({ blame: [], uncommittedLines: [], notes: [] });
});

test("a secret shows in no subject, and its line in an edited file is credited to nobody", async () => {
  const { vital, step, write, index } = repo();
  const [old, rotated] = ["a1B2c3D4e5F6", "z9Y8x7W6v5U4"].map((part) => `ghp_${part.repeat(3)}`);
  step(`Use ${old}`, { "keys.py": `def key():\n    return "${old}"\n` });
  write("r/keys.py", `def key():\n    return "${rotated}"\n`);
  await index(["r"]);
  const history = await historyAt(vital, "key");
  expect(history.blame.map(({ lines }) => lines)).toEqual([[1, 1]]);
  expect(history.notes).toEqual([expect.stringMatching(/line 2: .*secret/)]);
  expect(JSON.stringify(history)).not.toContain(old);
});

test("a method is not taken for one of its name in another class, or in a string", async () => {
  const { vital, step, index } = repo();
  const method = (value) => `    def run(self):\n        return ${value}\n`;
  const file = (own) => `class A:\n    pass\n${own}\n\nclass B:\n${method(0)}`;
  step("Start", { "a.py": file(""), "b.py": `class C:\n    """\n${method(0)}    """\n` });
  step("Add", { "a.py": file(method(1)), "b.py": `class C:\n${method(1)}` });
  step("Edit", { "a.py": file(method(2)), "b.py": `class C:\n${method(2)}` });
  await index(["r"]);
  for (const name of ["A.run", "C.run"]) expect((await historyAt(vital, name)).introduced.subject).toBe("Add");
});
