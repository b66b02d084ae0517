import { indexedOnce } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const { vital } = indexedOnce({
  "shop/cart.ts": "export function total() {}\nexport function empty() {}\n",
  "shop/cart.test.ts": `
    import { empty, total } from "./cart";
    describe("total", () => {
      it("is free when empty", () => total());
      it("opens at 12:30", () => {});
    });
  `,
});

const testsOf = async (target) => (await vital.impact({ target })).tests.map(({ object }) => object.name);

test("impact names the blocks that reach a function, and the file only if none does", async () => {
  expect(await testsOf("total")).toEqual(["total.is free when empty"]);
  expect(await testsOf("empty")).toEqual(["<module>"]);
});

test("a block is a target by its title or its id, and a title of one word hides no code", async () => {
  const idOf = async (target) => (await vital.callees({ target })).targets[0].id;
  expect(await idOf("is free when empty")).toBe("shop/cart.test.ts#total.is free when empty");
  expect(await idOf("shop/cart.test.ts#total.opens at 12:30")).toBe("shop/cart.test.ts#total.opens at 12:30");
  expect(await idOf("total")).toBe("shop/cart.ts#total");
});
