import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describeMismatches, describeVersions } from "@vital/describe";
import { INVENTORY_PARTS } from "@vital/model";
import { allThatIsStored, indexed, indexedOnce, reopened, storeOf, workspace } from "@vital/testing/workspace";
import { describe, expect, test } from "vitest";
import { listVersions } from "../src/index.ts";

const json = (value) => JSON.stringify(value);
const library = (name, version) => ({
  [`${name}/package.json`]: json({ name: `@acme/${name}`, version, main: "index.js" }),
  [`${name}/index.js`]: `export function ${name}() {}\n`,
});
const user = (folder, caller, range) => ({
  [`${folder}/package.json`]: json({ dependencies: { "@acme/tally": range } }),
  [`${folder}/use.js`]: `import { tally } from "@acme/tally";\nexport function ${caller}() {\n  tally();\n}\n`,
});
const lock = (versions) =>
  json({
    packages: Object.fromEntries(
      Object.entries(versions).map(([name, version]) => [`node_modules/${name}`, { version }]),
    ),
  });
const notesOf = async (vital, target) => (await vital.callees({ target })).notes;
const comparisons = async (vital, request = {}) =>
  (await vital.versions(request)).uses.map(({ repo, project, version, declared, comparison }) =>
    [project || repo, version ?? declared, comparison].filter(Boolean).join(" "),
  );

