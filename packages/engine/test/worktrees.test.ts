import { readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { hashText } from "@vital/model";
import { outdate } from "@vital/testing/outdate";
import { allThatIsStored, edgesOf, storeOf, workspace } from "@vital/testing/workspace";
import { contentsOf, vitalIn } from "@vital/testing/worktrees";
import { describe, expect, test } from "vitest";
import { inDatabase, RELEASED, savedStore } from "../../store-sqlite/test/saved-stores.ts";

const APP = {
  "app/tax.py": "def rate():\n    return 0.2\n",
  "app/cart.py": "from tax import rate\n\ndef total(net, log):\n    log.write(net)\n    return net * rate()\n",
  "app/.gitignore": ".worktrees/\nlocal/\n",
};
const LEVY = "def rate():\n    return levy()\n\ndef levy():\n    return 0.1\n";

const storeIn = ({ root }, folder) => ({ cwd: join(root, folder), store: ".vital" });
const indexIn = async (space, folder, request) => (await vitalIn(space, folder).index(request)).repos[0];
const withSql = (space, folder, work) => inDatabase({ root: join(space.root, folder) }, work);

/** A committed `app` with the worktree `fix` beside it, and no index yet. */
function withWorktree(files = APP, worktree = "../fix") {
  const space = workspace(files);
  space.commit("app", "Add the cart");
  space.git("app", "worktree", "add", "-q", worktree);
  return space;
}

/** What each file read, which no query shows, but on which the next update depends. */
const readsIn = (space, folder) =>
  withSql(space, folder, (sql) =>
    sql.rows("SELECT f.repo, f.path, r.key FROM reads r JOIN files f ON f.key = r.file ORDER BY 1, 2, 3"),
  );

/** Indexes the folder again while the other stores are out of sight. */
async function expectEqualsFresh(space, folder, stores, request) {
  const held = async () => [await contentsOf(storeIn(space, folder)), readsIn(space, folder)];
  const seeded = await held();
  for (const store of [folder, ...stores])
    renameSync(join(space.root, store, ".vital"), join(space.root, `.${hashText(store)}`));
  const { repos } = await vitalIn(space, folder, { store: ".vital" }).index(request);
  expect(repos.map(({ parsed }) => parsed)).toEqual(repos.map(({ files }) => files));
  expect(seeded).toEqual(await held());
}

describe("a new worktree's store", () => {
  test("parses only what differs between the branches, and equals a fresh index", async () => {
    const space = withWorktree({
      ...APP,
      "app/__init__.py": "",
      "app/by_old_name.py": "from app.cart import total\n\ndef run(): total(1)\n",
      "app/by_new_name.py": "from fix.cart import total\n\ndef run(): total(1)\n",
      "app/waits.py": "from .extra import more\n\ndef run(): more()\n",
      "app/moves.py": "def travels(road):\n    return road.length + road.width\n",
      "app/uses_moved.py": "from .moves import travels\n\ndef run(): travels(1)\n",
      "app/api.py": 'from flask import Flask\nweb = Flask("x")\n\n@web.get("/rates")\ndef rates(): pass\n',
      "app/client.ts": 'export function load() { return fetch("/rates"); }\n',
      "app/page.ts": 'import { load } from "./client";\nexport class Page { draw() { load(); } }\n',
      "app/shop/Order.java": "package shop;\nclass Order { int tax() { return Tax.rate(); } }\n",
      "app/shop/Tax.java": "package shop;\nclass Tax { static int rate() { return 20; } }\n",
      "app/keys.py": 'API_TOKEN = "q8Zr2LmX9vB4nT7kW1pY6sD3"\n',
      "app/broken.py": "def half(:\n",
      "app/data.txt": "\0\0\0",
      "app/.env": "A=1\n",
      "app/README.md": "# Shop\n\nIt sells.\n",
    });
    space.write("app/only_main.py", "def ahead(): pass\n");
    space.commit("app", "Move ahead");
    await indexIn(space, "app");
    space.write("fix/tax.py", LEVY);
    space.write("fix/extra.py", "def more(): pass\n");
    space.git("fix", "mv", "moves.py", "moved.py");
    space.commit("fix", "Add a levy");
    space.write("fix/draft.py", "def unsaved(): pass\n");

    const report = await indexIn(space, "fix");
    expect(report).toMatchObject({ name: "fix", parsed: 4, removed: 0, copiedFrom: `${space.root}/app` });
    expect(report.skipped.map(({ path }) => path)).toEqual([".env", "data.txt"]);
    expect(await edgesOf(vitalIn(space, "fix"))).toEqual(
      expect.arrayContaining([
        "fix/by_new_name.py#run calls fix/cart.py#total",
        "fix/client.ts#load requests fix/api.py#rates",
        "fix/page.ts#Page.draw calls fix/client.ts#load",
        "fix/waits.py#run calls fix/extra.py#more",
      ]),
    );
    await expectEqualsFresh(space, "fix", ["app"]);
  });

  test("resolves only the files that a difference reaches, and adds to the sibling's commit log", async () => {
    const space = withWorktree({ ...APP, "app/far.py": "from cart import total\n\ndef run(): print(total)\n" });
    await indexIn(space, "app");
    space.write("fix/new.py", "def fresh(): pass\n");
    space.commit("fix", "Add something fresh");
    const totals = [];
    await indexIn(space, "fix", { onProgress: ({ phase, total }) => phase === "resolving" && totals.push(total) });
    expect(totals).toEqual([1]);
    await expectEqualsFresh(space, "fix", ["app"]);
  });

  test("gets nothing of the sibling's other repos, edits, ignored files or secrets", async () => {
    const secret = "q8Zr2LmX9vB4nT7kW1pY6sD3";
    const space = withWorktree({
      ...APP,
      "app/pay.py": "from money import cents\n\ndef pay(): cents()\n",
      "app/keys.py": `API_TOKEN = "${secret}"\n`,
      "lib/money/__init__.py": "def cents(): return 'neighbourword'\n",
      "open.json": '{ "redact": false }',
    });
    space.write("app/tax.py", "def rate(): return editedword()\n");
    space.write("app/local/notes.py", "def ignoredword(): pass\n");
    const parent = vitalIn(space, ".", { config: "open.json" });
    await parent.index({ sources: ["app", "lib"], include: ["local/"], exclude: [".gitignore"] });
    const words = new RegExp(`neighbourword|lib/money|editedword|ignoredword|${secret}`, "gi");
    expect(new Set((await allThatIsStored(space.options)).toLowerCase().match(words)).size).toBe(5);

    const notices = [];
    const report = await indexIn(space, "fix", { sources: ["."], onNotice: (notice) => notices.push(notice) });
    expect(report).toMatchObject({ name: "fix", files: 5, parsed: 3 });
    expect(notices).toEqual([expect.stringContaining(`its own store, which lacks ${space.root}/lib.`)]);
    expect((await allThatIsStored(storeIn(space, "fix"))).match(words)).toBeNull();
    expect((await parent.status()).repos.map(({ name }) => name)).toEqual(["app", "lib"]);
    await expectEqualsFresh(space, "fix", ["."]);
  });

  test("links its copied files with the repos that only it has", async () => {
    const space = withWorktree({
      ...APP,
      "app/pay.py": "from money import cents\n\ndef pay(): cents()\n",
      "lib/money/__init__.py": "def cents(): pass\n",
    });
    await indexIn(space, "app");
    await indexIn(space, "fix", { sources: ["../lib"] });
    expect(await indexIn(space, "fix", { sources: ["."] })).toMatchObject({ parsed: 0 });
    expect(await edgesOf(vitalIn(space, "fix"))).toContain("fix/pay.py#pay calls lib/money/__init__.py#cents");
  });

  test("starts from the closest sibling, also in a bare repository", async () => {
    const space = workspace(APP);
    space.commit("app");
    space.git(".", "clone", "-q", "--bare", "app", "bare.git");
    for (const name of ["far", "near"]) space.git("bare.git", "worktree", "add", "-q", `../${name}`);
    space.write("near/tax.py", LEVY);
    space.commit("near");
    space.git("near", "worktree", "add", "-q", "../next");
    expect((await indexIn(space, "near")).copiedFrom).toBeUndefined();
    expect(await indexIn(space, "far")).toMatchObject({ parsed: 1 });
    expect(await indexIn(space, "next")).toMatchObject({ parsed: 0, copiedFrom: `${space.root}/near` });
  });

  test("is whole after an interruption, or two first indexes at once, and never waits for the sibling's writer", async () => {
    const space = withWorktree();
    await indexIn(space, "app");
    const onProgress = () => {
      throw new Error("interrupted");
    };
    await expect(indexIn(space, "fix", { onProgress })).rejects.toThrow("interrupted");
    const reports = await storeOf(storeIn(space, "app")).write(async (draft) => {
      await draft.removeFiles("app", ["tax.py"]);
      return Promise.all([indexIn(space, "fix"), indexIn(space, "fix")]);
    });
    expect(reports).toMatchObject([{ parsed: 0 }, { parsed: 0 }]);
    await expectEqualsFresh(space, "fix", ["app"]);
  });
});

describe("a sibling's store is passed over, and left as it is, if it", () => {
  const database = (space) => join(space.root, "app/.vital/vital.db");
  const running = (statement) => (space) => withSql(space, "app", (sql) => sql.exec(statement));
  const CASES = {
    "has damaged text": running("UPDATE texts SET text = text || ' '"),
    "has damaged facts": running("UPDATE facts SET refs = substr(refs, 2)"),
    "has a name that is not UTF-8": running("UPDATE objects SET name = CAST(x'ff' AS TEXT)"),
    "has lost objects": running("DELETE FROM objects WHERE name = 'rate'"),
    "has damaged edges": running("UPDATE edges SET lines = '[4'"),
    "has a newer format": running("PRAGMA user_version = 99"),
    "has the released format": (space) => {
      rmSync(join(space.root, "app/.vital"), { recursive: true });
      space.write("app/.vital/vital.db", savedStore(RELEASED)[".vital/vital.db"]);
      withSql(space, "app", (sql) => sql.run("UPDATE repos SET source = ?", `${space.root}/app`));
    },
    "is another extractor's": (space) => outdate(storeIn(space, "app"), "app"),
    "is no database": (space) => {
      rmSync(join(space.root, "app/.vital"), { recursive: true });
      space.write("app/.vital/vital.db", "x".repeat(4096));
    },
    "has a commit that is no id": running("UPDATE repos SET head = char(0)"),
    "came with a checkout": (space) => space.git("app", "add", "-f", ".vital/vital.db"),
    "came with a checkout, behind a link": (space) => {
      renameSync(join(space.root, "app/.vital"), join(space.root, "app/data"));
      symlinkSync("data", join(space.root, "app/.vital"));
      space.git("app", "add", "-f", "data/vital.db");
    },
  };

  test.each(Object.keys(CASES))("%s", async (name) => {
    const space = withWorktree();
    await indexIn(space, "app");
    await CASES[name](space);
    const before = hashText(readFileSync(database(space)));
    const report = await indexIn(space, "fix");
    expect([report.parsed, report.copiedFrom]).toEqual([3, undefined]);
    expect(await edgesOf(vitalIn(space, "fix"))).toContain("fix/cart.py#total calls fix/tax.py#rate");
    expect(hashText(readFileSync(database(space)))).toBe(before);
  });
});

describe("in a worktree below its sibling's store", () => {
  const INSIDE = "app/.worktrees/fix";

  test("a query makes the worktree's own store, and the checkout's keeps its own branch", async () => {
    const space = withWorktree({ ...APP, "app/docs/guide.md": "# Guide\n" }, ".worktrees/fix");
    await indexIn(space, "app");
    space.write(`${INSIDE}/tax.py`, LEVY);
    const asIs = vitalIn(space, `${INSIDE}/docs`, { refresh: false });
    await expect(asIs.show({ target: "rate" })).rejects.toThrow(`There is no index at ${space.root}/${INSIDE}/.vital`);

    const shown = await vitalIn(space, `${INSIDE}/docs`).show({ target: "rate" });
    expect(JSON.stringify(shown)).toMatch(/fix\/tax.py#rate.*levy/);
    expect(shown.notes ?? []).toEqual([]);
    expect((await vitalIn(space, "app").index()).repos).toMatchObject([{ name: "app", parsed: 0 }]);
  });

  test("an index reads the same subfolder that the sibling's did", async () => {
    const space = withWorktree({ ...APP, "app/server/main.py": "def serve(): pass\n" }, ".worktrees/fix");
    await indexIn(space, "app", { sources: ["server"] });
    const copiedFrom = `${space.root}/app/server`;
    expect((await vitalIn(space, INSIDE).index()).repos).toMatchObject([{ name: "server", files: 1, copiedFrom }]);
  });

  test("a configured sibling stands for the worktree, with its name and settings", async () => {
    const config = JSON.stringify({ repos: [{ source: "app", exclude: ["cart.py"] }, "lib"] });
    const space = withWorktree({
      ...APP,
      "lib/money.py": "from tax import levy\n",
      "app/setup.py": "",
      "vital.config.json": config,
    });
    await vitalIn(space, ".").index();
    space.write("fix/tax.py", LEVY);
    const vital = vitalIn(space, "fix");
    expect((await vital.index()).repos).toMatchObject([
      { name: "app", files: 3, parsed: 1 },
      { name: "lib", parsed: 0 },
    ]);
    expect(JSON.stringify(await vital.show({ target: "rate" }))).toContain("levy");
    await expectEqualsFresh(space, "fix", ["."]);
  });

  test("a store that has the worktree still answers, and one that is damaged does not stop an index", async () => {
    const space = withWorktree(APP, ".worktrees/fix");
    await indexIn(space, "app", { sources: [".", ".worktrees/fix"] });
    expect((await vitalIn(space, INSIDE).status()).repos).toMatchObject([{ name: "app" }, { name: "fix" }]);
    rmSync(join(space.root, "app/.vital"), { recursive: true });
    space.write("app/.vital/vital.db", "x".repeat(4096));
    expect(await indexIn(space, INSIDE)).toMatchObject({ name: "fix", parsed: 3 });
  });
});
