// One update that adds, changes, deletes and moves a file, for the tests that break it in the middle.
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { indexed, reopened, rowsOf } from "./workspace.ts";

const KEPT = { "r/cart.py": "from tax import rate\nfrom till import pay\n\ndef total():\n    return pay(rate())\n" };
const MOVED = "def receipt(lines):\n    return [str(line).strip() for line in lines if line]\n";
const WRITTEN = {
  "r/tax.py": "def rate():\n    return reduced()\n\ndef reduced():\n    return 0.05\n",
  "r/till.py": "def pay(amount):\n    return amount.charge()\n",
};

export const BEFORE = {
  ...KEPT,
  "r/tax.py": "def rate():\n    return 0.2\n",
  "r/gone.py": "from cart import total\n\ndef report():\n    return total()\n",
  "r/print.py": MOVED,
};

export function edit({ root, write }) {
  for (const [path, text] of Object.entries(WRITTEN)) write(path, text);
  rmSync(join(root, "r/gone.py"));
  renameSync(join(root, "r/print.py"), join(root, "r/paper.py"));
}

/** The graph, and what only a search shows. */
export const answersOf = async (vital) => ({
  rows: await rowsOf(vital),
  found: await vital.search({ query: "rate receipt pay report" }).then(({ stale, notes, warnings, ...rest }) => rest),
});

/** An indexed repo whose files have since been edited, with the answers of before and those of a rebuild. */
export async function pendingUpdate() {
  const rebuilt = await answersOf((await indexed({ ...KEPT, ...WRITTEN, "r/paper.py": MOVED })).vital);
  const built = await indexed(BEFORE);
  const space = { ...built, vital: reopened(built, { refresh: false }) };
  edit(space);
  const old = await answersOf(space.vital);
  expect(old.rows).not.toEqual(rebuilt.rows);
  return { ...space, old, rebuilt };
}