describe("in a workspace with one library and several users", () => {
  const space = indexedOnce({
    ...library("tally", "3.0.0"),
    ...user("shop", "count", "^1.0.0 || ^3.0.0"),
    "shop/package-lock.json": lock({ "@acme/tally": "1.2.0", lodash: "4.17.20", "x/node_modules/lodash": "4.17.21" }),
    "shop/gone.js": 'import { dropped } from "@acme/tally";\nexport const stale = () => dropped();\n',
    ...user("mono/open", "open", ">=2"),
    ...user("mono/old", "old", "^2.0.0"),
    ...user("mono/same", "same", "3.0.0"),
    ...user("mono/near", "near", "file:../../tally"),
    ...user("mono/next", "next", "next"),
    ...user("mono/examples/demo", "demo", "0.1.0"),
    "mono/broken/yarn.lock": "<<<<<<< HEAD\n",
    ...user("mono/broken", "broken", "*"),
    "mono/api/requirements.txt": "Flask_Cors==4.0\n",
    "mono/web/package.json": json({ dependencies: { lodash: "^4.17.0" } }),
  });
  const NOTE =
    'Another version: @acme/tally is indexed as 3.0.0, but pinned to 1.2.0 (shop/package-lock.json). For the pinned code, run "vital show tally/index.js#tally --ref 1.2.0".';

  test("each walk across the edge says so, and the lock file counts before the range", async () => {
    const { vital } = space;
    expect(await notesOf(vital, "count")).toEqual([NOTE]);
    expect((await vital.path({ from: "count", to: "tally" })).notes).toEqual([NOTE]);
    expect((await vital.neighbours({ target: "count" })).notes).toEqual([NOTE]);
    for (const walk of ["callers", "impact", "neighbours"]) {
      const { notes } = await vital[walk]({ target: "tally/index.js#tally" });
      expect(notes).toEqual([
        expect.stringMatching(/^Another version: (?=.*1\.2\.0 \(shop\/)(?=.*\^2\.0\.0 \(mono\/old\/package\.json\))/),
        "A pinned version may differ, since Vital could not read mono/broken/yarn.lock (it has a merge conflict).",
      ]);
    }
  });

  test("a call of what the indexed version lacks is explained too", async () => {
    expect(await notesOf(space.vital, "stale")).toEqual([expect.stringContaining("3.0.0, but pinned to 1.2.0")]);
  });

  test("the caller's nearest manifest decides, and nothing is claimed of what is unknown", async () => {
    expect(await notesOf(space.vital, "old")).toEqual([expect.stringContaining("--ref TAG")]);
    for (const target of ["open", "same", "near", "next"]) expect(await notesOf(space.vital, target)).toEqual([]);
    expect(await comparisons(space.vital, { repos: ["mono"] })).toEqual([
      "examples/demo 0.1.0 differs",
      "old ^2.0.0 differs",
      "same 3.0.0 same",
      "broken * admitted",
      "near local",
      "next next unknown",
      "open >=2 admitted",
    ]);
  });

  test("status lists the mismatches, without examples", async () => {
    expect(describeMismatches((await space.vital.status({ queue: false })).versions, false)).toEqual([
      "Libraries that are pinned at another version than the indexed one:",
      "  @acme/tally (npm), indexed from tally as 3.0.0:",
      "    1.2.0: shop/package.json, asks for ^1.0.0 || ^3.0.0, locked in package-lock.json",
      "    ^2.0.0, not locked: mono/old/package.json",
      "Versions may be missing, since 1 file could not be read:",
      "  mono/broken/yarn.lock (it has a merge conflict)",
    ]);
  });

  test("a package that is not indexed is found by any spelling and by version, also in a lock file alone", async () => {
    const { vital } = space;
    expect(describeVersions(await vital.versions({ package: "lodash@4.17.20" })).slice(0, 3)).toEqual([
      "lodash (npm), not indexed:",
      "  4.17.20: shop/package-lock.json, indirect",
      "  ^4.17.0, not locked: mono/web/package.json",
    ]);
    expect(await comparisons(vital, { package: "lodash >4.17.20" })).toEqual(["shop 4.17.21", "web ^4.17.0"]);
    expect(await comparisons(vital, { package: "lodash 3.0.0" })).toEqual([]);
    expect(await comparisons(vital, { package: "tally", repos: ["shop"] })).toEqual(["shop 1.2.0 differs"]);
    await expect(vital.versions({ package: "lodash react" })).rejects.toThrow('"react" is no version or range.');
    expect(await comparisons(vital, { package: "flask.cors==4.0.0" })).toEqual(["api 4.0"]);
    expect(await vital.versions({ package: "lodash", limit: 1 })).toMatchObject({
      total: 3,
      cut: [expect.any(String)],
    });
    expect(describeVersions(await vital.versions({ package: "absent" }))[0]).toBe(
      "Found no such use in the files that were read.",
    );
  });

  test("a snapshot tells nothing of a repo that is out of its scope", async () => {
    const within = (repos) =>
      storeOf(space.options).read({ repos }, async (snapshot) =>
        listVersions({ package: "@acme/tally", limit: 9 }, await snapshot.repoRecords(), snapshot),
      );
    expect(await within(["tally"])).toMatchObject({ libraries: [{ version: "3.0.0" }], uses: [], unread: [] });
    const { libraries, uses } = await within(["shop"]);
    expect([libraries, uses.map(({ version, indexed }) => [version, indexed])]).toEqual([[], [["1.2.0", undefined]]]);
  });
});

test("a version comes from the tags, and a commit after its tag is another version", async () => {
  const module = (version) => `module x.io/app\nrequire x.io/kit ${version}\n`;
  const space = workspace({
    "kit/go.mod": "module x.io/kit\n",
    "kit/kit.go": "package kit\n\nfunc Mix() {}\n",
    "app/go.mod": module("v1.2.0"),
    "app/main.go": 'package main\n\nimport "x.io/kit"\n\nfunc run() { kit.Mix() }\n',
  });
  const { vital, git, commit, write, index, root } = space;
  const after = async (sources) => {
    await index(sources);
    const [{ indexed, comparison }] = (await vital.versions()).uses;
    return [indexed.version, indexed.isUnreleased ?? false, comparison];
  };
  commit("kit");
  expect(await after()).toEqual([null, false, "unknown"]);
  git("kit", "tag", "-am", "Release", "v1.2.0");
  git("kit", "tag", "tools/v9.0.0");
  expect(await after()).toEqual(["1.2.0", false, "same"]);
  write("kit/more.go", "package kit\n");
  const head = commit("kit");
  expect(await after()).toEqual(["1.2.0", true, "differs"]);
  expect(await notesOf(vital, "run")).toEqual([
    expect.stringContaining("as 1.2.0 with unreleased changes, but pinned to v1.2.0"),
  ]);

  const url = `kit=${pathToFileURL(join(root, "kit"))}`;
  expect(await after([url])).toEqual([null, true, "differs"]);
  write("app/go.mod", module(`v1.2.1-0.20240101120000-${head.slice(0, 12)}`));
  expect((await after(["app"]))[2]).toBe("same");
  await vital.index({ sources: [url], ref: "v1.2.0" });
  expect(await after(["app"])).toEqual(["1.2.0", false, "differs"]);
});

test("a package of a monorepo is at its release until its own folder changes", async () => {
  const inMono = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`mono/${path}`, text]));
  const { vital, git, commit, write, index } = workspace({
    ...inMono({ ...library("tally", "0.0.0-development"), ...library("other", "5.0.0") }),
    ...inMono(user("member", "member", "0.0.0-development")),
    ...user("shop", "count", "1.2.0"),
  });
  commit("mono");
  git("mono", "tag", "@acme/tally@1.2.0");
  write("mono/other/more.js", "");
  commit("mono");
  git("mono", "tag", "@acme/other@5.0.0");
  await index();
  expect(await comparisons(vital)).toEqual(["shop 1.2.0 same"]);
  write("mono/tally/more.js", "");
  commit("mono");
  await index();
  expect(await notesOf(vital, "count")).toEqual([expect.stringContaining("--ref @acme/tally@1.2.0")]);
  expect(await notesOf(vital, "member")).toEqual([]);
});

