// Git URLs, revisions, and vital.config.json.
import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { openVital } from "@vital/engine";
import { gitServer } from "@vital/testing/git-server";
import { rowsOf, workspace } from "@vital/testing/workspace";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";

const functionsOf = async (vital) =>
  (await rowsOf(vital, "object")).filter(({ kind }) => kind === "function").map(({ repo, name }) => `${repo}:${name}`);

const origin = workspace({ "app/src/a.py": "def one(): pass\n" }, afterAll);
let template;
beforeAll(() => {
  const { root, commit, git, write } = origin;
  const first = commit("app");
  git("app", "tag", "-a", "v1", "-m", "First");
  write("app/src/a.py", "def two(): pass\n");
  template = { folder: join(root, "app"), first, second: commit("app") };
  write("app/src/a.py", "def three(): pass\n");
});

/** A repo whose tag v1 has `one`, whose branch has `two`, and whose working tree has `three`. */
function history() {
  const space = workspace();
  cpSync(template.folder, join(space.root, "app"), { recursive: true });
  return { ...space, ...template, url: pathToFileURL(join(space.root, "app")).href };
}

const everyFileIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((path) => join(folder, path))
    .filter((path) => statSync(path).isFile());

describe("a git URL", () => {
  test("is named after its path, and a refresh parses what its new commit changed", async () => {
    const { root, vital, url, second, write, commit } = history();
    expect((await vital.index({ sources: [url] })).repos).toMatchObject([{ name: "app", commit: second, parsed: 1 }]);
    expect(await functionsOf(vital)).toEqual(["app:two"]);
    write("app/src/a.py", "def two(): pass\n");
    write("app/b.py", "def four(): pass\n");
    const third = commit("app");
    expect((await vital.index()).repos).toMatchObject([{ commit: third, files: 2, parsed: 1 }]);
    expect((await vital.provenance({ target: "app/b.py:1" })).matches[0]).toMatchObject({
      commit: third,
      dirty: false,
    });
    expect((await vital.index({ sources: [`${url}/`] })).repos).toMatchObject([{ name: "app", parsed: 0 }]);
    await vital.remove({ repo: "app" });
    expect(readdirSync(join(root, ".cache/clones"))).toEqual([]);
  });

  test("takes a tag, a commit, a short commit or an ancestor, and remembers it", async () => {
    const { vital, url, first, second } = history();
    for (const ref of ["v1", first, first.slice(0, 8), "HEAD~1"]) {
      expect((await vital.index({ sources: [url], ref })).repos[0].commit).toBe(first);
    }
    expect((await vital.index()).repos[0].commit).toBe(first);
    expect((await vital.index({ sources: [url], ref: "" })).repos[0].commit).toBe(second);
  });

  test("may hold a login, which is used and kept nowhere", async () => {
    const { root, vital, second } = history();
    const host = await gitServer(root, "ci:placeholder/token");
    const report = await vital.index({ sources: [`http://ci:placeholder%2Ftoken@${host}/app.git`] });
    expect(report.repos).toMatchObject([{ name: "app", commit: second }]);
    expect((await vital.status()).repos[0].source).toBe(`http://${host}/app.git`);
    for (const file of everyFileIn(root)) expect(readFileSync(file).includes("placeholder"), file).toBe(false);

    await expect(vital.index()).rejects.toThrow(/Cannot fetch http:\/\/127.*VITAL_GIT_CREDENTIALS/);
    vi.stubEnv("VITAL_GIT_CREDENTIALS", `https://a:b@example.invalid http://ci:placeholder%2Ftoken@${host}`);
    expect((await vital.index()).repos[0].commit).toBe(second);
  });

  test.each([
    ["http://ci:placeholder-wrong@HOST/app", /Authentication failed/],
    ["http://placeholder@HOST/app", /Cannot fetch/],
    ["http://ci:place/placeholder@HOST/app", /malformed/],
    ["http://HOST/app?token=placeholder", /malformed/],
    ["ftp://ci:placeholder@HOST/app", /cannot start with ftp/],
    ["a/b=http://ci:placeholder@HOST/app", /no folder at/],
  ])("%s fails without repeating its secret", async (url, message) => {
    const { root, vital } = history();
    const source = url.replace("HOST", await gitServer(root, "ci:right"));
    const error = await vital.index({ sources: [source] }).catch((caught) => caught);
    expect(error.message).toMatch(message);
    expect(error.message).not.toContain("placeholder");
  });

  test("that cannot be fetched leaves the graph as it was", async () => {
    const { vital, url } = history();
    await vital.index({ sources: [url] });
    await expect(vital.index({ sources: [url], ref: "nope" })).rejects.toThrow(/has no revision "nope"/);
    await expect(vital.index({ sources: [`${url}-gone`] })).rejects.toThrow(/Cannot fetch .*app-gone/);
    expect((await vital.index()).repos).toMatchObject([{ name: "app", parsed: 0 }]);
  });
});

