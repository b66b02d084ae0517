import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describeImpact, describeProvenance, describeShown } from "@vital/describe";
import { allThatIsStored, indexed, reopened, storeOf, workspace } from "@vital/testing/workspace";
import { expect, test } from "vitest";
import { replyTo } from "../../server/src/mcp/replies.ts";

const fn = (name, body = "1") => `def ${name}():\n    return ${body}\n`;
const ownersOf = async (vital, target) => (await vital.show({ target })).owners;

test("matches and shown objects have owners with no checkout, whatever is excluded or redacted", async () => {
  const { root, vital, options } = workspace({
    "app/.github/CODEOWNERS": "# password: hunter2hunter2\n* @all\n/secret/ token@example.com @acme/api-key1\n",
    "app/secret/a.py": fn("one"),
  });
  await vital.index({ sources: ["app"], exclude: [".github"] });
  rmSync(join(root, "app"), { recursive: true });
  const found = await vital.provenance({ target: "one" });
  expect(found.matches[0].owners).toEqual(["token@example.com", "@acme/api-key1"]);
  expect(describeProvenance(found)).toContain("  owners: token@example.com @acme/api-key1");
  const trace = await vital.provenance({ text: '  File "/srv/secret/a.py", line 2, in one' });
  expect(describeProvenance(trace).join()).toContain("owners token@example.com");
  expect(await allThatIsStored(options)).not.toContain("hunter2");
  await vital.remove({ repo: "app" });
  expect(await allThatIsStored(options)).not.toContain("api-key1");
});

test("a folder, a revision, a URL and a sparse checkout take the CODEOWNERS at git's root", async () => {
  const { root, vital, write, commit, git } = workspace({
    "mono/.github/CODEOWNERS": "* @all\n/web/ @old\n",
    "mono/CODEOWNERS": "* @shadowed\n",
    "mono/web/CODEOWNERS": "* @ignored\n",
    "mono/web/a.py": fn("one"),
  });
  const first = commit("mono");
  write("mono/.github/CODEOWNERS", "* @all\n/web/ @new\n");
  commit("mono");
  await vital.index({ sources: ["then=mono/web"], ref: first });
  git("mono", "sparse-checkout", "set", "web");
  await vital.index({ sources: ["mono/web", `url=${pathToFileURL(join(root, "mono"))}`] });
  const targets = ["then/a.py#one", "web/a.py#one", "url/web/a.py#one"];
  expect(await Promise.all(targets.map((id) => ownersOf(vital, id)))).toEqual([["@old"], ["@new"], ["@new"]]);
});

test("a nested checkout's CODEOWNERS is its own, and a link is not followed", async () => {
  const { root, vital, commit, index } = workspace({
    "app/a.py": fn("outer"),
    "app/docs/CODEOWNERS": "* @inner\n",
    "app/docs/b.py": fn("inner"),
  });
  commit("app/docs");
  await index();
  expect([await ownersOf(vital, "outer"), await ownersOf(vital, "inner")]).toEqual([[], ["@inner"]]);
  symlinkSync("docs/CODEOWNERS", join(root, "app/CODEOWNERS"));
  await index();
  expect((await vital.show({ target: "outer" })).ownersUnknown).toBe("CODEOWNERS was not read: symbolic link");
});

test("rules that are damaged, or that an earlier release never read, are not taken for no owners", async () => {
  const { vital, options, index } = await indexed({ "app/CODEOWNERS": "* @ann\n", "app/a.py": fn("one") });
  const stored = reopened({ options }, { refresh: false });
  const faults = [
    (draft) => draft.putInventory("app", [["code-owners", "{}"]]),
    async (draft) => draft.putRepo({ ...(await draft.repoRecords())[0], codeOwners: undefined }),
  ];
  for (const fault of faults) {
    await storeOf(options).write(fault);
    expect(describeShown(await stored.show({ target: "one" })).join("\n")).toMatch(/owners: unknown .*"vital index"/);
    const { changed } = (await stored.impact({ target: "one" })).owners;
    expect(changed).toEqual({ owners: [], unknown: expect.objectContaining({ files: 1 }) });
    await index();
    expect(await ownersOf(vital, "one")).toEqual(["@ann"]);
  }
});

const user = (name) => `from money import rate\n\n${fn(name, "rate()")}`;
const COMPANY = {
  "core/CODEOWNERS": "/money/ @bank\n*.lock @deps\n/old/ @archive\n/new/ @fresh\n",
  "core/money/__init__.py": fn("rate"),
  "core/old/notes.py": fn("notes"),
  "core/poetry.lock": "a\n",
  "core/loose.py": user("loose"),
  "shop/.gitlab/CODEOWNERS": "* @shop\n[Money]\n/pay/ @Bank\n",
  "shop/pay/a.py": user("pay"),
  "shop/test_cart.py": user("test_cart"),
  "till/.gitea/CODEOWNERS": ".* @till\n",
  "till/a.py": user("ring"),
};

