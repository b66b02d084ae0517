import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { INVOICE, REMIND } from "@vital/testing/billing";
import { workspace } from "@vital/testing/workspace";
import { afterAll, beforeAll, expect, test } from "vitest";

const BILL = INVOICE.replace("Invoice", "Bill").replace("100", "1000");

const stepIn =
  ({ write, commit }, folder) =>
  (message, path, text) => {
    write(`r/${folder}${path}`, text);
    return commit("r", message);
  };

/** `Invoice.total` is written, edited, moved and given another owner, among commits that leave it alone. */
function evolve(space, folder) {
  const step = stepIn(space, folder);
  step("Start", "billing.py", REMIND);
  step("Add invoices", "billing.py", `${REMIND}\n${INVOICE}`);
  step("Count in thousandths", "billing.py", `${REMIND}\n${INVOICE.replace("100", "1000")}`);
  step("Reformat", "billing.py", `import os\n${REMIND}\n${INVOICE.replace(" / 100", "/1000")}`);
  space.write(`r/${folder}sales.py`, INVOICE.replace("100", "1000"));
  step("Split the module", "billing.py", REMIND);
  step("Rename the class", "sales.py", BILL);
  space.git("r", "remote", "add", "origin", "git@github.com:team/r.git");
  return space;
}

const template = workspace({}, afterAll);
beforeAll(() => void evolve(template, ""));

/** A copy of a repo with that history. */
function evolved() {
  const space = workspace();
  cpSync(join(template.root, "r"), join(space.root, "r"), { recursive: true });
  return { ...space, step: stepIn(space, ""), index: (sources = ["r"]) => space.index(sources) };
}

async function historyOf(vital, target) {
  const [{ history }] = (await vital.provenance({ target, history: true })).matches;
  const { introduced, lastChanged, moves } = history;
  const story = [
    introduced?.subject,
    lastChanged?.subject,
    ...moves.map(({ from, commit }) => `${from}: ${commit?.subject}`),
  ];
  return { ...history, story };
}

const STORY = [
  "Add invoices",
  "Count in thousandths",
  "r/sales.py#Invoice.total: Rename the class",
  "r/billing.py#Invoice.total: Split the module",
];

test.each(["", "src/"])("history follows an object through moves and renames, under %j", async (folder) => {
  const { vital, index } = folder ? evolve(workspace(), folder) : evolved();
  await index([`r=r/${folder}`]);
  const history = await historyOf(vital, "Bill.total");
  expect(history).toMatchObject({ story: STORY, uncommitted: false, notes: [], copies: [] });
  const { hash } = history.introduced;
  expect(history.introduced).toMatchObject({
    author: "Test",
    date: expect.stringMatching(/^\d{4}-/),
    url: `https://github.com/team/r/commit/${hash}`,
  });
  expect((await historyOf(vital, "Bill")).story.slice(0, 2)).toEqual(["Add invoices", "Rename the class"]);
  expect((await historyOf(vital, "remind")).story).toEqual(["Start", "Start"]);
  // This index never saw that id.
  expect((await vital.provenance({ target: "r/billing.py#Invoice.total" })).matches[0].object.id).toBe(
    "r/sales.py#Bill.total",
  );
  await expect(vital.provenance({ target: "r/billing.py#never" })).rejects.toThrow("not in the index");
});

test("a change is credited to its own commit, and not to the merge; and a line taken off the end is one", async () => {
  const { vital, index, git, step } = evolved();
  git("r", "checkout", "-qb", "side");
  step("Return nothing", "billing.py", REMIND.replace("    return letter.reference\n", ""));
  git("r", "checkout", "-q", "-");
  step("Add a heading", "billing.py", `# Letters\n\n\n${REMIND}`);
  git("r", "merge", "-q", "--no-edit", "side");
  await index();
  expect((await historyOf(vital, "remind")).story).toEqual(["Start", "Return nothing"]);
});

test("a move in two commits is followed, but a copy has its own past, and is listed", async () => {
  const { vital, index, step, write } = evolved();
  step("Copy the bill", "bills.py", BILL);
  step("Drop the old bill", "sales.py", "");
  step("Copy the reminder", "letters.py", REMIND);
  write("other/vendored.py", REMIND.replaceAll("    ", "\t"));
  write("other/edited.py", REMIND.replace("queue(", "queue(*"));
  await index(["r", "other"]);
  expect((await historyOf(vital, "Bill.total")).story).toEqual(
    STORY.toSpliced(2, 0, "r/sales.py#Bill.total: Copy the bill"),
  );
  expect((await vital.provenance({ target: "r/billing.py#Invoice" })).matches[0].object.id).toBe("r/bills.py#Bill");
  const copy = await historyOf(vital, "r/letters.py#remind");
  expect(copy.story).toEqual(["Copy the reminder", "Copy the reminder"]);
  expect(copy.copies.map(({ id }) => id)).toEqual(["other/vendored.py#remind", "r/billing.py#remind"]);
});

test("what is not committed says so, and keeps the past that it has", async () => {
  const { vital, index, write } = evolved();
  await index();
  write("r/sales.py", `${BILL.replace("total(", "amount(")}\ndef fresh():\n    pass\n`);
  await index();
  expect(await historyOf(vital, "Bill.amount")).toMatchObject({
    uncommitted: true,
    story: STORY.toSpliced(2, 0, "r/sales.py#Bill.total: undefined"),
  });
  expect(await historyOf(vital, "fresh")).toMatchObject({ uncommitted: true, introduced: null, lastChanged: null });
  expect((await historyOf(vital, "Bill.__init__")).uncommitted).toBe(false);
});

test("a shallow clone, and a checkout that has gone, say what they cannot know", async () => {
  const { vital, index, git, root } = evolved();
  git(".", "clone", "-q", "--depth=2", pathToFileURL(join(root, "r")).href, "cut");
  await index(["r=cut"]);
  expect(await historyOf(vital, "Bill")).toMatchObject({
    story: [undefined, "Rename the class", "r/sales.py#Invoice: Rename the class"],
    notes: [expect.stringContaining("shallow")],
  });
  expect(await historyOf(vital, "remind")).toMatchObject({ introduced: null, lastChanged: null });
  rmSync(join(root, "cut"), { recursive: true });
  expect(await historyOf(vital, "Bill")).toMatchObject({
    introduced: null,
    uncommitted: false,
    notes: [expect.stringContaining("No checkout")],
  });
});

test("a repo that was indexed by URL has its history fetched once, and kept", async () => {
  const { vital, index, root, step } = evolved();
  await index([pathToFileURL(join(root, "r")).href]);
  expect((await historyOf(vital, "Bill.total")).story).toEqual(STORY);
  step("Later", "later.py", "");
  await index([]);
  rmSync(join(root, "r"), { recursive: true });
  expect((await historyOf(vital, "Bill.total")).story).toEqual(STORY);
  rmSync(join(root, ".cache"), { recursive: true });
  expect((await historyOf(vital, "Bill.total")).notes).toEqual([expect.stringContaining("Cannot fetch the history")]);
});

test("history runs no program that the repo's configuration names", async () => {
  const { vital, index, git, write, root } = evolved();
  const trap = `touch ${join(root, "ran")}; cat`;
  write("r/.git/info/attributes", "* diff=trap filter=trap\n");
  for (const name of ["diff.external", "diff.trap.textconv", "filter.trap.smudge", "core.pager", "gpg.program"])
    git("r", "config", name, trap);
  await index();
  expect((await historyOf(vital, "Bill.total")).story).toEqual(STORY);
  expect(existsSync(join(root, "ran"))).toBe(false);
});
