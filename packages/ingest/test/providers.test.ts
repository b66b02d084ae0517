// Packages that several repos offer.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { openVital } from "@vital/engine";
import { edgesOf, indexed, rowsOf, workspace } from "@vital/testing/workspace";
import { expect, onTestFinished, test } from "vitest";

const offering = (repo) => ({
  [`${repo}/money/__init__.py`]: "def cents(): pass\n",
  [`${repo}/package.json`]: '{ "name": "@shop/ui", "main": "index.js" }',
  [`${repo}/index.js`]: "export function draw() {}\n",
});
const USES_MONEY = "from money import cents\ncents()\n";
const FILES = {
  "api/main.py": USES_MONEY,
  "api/other.py": "def other(): pass\n",
  "web/main.py": USES_MONEY,
  "web/page.js": 'import { draw } from "@shop/ui";\ndraw();\n',
  ...offering("core"),
  ...offering("fork"),
  "fork/main.py": USES_MONEY,
};
const contested = { offeredBy: ["core", "fork"], unmetChoices: [] };
const UI = { ecosystem: "npm", name: "@shop/ui", ...contested, importedBy: ["web"] };
const MONEY = { ecosystem: "python", name: "money", ...contested, importedBy: ["api", "web"] };

/** Each call, as the caller's file and the callee's repo. */
const callsOf = async (vital) =>
  (await edgesOf(vital)).flatMap((edge) => /^(.*)#\S+ calls (\w+)/.exec(edge)?.slice(1).join(" → ") ?? []);

async function configurable() {
  const space = await indexed(FILES);
  const configure = (config, request) => {
    space.write("vital.config.json", JSON.stringify(config));
    return space.vital.index(request);
  };
  return { ...space, configure };
}

test("a repo's own package wins, and other importers are reported in whichever order the repos came", async () => {
  const { vital, index } = workspace(FILES);
  expect((await index(["core", "fork"])).undecided).toEqual([]);
  expect((await index(["web", "api"])).undecided).toEqual([UI, MONEY]);
  expect(await callsOf(vital)).toEqual(["fork/main.py → fork"]);
  await vital.remove({ repo: "core" });
  expect((await vital.status()).undecided).toEqual([]);
  expect((await index(["core"])).undecided).toEqual([UI, MONEY]);
  expect((await vital.status()).undecided).toEqual([UI, MONEY]);
});

test("a repo's entry outranks the top level, and a change resolves only the package's importers", async () => {
  const { vital, repos, configure } = await configurable();
  const providers = { money: "core", "@shop/ui": "fork" };
  expect((await configure({ providers, repos: ["api", "web"] })).undecided).toEqual([]);

  const config = { providers, repos: ["api", { source: "web", providers: { money: "fork" } }] };
  const resolved = {};
  const onProgress = ({ phase, repo, total }) => phase === "resolving" && Object.assign(resolved, { [repo]: total });
  await configure(config, { onProgress });
  expect(resolved).toEqual({ api: 1, web: 1 });
  expect(await callsOf(vital)).toEqual([
    "api/main.py → core",
    "fork/main.py → fork",
    "web/main.py → fork",
    "web/page.js → fork",
  ]);
  const rebuilt = workspace({ ...FILES, "vital.config.json": JSON.stringify(config) });
  await rebuilt.index(repos);
  expect(await rowsOf(vital)).toEqual(await rowsOf(rebuilt.vital));

  expect((await configure({ repos: ["api", "web"] })).undecided).toEqual([UI, MONEY]);
  expect(await callsOf(vital)).toEqual(["fork/main.py → fork"]);
});

test("the top level serves unlisted repos, which keep a choice until that file or another choice undoes it", async () => {
  const { root, options, vital, write, configure } = await configurable();
  expect((await configure({ providers: { money: "core" } })).undecided).toEqual([UI]);

  rmSync(join(root, "vital.config.json"));
  write("api/other.py", USES_MONEY);
  expect((await vital.index()).undecided).toEqual([UI]);
  expect(await callsOf(vital)).toContain("api/other.py → core");

  write("colleague.json", "{}");
  const colleague = openVital({ ...options, config: "colleague.json" });
  onTestFinished(() => colleague.close());
  expect((await colleague.index()).undecided).toEqual([UI]);

  expect((await configure({})).undecided).toEqual([UI, MONEY]);
});

test("a choice of a repo that does not offer the package stays reported, until it does", async () => {
  const { vital, write, index, configure } = await configurable();
  const { undecided } = await configure({ providers: { money: "later" } });
  expect(undecided).toEqual([UI, { ...MONEY, unmetChoices: ["later"] }]);
  write("later/money/__init__.py", "def cents(): pass\n");
  expect((await index(["later"])).undecided).toEqual([UI]);
  expect(await callsOf(vital)).toContain("api/main.py → later");
});
