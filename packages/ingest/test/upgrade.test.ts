// Facts that another version of the extractor made.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { hashText } from "@vital/model";
import { outdate } from "@vital/testing/outdate";
import { allThatIsStored, indexed, reopened, rowsOf, storeOf, workspace } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const FILES = {
  "app/cart.py": "from money import round_cents\ndef total(): return round_cents(1)\n",
  "core/money/__init__.py": "from .rounding import round_cents\n",
  "core/money/rounding.py": "def round_cents(value): return value.cents()\n",
  "other/a.py": "def a(): pass\n",
};

async function withOldCore() {
  const space = workspace(FILES);
  const commit = space.commit("core");
  await space.index();
  const rows = await rowsOf(space.vital);
  await outdate(space.options, "core");
  rmSync(join(space.root, "core"), { recursive: true });
  return { ...space, commit, rows };
}

test("an index of one repo makes another's facts again from the stored text, and only once", async () => {
  const { vital, rows, commit } = await withOldCore();
  const reposWorkedOn = async () => {
    const repos = new Set();
    const report = await vital.index({ sources: ["other"], onProgress: ({ repo }) => repos.add(repo) });
    expect(report.repos).toMatchObject([{ name: "other", parsed: 0 }]);
    return [...repos];
  };
  expect(await reposWorkedOn()).toContain("core");
  expect(await rowsOf(vital)).toEqual(rows);
  const { matches } = await vital.provenance({ target: "core/money/rounding.py:1" });
  expect(matches[0]).toMatchObject({ commit, dirty: false });
  expect(await reposWorkedOn()).not.toContain("core");
});

test("so does the removal of a repo", async () => {
  const { vital, rows } = await withOldCore();
  await vital.remove({ repo: "other" });
  expect(await rowsOf(vital)).toEqual(rows.filter(({ repo, from }) => !(repo ?? from).startsWith("other")));
});

/** A repo with no folder, whose one file an earlier release stored with this text, and with the hash of `written`. */
async function storedEarlier(text, written = text) {
  const space = await indexed({ "r/a.py": "x = 1\n" });
  rmSync(join(space.root, "r"), { recursive: true });
  await storeOf(space.options).write(async (draft) => {
    const [[state], [record]] = [await draft.fileStates("r"), await draft.repoRecords()];
    const objects = (await draft.outlines([{ repo: "r", path: "a.py" }])).map((object) => ({
      ...object,
      terms: "",
      nameTerms: "",
    }));
    const facts = { extractor: 4, surface: "old", references: "old", objects, termCount: 0 };
    await draft.putFiles("r", [{ ...state, ...facts, text, hash: hashText(written) }]);
    await draft.putRepo({ ...record, extractor: 4, skipped: undefined });
  });
  return space;
}

test("a secret that an earlier release stored is not shown, and an index erases it though the folder has gone", async () => {
  const space = await storedEarlier(`SECRET_KEY = "${"hush"}7Kq2xLr9"\n`);
  const vital = reopened(space, { refresh: false });
  expect((await vital.show({ target: "r/a.py" })).text).toBe('SECRET_KEY = "‹redacted›"');
  expect((await vital.callers({ target: "x" })).notes).toContainEqual(
    expect.stringContaining("An earlier release indexed r"),
  );
  expect(await allThatIsStored(space.options)).toContain("hush");
  await expect(vital.index()).rejects.toThrow("is gone");
  expect(await allThatIsStored(space.options)).not.toContain("hush");
});

test("damaged text is not given a new hash", async () => {
  const { vital } = await storedEarlier("x = 2\n", "x = 1\n");
  await expect(vital.index()).rejects.toThrow("is gone");
  await expect(vital.show({ target: "r/a.py" })).rejects.toThrow("its stored text was damaged");
});

test("what Vital 0.1.0 refused counts as skipped source, unless it was a secret, a link or no code", async () => {
  const space = await indexed({ "r/a.py": "x = 1\n" });
  const refused = [
    { path: "bundle.js", reason: "minified" },
    { path: "key.py", reason: "secrets: key and .env files are never stored" },
    { path: "link.py", reason: "symbolic link" },
    { path: "notes.md", reason: "binary" },
  ];
  await storeOf(space.options).write(async (draft) => {
    const [record] = await draft.repoRecords();
    await draft.putRepo({ ...record, skipped: undefined, refused: refused.map((skip) => ({ ...skip, stamp: "" })) });
  });
  expect((await reopened(space, { refresh: false }).status()).repos[0].skipped).toEqual([refused[0]]);
});
