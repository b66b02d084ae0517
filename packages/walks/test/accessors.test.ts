import { describeCalls } from "@vital/describe";
import { indexedOnce } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const { vital } = indexedOnce({
  "shop/cart.py": `
    class Priced:
        @property
        def total(self): ...

    class Cart(Priced):
        @property
        def total(self):
            return 0

        def empty(self): ...
  `,
  "shop/till.py": `
    from cart import Cart, Priced

    def show(cart: Cart):
        later(cart.empty)
        return cart.total

    def compare(priced: Priced):
        return priced.total

    def scan(anything):
        return anything.total
  `,
  "shop/list.ts": `
    export class List {
      get order() { return 1; }
      set order(value) {}
    }
    export function flip(list: List) {
      const order = list.order;
      list.order = -order;
    }
  `,
  "shop/Badge.vue": `
    <template>{{ label }}</template>
    <script>
    export default { computed: { label() { return ""; } } };
    </script>
  `,
});

const callers = async (target) => describeCalls(await vital.callers({ target }), "callers").slice(1);

test("a property's callers are its readers, also through a base, and the lines that may read it", async () => {
  expect(await callers("Cart.total")).toEqual([
    "  shop/till.py#show",
    "      line 5: return cart.total",
    "  shop/till.py#compare [via Priced.total]",
    "      line 8: return priced.total",
    "1 file without edges names it:",
    "  shop/till.py (unknown receiver), line 11",
  ]);
});

test("a setter's callers are told from its getter's", async () => {
  expect(await callers("List.order")).toEqual([
    "  shop/list.ts#flip",
    "      reads on line 6; writes on line 7: list.order = -order;",
  ]);
});

test("a template calls the computed property that it reads", async () => {
  expect(await callers("Badge.label")).toEqual([
    "  shop/Badge.vue#Badge",
    "      line 1: <template>{{ label }}</template>",
  ]);
});

test("a method that is only passed on has no callers", async () => {
  expect((await vital.callers({ target: "Cart.empty" })).steps).toEqual([]);
});
