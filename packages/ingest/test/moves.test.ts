// What the index itself remembers of moves and renames, with no git to ask.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { INVOICE, REMIND } from "@vital/testing/billing";
import { indexed, rowsOf } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const idNow = (vital, target) =>
  vital.provenance({ target }).then(
    ({ matches }) => matches[0].object.id,
    ({ message }) => (message.includes("not in the index") ? "gone" : message),
  );

test("an old id leads to today's object, through renames and moves, across repos", async () => {
  const { vital, write, index, root } = await indexed({ "app/billing.py": `${INVOICE}\n${REMIND}`, "lib/mail.py": "" });
  const renamed = `${INVOICE.replace("Invoice", "Bill")}\n${REMIND.replace("remind(", "chase(")}`;
  write("app/billing.py", renamed);
  await index();
  rmSync(join(root, "app/billing.py"));
  write("app/sales/bills.py", INVOICE.replace("Invoice", "Bill").replace("100", "1000"));
  write("lib/mail.py", REMIND.replace("remind(", "chase("));
  await index();

  const now = (key) => idNow(vital, `app/billing.py#${key}`);
  expect(
    await Promise.all(["Invoice", "Invoice.__init__", "Invoice.total", "remind", "chase", "<module>"].map(now)),
  ).toEqual([
    ...["Bill", "Bill.__init__", "Bill.total"].map((key) => `app/sales/bills.py#${key}`),
    "lib/mail.py#chase",
    "lib/mail.py#chase",
    "app/sales/bills.py#<module>",
  ]);
  expect((await vital.show({ target: "app/billing.py#remind" })).notes).toEqual([
    "app/billing.py#remind is now lib/mail.py#chase.",
  ]);
  const [{ history }] = (await vital.provenance({ target: "Bill.total", history: true })).matches;
  expect(history).toMatchObject({
    introduced: null,
    lastChanged: null,
    notes: [expect.stringContaining("no commits")],
  });
  expect(history.moves.map(({ from }) => from)).toEqual(["app/billing.py#Bill.total", "app/billing.py#Invoice.total"]);
  expect(JSON.stringify(await rowsOf(vital))).not.toContain("billing.py");
});

test("code that merely went while other code came is no move", async () => {
  const tiny = (name) => `class ${name}:\n    label = None\n`;
  const { vital, write, index } = await indexed({
    "r/a.py": `${REMIND}\n${tiny("Old")}`,
    "r/b.py": "",
    "r/c.py": INVOICE,
  });
  write("r/a.py", "def remind_me(later):\n    return alarm.set(later)\n");
  write("r/b.py", tiny("New"));
  // Two equal heirs: neither is the one.
  write("r/c.py", `${INVOICE.replace("Invoice", "Bill")}\n${INVOICE.replace("Invoice", "Quote")}`);
  await index();
  for (const id of ["a.py#remind", "a.py#Old", "a.py#Old.label", "c.py#Invoice"])
    expect(await idNow(vital, `r/${id}`)).toBe("gone");
});

test("verify says what became of each item of a saved context", async () => {
  const small = (name, value) => `def ${name}():\n    return ${value}\n`;
  const { vital, write, index } = await indexed({
    "r/a.py": small("stays", 1) + small("edited", 2) + small("deleted", 3),
    "r/b.py": small("slides", 4) + REMIND,
    "r/c.py": INVOICE,
  });
  const places = [
    ["a.py", 1],
    ["a.py", 3],
    ["a.py", 5],
    ["b.py", 1],
    ["b.py", 3],
    ["c.py", 5],
  ];
  const fragments = [...places.map(([path, start]) => ({ path, start })), { text: "from elsewhere" }];
  const saved = await vital.allocate({ query: "", fragments });
  const context = JSON.parse(JSON.stringify({ ...saved, items: saved.items.filter(({ role }) => role === "primary") }));
  expect((await vital.verify({ context })).current).toBe(true);

  write("r/a.py", small("stays", 1) + small("edited", 20));
  write("r/b.py", `import os\n${small("slides", 4)}`);
  write("r/c.py", INVOICE.replace("total(", "amount("));
  write("r/d.py", REMIND);
  await index();
  const { current, items } = await vital.verify({ context });
  expect(current).toBe(false);
  expect(
    items.map(({ id, status, object }) => [
      id.replace(/text-\w+/, "text"),
      status,
      object && `${object.id}:${object.start}`,
    ]),
  ).toEqual([
    ["r/a.py#stays", "current", "r/a.py#stays:1"],
    ["r/a.py#edited", "changed", "r/a.py#edited:3"],
    ["r/a.py#deleted", "gone", null],
    ["r/b.py#slides", "moved", "r/b.py#slides:2"],
    ["r/b.py#remind", "moved", "r/d.py#remind:1"],
    ["r/c.py#Invoice.total", "changed", "r/c.py#Invoice.amount:5"],
    ["/#text", "unindexed", null],
  ]);
  await expect(vital.verify({ context: { text: "" } })).rejects.toThrow(
    '"context.items" must be as "context --json" gives it',
  );
});
