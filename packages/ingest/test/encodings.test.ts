// Files whose encoding .gitattributes declares.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { reopened, workspace } from "@vital/testing/workspace";
import { expect, onTestFinished, test, vi } from "vitest";

const TEXT = '# coding: koi8-r\ndef answer():\n    return "да"';
const inKoi8 = (text) => Buffer.from(`${text.replace("да", "\xc4\xc1")}\n`, "latin1");
const ATTRIBUTES = "*.py working-tree-encoding=KOI8-R\n";

test("an edit to .gitattributes has a file that did not change read again", async () => {
  const text = TEXT.replace(/.*\n/, "");
  const { vital, git, write, index } = workspace({ "r/a.py": inKoi8(text) });
  git("r", "init", "-q");
  // Files that have only just been written are read again in any case.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => vi.useRealTimers());
  await index();
  const undeclared = text.replace("да", "ÄÁ");
  for (const [attributes, expected] of [
    ["# None\n", undeclared],
    [ATTRIBUTES, text],
    ["", undeclared],
  ]) {
    write("r/.gitattributes", attributes);
    expect((await vital.show({ target: "answer" })).text).toBe(expected);
  }
});

test("the working tree, a clone, history and the check for stale files all read the same text", async () => {
  const space = workspace({
    "r/.gitattributes": ATTRIBUTES,
    "r/src/a.py": inKoi8(TEXT),
    "r/src/b.py": inKoi8('def other():\n    return "да"'),
  });
  const hash = space.commit("r");
  const vital = reopened(space, { refresh: false });
  for (const source of ["r/src", pathToFileURL(join(space.root, "r")).href]) {
    await space.index([`r=${source}`]);
    for (const target of ["answer", "other"]) {
      const shown = await vital.show({ target });
      expect(shown.text).toContain('"да"');
      expect(shown.stale).toBeUndefined();
      expect((await vital.provenance({ target, history: true })).matches).toMatchObject([
        { dirty: false, history: { uncommitted: false, introduced: { hash } } },
      ]);
    }
  }
});
