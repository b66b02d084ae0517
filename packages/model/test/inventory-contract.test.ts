// What every store owes the port for inventories. `npm test` runs this on the embedded store, and `npm run test:team` on Neo4j.
import { ALL_REPOS } from "@vital/model";
import { allThatIsStored, indexed, storeOf } from "@vital/testing/workspace";
import { expect, test } from "vitest";

test("parts come in the order asked and within the scope, are replaced one by one, and go with their repo", async () => {
  const { options, vital } = await indexed({ "shop/cart.py": "", "bank/loan.py": "" });
  const store = storeOf(options);
  const part = (name) => ({ declared: [], locks: [{ ecosystem: "npm", file: "ü'\"", packages: [[name, "1.0.0"]] }] });
  const read = async (scope = ALL_REPOS) => {
    const parts = await store.read(scope, (snapshot) =>
      snapshot.inventories(["shop", "absent", "bank"], ["packages-2", "packages-1"]),
    );
    return parts.map(({ repo, value }) => `${repo} ${value.locks[0].packages[0][0]}`);
  };
  await store.write(async (draft) => {
    await draft.putInventory("bank", [["packages-1", part("zebra")]]);
    await draft.putInventory("shop", [
      ["packages-1", part("one")],
      ["packages-2", part("two")],
    ]);
  });
  expect(await read()).toEqual(["shop two", "shop one", "bank zebra"]);
  expect(await read({ repos: ["bank"] })).toEqual(["bank zebra"]);

  await store.write((draft) => draft.putInventory("shop", [["packages-2", null]]));
  await vital.remove({ repo: "bank" });
  expect(await read()).toEqual(["shop one"]);
  expect(await allThatIsStored(options)).not.toContain("zebra");
});