test("an update equals a rebuild, and no login is stored", async () => {
  const files = {
    ...library("tally", "3.0.0"),
    ...user("shop", "count", "git+https://bot:hunter2hunter2@example.com/tally.git#v1.0.0"),
    "shop/requirements.txt": "-r pins.txt\n",
  };
  const edits = {
    "shop/yarn.lock": 'left@^1:\n  version "1.1.0"\n  resolved "https://bot:hunter2hunter2@example.com/left.tgz"\n',
    "shop/pins.txt": Buffer.from("\uFEFFrich==13.0  \r\n", "utf16le"),
    "tally/package.json": library("tally", "4.0.0")["tally/package.json"],
  };
  const space = await indexed({ ...files, "shop/package-lock.json": lock({ gone: "1.0.0" }) });
  rmSync(join(space.root, "shop/package-lock.json"));
  for (const [path, text] of Object.entries(edits)) {
    space.write(path, text);
    if (path.endsWith(".lock")) expect((await space.vital.status({ queue: false })).outOfDate).toContain(path);
    await space.index();
  }
  const parts = INVENTORY_PARTS.filter((part) => part !== "inputs");
  const stored = ({ options, repos }) => storeOf(options).read({}, (snapshot) => snapshot.inventories(repos, parts));
  expect(await stored(space)).toEqual(await stored(await indexed({ ...files, ...edits })));
  expect(await comparisons(space.vital, { package: "rich" })).toEqual(["shop 13.0"]);
  expect(await notesOf(space.vital, "count")).toEqual([expect.stringContaining("4.0.0, but pinned to v1.0.0")]);
  expect(await allThatIsStored(space.options)).not.toContain("hunter2");
});

test("a repo of an earlier release is said to be unseen, until it is indexed", async () => {
  const space = await indexed({ ...library("tally", "3.0.0"), ...user("shop", "count", "1.0.0") });
  await storeOf(space.options).write((draft) =>
    draft.putInventory(
      "shop",
      INVENTORY_PARTS.map((part) => [part, null]),
    ),
  );
  const vital = reopened(space, { refresh: false });
  expect(await notesOf(vital, "count")).toEqual([expect.stringContaining("an earlier release indexed shop")]);
  expect(await vital.versions()).toMatchObject({ uses: [], unreadRepos: ["shop"] });
  await space.index();
  expect(await comparisons(vital)).toEqual(["shop 1.0.0 differs"]);
});
