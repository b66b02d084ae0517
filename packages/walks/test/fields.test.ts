import { describeCalls } from "@vital/describe";
import { indexedOnce } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const { vital } = indexedOnce({
  "shop/cart.py": `
    class Cart:
        total: int = 0
        coupon: str = ""

    class Report:
        total: int = 0
  `,
  "shop/till.py": `
    from cart import Cart, Report

    def show(cart: Cart, report: Report):
        print(report.total)
        return cart.total

    def add(cart: Cart):
        print(cart.total)
        cart.total = 5

    def scan(cart):
        total = 1
        add(cart)
        return cart.total
  `,
});

test("the callers of a field are its writers, then its readers, then the lines that may be either", async () => {
  expect(describeCalls(await vital.callers({ target: "Cart.total", depth: 2 }), "callers")).toEqual([
    "Uses of shop/cart.py#Cart.total:",
    "  shop/till.py#add",
    "      reads on line 8; writes on line 9: cart.total = 5",
    "    shop/till.py#scan",
    "        line 13: add(cart)",
    "  shop/till.py#show",
    "      line 5: return cart.total",
    "1 file without edges names it:",
    "  shop/till.py (unknown receiver), line 14",
  ]);
});

test("a field that nothing names has plainly no uses", async () => {
  expect(describeCalls(await vital.callers({ target: "Cart.coupon" }), "callers").slice(1)).toEqual(["  none"]);
});

test("impact and neighbours mark writes, and a type's impact does not search for each field", async () => {
  expect((await vital.impact({ target: "Cart.total" })).steps[0]).toMatchObject({ lines: [8, 9], writes: [9] });
  expect((await vital.neighbours({ target: "Cart.total" })).edges).toContainEqual(
    expect.objectContaining({ from: "shop/till.py#add", writes: [9] }),
  );
  expect((await vital.impact({ target: "Cart" })).unseen.count).toBe(0);
});
