// A worktree that joins its sibling's store. `npm run test:team` runs this on Neo4j too.

import { reopened, workspace } from "@vital/testing/workspace";
import { contentsOf } from "@vital/testing/worktrees";
import { expect, test } from "vitest";

const APP = {
  "app/tax.py": "def rate():\n    return 0.2\n",
  "app/cart.py": "from tax import rate\n\ndef total(net):\n    return net * rate()\n",
  "app/broken.py": "def half(:\n",
  "app/README.md": "# Shop\n\nIt sells.\n",
};

test("a worktree in its sibling's store copies the identical files, and equals an index that parsed them", async () => {
  const space = workspace(APP);
  space.commit("app", "Add the cart");
  space.git("app", "worktree", "add", "-q", "../fix");
  space.write("fix/tax.py", "def rate():\n    return levy()\n\ndef levy():\n    return 0.1\n");

  const other = { ...workspace().options, cwd: space.root, ...(!space.options.workspace && { store: "fresh" }) };
  const fresh = await reopened({ options: other }).index({ sources: ["fix", "app"] });
  expect(fresh.repos.map(({ parsed }) => parsed)).toEqual([4, 4]);

  const { repos } = await space.index(["app", "fix"]);
  expect(repos[0].copiedFrom).toBeUndefined();
  expect(repos[1]).toMatchObject({ name: "fix", files: 4, parsed: 1, copiedFrom: `${space.root}/app` });

  expect(await contentsOf(space.options)).toEqual(await contentsOf(other));
});
