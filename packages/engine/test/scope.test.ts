import { indexedOnce } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const { vital } = indexedOnce({
  "taxes/taxes.py": "def tax_rate(country):\n    return 0.2\n",
  "shop/cart.py": "from taxes import tax_rate\n\ndef tax_of(cart):\n    return cart.total * tax_rate(cart.country)\n",
});

const reposOf = (entries) => [...new Set(entries.map(({ object }) => object.repo))];

test("only the repos that are asked for answer", async () => {
  const request = { query: "tax_rate", repos: ["shop"] };
  expect(reposOf((await vital.context(request)).items)).toEqual(["shop"]);
  expect(reposOf((await vital.search(request)).hits)).toEqual(["shop"]);
  const fragments = [{ path: "taxes/taxes.py" }, { path: "shop/cart.py" }];
  expect(reposOf((await vital.allocate({ ...request, fragments })).items)).toEqual(["shop"]);
});

test("the cursor may be in a repo that is not to be shown", async () => {
  const { items } = await vital.context({ query: "", at: "shop/cart.py:4", repos: ["taxes"] });
  expect(items.map(({ object }) => object.id)).toEqual(["taxes/taxes.py#tax_rate"]);
});

test.each(["tax_rate", "taxes/taxes.py#tax_rate", "taxes/taxes.py:1"])(
  "a target outside the scope, %s, is not found, and the error says where it was sought",
  (target) => expect(vital.provenance({ target, repos: ["shop"] })).rejects.toThrow(/^Searched only shop/),
);