describe("a folder's revision", () => {
  test("is indexed without touching the checkout, until it is cleared", async () => {
    const { vital, git, first } = history();
    git("app", "remote", "add", "origin", "https://ci:placeholder@github.com/team/app.git");
    await vital.index({ sources: ["app/src"], ref: "HEAD~1" });
    expect(await functionsOf(vital)).toEqual(["src:one"]);
    expect((await vital.provenance({ target: "src/a.py:1" })).matches[0].url).toBe(
      `https://github.com/team/app/blob/${first}/src/a.py#L1-L1`,
    );
    expect(git("app", "status", "--short")).toBe("M src/a.py");
    await vital.index({ sources: ["app/src"], ref: "" });
    expect(await functionsOf(vital)).toEqual(["src:three"]);
  });

  test.each([
    [{ sources: ["app"], ref: "--upload-pack=true" }, /"ref" must be a branch/],
    [{ sources: ["app"], ref: "main:main" }, /"ref" must be a branch/],
    [{ sources: ["app"], ref: "nope" }, /has no revision "nope"/],
    [{ sources: ["plain"], ref: "main" }, /not a git checkout/],
    [{ sources: ["app/later"], ref: "v1" }, /not a folder in commit/],
    [{ ref: "v1" }, /--ref needs a repo/],
    [{ sources: ["app"], every: "5m" }, /Add --queue/],
    [{ sources: ["app"], queue: true }, /needs a store that workers share/],
  ])("%j is a wrong call", async (request, message) => {
    const { vital, write } = history();
    for (const path of ["plain/a.py", "app/later/a.py"]) write(path, "");
    await expect(vital.index(request)).rejects.toMatchObject({
      kind: "usage",
      message: expect.stringMatching(message),
    });
  });
});

describe("vital.config.json", () => {
  test("lists repos with their refs and excludes, and is found from a folder below", async () => {
    const { root, url, write } = history();
    for (const path of ["lib/a.py", "lib/gen/b.py", "extra/a.py"]) write(path, "def f(): pass\n");
    const save = (repos) => write("vital.config.json", `\uFEFF{\r\n// Ours\r\n"repos": ${JSON.stringify(repos)},\r\n}`);
    save([
      { source: url, name: "old", ref: "v1" },
      { source: "lib", exclude: ["gen/"] },
    ]);
    const vital = openVital({ cwd: join(root, "lib/gen"), store: join(root, "store") });
    await vital.index({ sources: ["..", "../../extra"] });
    expect(await functionsOf(vital)).toEqual(["extra:f", "lib:f"]);
    expect((await vital.index()).repos.map(({ name }) => name)).toEqual(["old", "lib", "extra"]);
    expect(await functionsOf(vital)).toEqual(["extra:f", "lib:f", "old:one"]);
    save([{ source: url, name: "old" }, "lib"]);
    await vital.index();
    expect(await functionsOf(vital)).toEqual(["extra:f", "lib:f", "lib:f", "old:two"]);
    save(["absent", "lib"]);
    expect((await vital.index({ sources: [".."] })).repos).toMatchObject([{ name: "lib" }]);
    await vital.close();
  });

  test.each([
    ['{\n"repos": [oops]}', /vital.config.json: Line 2 is not JSON/],
    ["", /Line 1 is not JSON/],
    ['{"repo": []}', /cannot have "repo". Its fields are: workspace, repos/],
    ['{"repos": [{"source": "r", "every": "soon"}]}', /"repos\[0\].every" must be a time/],
    ['{"repos": [{"source": "r", "name": "a/b"}]}', /"repos\[0\].name" must be a name/],
    ['{"repos": [{"source": "r", "name": "a\\u0000"}]}', /another control character in it/],
    ['{"providers": ["r"]}', /"providers" must name a repo for each package, as in/],
    ['{"providers": {"ui": "../r"}}', /"providers.ui" must be the name of a repo/],
    ['{"repos": [{"source": "r", "providers": {"ui": null}}]}', /"repos\[0\].providers.ui" must be the name of a repo/],
    ['{"repos": [{"source": "r", "name": ""}]}', /"repos\[0\].name" must not be empty/],
    ['{"repos": ["r/a.py"]}', /vital.config.json: r\/a.py is a file/],
  ])("%j is refused, with its place", async (config, message) => {
    const { vital } = workspace({ "r/a.py": "", "vital.config.json": config });
    await expect(vital.index()).rejects.toMatchObject({ kind: "usage", message: expect.stringMatching(message) });
  });
});