test("impact counts the owners of all dependents, listed or not, and a reply that is cut keeps them", async () => {
  const { vital } = await indexed(COMPANY);
  const impact = await vital.impact({ target: "rate", limit: 1 });
  const lines = describeImpact(impact);
  expect(lines.slice(lines.indexOf("Owners of the change:"))).toEqual([
    "Owners of the change:",
    "  @bank: 1 file",
    "Owners of what depends on it:",
    "  @shop: 2 dependents, 2 tests in shop",
    "  @Bank: 2 dependents in shop",
    "  no owner: 2 dependents in core (core/loose.py)",
    expect.stringMatching(/^ {2}unknown: 2 dependents in till \(in till, .gitea\/CODEOWNERS was not read/),
  ]);
  for (const budget of [70, 250]) {
    const reply = await replyTo("walk", { kind: "impact", target: "rate", budget }, (name, own) => vital[name](own));
    expect(reply).toMatch(/Owners of the change:\s+@bank.*depends on it:\s+@shop.*@Bank.*no owner.*\nCut: /s);
  }
});

test("a diff's owners are those of every file that it touches, indexed or not, on both sides of a rename", async () => {
  const { vital, write, git, commit, index } = workspace(COMPANY);
  commit("core");
  write("core/money/__init__.py", fn("rate", "2"));
  write("core/poetry.lock", "b\n");
  write("core/logo.png", Buffer.from([0, 1, 2]));
  git("core", "mv", "old", "new");
  git("core", "add", "-A");
  await index();
  const changedBy = async (...paths) =>
    (await vital.impact({ diff: git("core", "diff", "HEAD", "--", ...paths) })).owners.changed;
  const { owners, unowned, unknown } = await changedBy(".");
  expect(owners.map(({ name, files }) => `${name} ${files}`).sort()).toEqual([
    "@archive 1",
    "@bank 1",
    "@deps 1",
    "@fresh 1",
  ]);
  expect([unowned.examples, unknown]).toEqual([["core/logo.png"], undefined]);
  expect(await changedBy("poetry.lock", "logo.png")).toMatchObject({
    owners: [{ name: "@deps" }],
    unowned: { files: 1 },
  });
  expect((await changedBy("logo.png")).unknown.reasons).toEqual(["the diff does not say which repo has logo.png"]);
});

test("a diff's files outside the indexed folders have owners too, and each counts once", async () => {
  const { vital, write, git, commit } = workspace({
    "mono/CODEOWNERS": "/web/ @web\n/ops/ @ops\n",
    "mono/web/a.py": fn("one"),
    "mono/api/b.py": fn("two"),
    "mono/ops/deploy.sh": "a\n",
  });
  commit("mono");
  write("mono/web/a.py", fn("one", "2"));
  write("mono/ops/deploy.sh", "b\n");
  await vital.index({ sources: ["mono/web", "mono/api"] });
  const changedBy = async (...words) => {
    const { owners } = await vital.impact({ diff: git("mono", "diff", ...words) });
    return owners.changed.owners.map(({ name, files }) => `${name} ${files}`);
  };
  expect(await changedBy()).toEqual(["@web 1", "@ops 1"]);
  expect(await changedBy("ops")).toEqual(["@ops 1"]);
  expect(await changedBy("--relative=web")).toEqual(["@web 1"]);
});

test("a file that a diff moves into a folder has the owners of both places, before the diff is applied too", async () => {
  const { vital } = await indexed({ "app/CODEOWNERS": "/a.py @old\n/pkg/ @new\n", "app/a.py": fn("one") });
  const diff = "diff --git a/a.py b/pkg/a.py\nsimilarity index 100%\nrename from a.py\nrename to pkg/a.py\n";
  const { owners } = await vital.impact({ diff });
  expect(owners.changed.owners.map(({ name }) => name)).toEqual(["@old", "@new"]);
});

test("a reply lists fewer of a large diff's targets, to keep its dependents and owners", async () => {
  const names = Array.from({ length: 30 }, (_, n) => `a_function_with_a_long_name_${n}`);
  const source = (body) => [fn("rate", body), ...names.map((name) => fn(name, body))].join("");
  const { vital, write, git, commit, index } = workspace({ ...COMPANY, "core/money/__init__.py": source("1") });
  commit("core");
  write("core/money/__init__.py", source("2"));
  await index(["core"]);
  const request = { kind: "impact", diff: git("core", "diff"), budget: 200 };
  const reply = await replyTo("walk", request, (name, own) => vital[name](own));
  expect(reply).toMatch(/and \d+ more.*core\/loose.py#loose calls.*@bank: 1 file/s);
});
