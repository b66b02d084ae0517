import { parseId } from "@vital/model";
import { check } from "@vital/testing/check-edges";
import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

const testsIn = async (source) =>
  (await graphOf({ "r/a.test.ts": source })).objects.filter(({ kind }) => kind === "test");

test("a block is named by its titles, in each runner's form", async () => {
  const source = `
    describe(Cart.name, () => {
      beforeEach(() => {});
      it.only("adds   an\\nitem", function () {});
      it.each([1, 2])("holds %i", (count) => {});
      test.each\`a\`("row $a", () => {});
      for (const size of sizes) it(\`fits \${size}\`, fakeAsync(() => {}));
      context('when it\\'s ' + "empty", () => specify("is free", () => {}));
      it.todo("has no body");
    });
    test.describe.serial("page", () => {
      test.use({ page: async () => {} });
      test.beforeAll(async () => {});
      test("loads", { tag: "@slow" }, async (t) => { await t.test("twice", () => {}); });
    });
    Deno.test({ name: "by options", fn() {} });
    Deno.test(function byFunction() {});`;
  expect((await testsIn(source)).map(({ name }) => name)).toEqual([
    ...["Cart", "Cart.beforeEach", "Cart.adds an item", "Cart.holds %i", "Cart.row $a", `Cart.fits $\{size}`],
    ...["Cart.when it's empty", "Cart.when it's empty.is free"],
    ...["page", "page.beforeAll", "page.loads", "page.loads.twice", "by options", "byFunction"],
  ]);
});

test("any title gives an id of its own that parses", async () => {
  const titles = ["#add", "a.#b #c", "a#b", "a%23b", "same", "same", "same~2", "", "a/b.ts:3", "😀".repeat(99)];
  const tests = await testsIn(titles.map((title) => `it(${JSON.stringify(title)}, () => {});`).join("\n"));
  expect(new Set(tests.map(({ id }) => id)).size).toBe(titles.length);
  for (const { id } of tests) expect(parseId(id)).toMatchObject({ repo: "r", path: "a.test.ts" });
});

test("the project's own functions of those names declare nothing", async () => {
  const source = `
    import { setup } from "./app";
    function describe(name, write) {}
    describe("option", () => {});
    setup(() => {});
    function check(test) { test("a", () => {}); pattern.test("a", () => {}); }`;
  expect(await testsIn(source)).toEqual([]);
});

check(
  "a test makes its own calls, and depends on the hooks around it",
  {
    "r/a.test.ts": `
      class Cart { add() {} }
      describe("carts", () => {
        let cart;
        describe("full", () => { it("adds", () => cart.add()); });
        beforeEach(() => { cart = new Cart(); });
      });`,
  },
  ["carts.beforeEach > Cart", "carts.full.adds > Cart.add"],
  ["carts.full.adds references carts.beforeEach"],
);
