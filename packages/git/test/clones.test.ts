// Repositories that a plain fetch cannot take: those with SHA-256 ids, and partial clones.

import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { historiesOf } from "@vital/history";
import { ALL_REPOS } from "@vital/model";
import { gitServer } from "@vital/testing/git-server";
import { rowsOf, storeOf, workspace } from "@vital/testing/workspace";
import { describe, expect, test, vi } from "vitest";

const code = (value) => `def total():\n    return ${value}\n`;

function threeCommits(format) {
  const space = workspace({ "app/src/a.py": code(0), "app/b.py": "def other(): pass\n" });
  space.git("app", "init", "-q", `--object-format=${format}`);
  for (const key of ["allowFilter", "allowAnySHA1InWant"]) space.git("app", "config", `uploadpack.${key}`, "true");
  const commits = [1, 2, 3].map((value) => {
    space.write("app/src/a.py", code(value));
    return space.commit("app");
  });
  return { ...space, commits, url: pathToFileURL(join(space.root, "app")).href };
}

const textOf = async (vital) => (await vital.context({ query: "total" })).text;

describe.each([
  ["sha256", "sha1", ["http", "folder"]],
  ["sha1", "sha256", ["file"]],
])("a %s repo, where git's default is %s", (format, preferred, kinds) => {
  test.each(kinds)("is indexed from a %s source, and has its history", async (kind) => {
    const { root, vital, url, commits, write } = threeCommits(format);
    const source = { file: url, http: `http://${await gitServer(root, "ci:x")}/app`, folder: "app" }[kind];
    write("gitconfig", `[init]\ndefaultObjectFormat = ${preferred}\n`);
    vi.stubEnv("GIT_CONFIG_GLOBAL", join(root, "gitconfig"));
    vi.stubEnv("GIT_DEFAULT_HASH", preferred);
    vi.stubEnv("VITAL_GIT_CREDENTIALS", source.replace("//", "//ci:x@").replace(/app$/, ""));
    expect((await vital.index({ sources: [source], ref: commits[0] })).repos[0].commit).toBe(commits[0]);
    expect((await vital.index({ sources: [source], ref: "HEAD" })).repos[0].commit).toBe(commits[2]);
    const history = { introduced: { hash: commits[0] }, lastChanged: { hash: commits[2] }, notes: [] };
    for (const _ of ["from its clone", "without one"]) {
      expect((await vital.provenance({ target: "total", history: true })).matches[0]).toMatchObject({
        dirty: false,
        history,
      });
      rmSync(join(root, ".cache"), { recursive: true, force: true });
    }
  });
});

describe("a partial clone", () => {
  function partial(filter, format) {
    const space = threeCommits(format);
    // Some machines forbid git to fill a clone's gaps, which its own checkout needs.
    vi.stubEnv("GIT_NO_LAZY_FETCH", "0");
    space.git(".", "clone", "-q", `--filter=${filter}`, space.url, "part");
    return space;
  }

  test.each([
    ["blob:none", "sha1", [0, 2, 1]],
    ["tree:0", "sha256", [1]],
  ])("with %s and %s gives any revision and its history, and is left as it was", async (filter, format, order) => {
    const { vital, options, git, commits } = partial(filter, format);
    const before = git("part", "count-objects", "-v");
    for (const at of order) {
      expect((await vital.index({ sources: ["part/src"], ref: commits[at] })).repos[0].commit).toBe(commits[at]);
      expect(await textOf(vital)).toContain(code(at + 1));
      const [repo] = await storeOf(options).read(ALL_REPOS, (snapshot) => snapshot.repoRecords());
      expect(await historiesOf([{ ids: ["src/a.py#total"], text: code(at + 1) }], repo)).toMatchObject([
        { introduced: { hash: commits[0] }, lastChanged: { hash: commits[at] }, uncommitted: false, notes: [] },
      ]);
    }
    expect(git("part", "count-objects", "-v")).toBe(before);
  });

  test("gives a commit that was never pushed", async () => {
    const { vital, git, write, commit } = partial("tree:0", "sha256");
    git("part", "checkout", "-q", "HEAD~2");
    write("part/c.py", "def local(): pass\n");
    await vital.index({ sources: ["part"], ref: commit("part") });
    expect((await rowsOf(vital, "object")).map(({ name }) => name)).toEqual(expect.arrayContaining(["local", "total"]));
  });

  test("needs its remote only for what it lacks, and says so", async () => {
    const { root, vital } = partial("blob:none", "sha1");
    renameSync(join(root, "app"), join(root, "gone"));
    await vital.index({ sources: ["part"], ref: "HEAD" });
    expect(await textOf(vital)).toContain(code(3));
    await expect(vital.index({ sources: ["part"], ref: "HEAD~1" })).rejects.toThrow(
      /Cannot fetch what the partial clone .*part lacks from file:.*app \(.*\)\. Check the URL\.$/,
    );
    const url = pathToFileURL(join(root, "part")).href;
    await expect(vital.index({ sources: [`x=${url}`], ref: "HEAD~1" })).rejects.toThrow(/is a partial clone/);
  });
});

test("a damaged repository is not blamed on the login", async () => {
  const { root, vital, url, git } = threeCommits("sha1");
  const blob = git("app", "rev-parse", "HEAD:b.py");
  rmSync(join(root, "app/.git/objects", blob.slice(0, 2), blob.slice(2)));
  await expect(vital.index({ sources: [url] })).rejects.toThrow(new RegExp(`${blob}.*lacks objects`));
});
