// One small repo, and rows about it in the formats of the three public data sets.
import { join } from "node:path";
import { dedent, workspace } from "./workspace.ts";

export const TOTAL = dedent(`
  def total(prices):
      """The price of a cart, with tax, in whole cents."""
      subtotal = 0
      for price in prices:
          subtotal += price
      taxed = add_tax(subtotal)
      return round_cents(taxed)`);

export const RECEIPT = dedent(`
  class Receipt(Document):
      def amount(self, price):
          return round_cents(price)`);

const MONEY = dedent(`
  def add_tax(amount):
      """The price with tax."""
      return amount * 1.2

  def round_cents(amount):
      """A price in whole cents."""
      return round(amount, 2)`);

export const SHOP = {
  "apps/shop/shop/__init__.py": "",
  "apps/shop/shop/money.py": MONEY,
  "apps/shop/shop/paper.py": "class Document:\n    pass\n",
  "apps/shop/shop/cart.py": `from shop.money import add_tax, round_cents\n\n${TOTAL}`,
  "apps/shop/shop/receipt.py": `from shop.money import round_cents\nfrom shop.paper import Document\n\n${RECEIPT}`,
};

export const benchRow = (more = {}) => ({
  repo_name: "acme/shop",
  file_path: "shop/cart.py",
  context: [
    { identifier: "Document", path: "shop/paper.py", snippet: "class Document:\n    pass" },
    { identifier: "add_tax", path: "shop/money.py", snippet: "def add_tax(amount):\n    return amount * 1.2" },
  ],
  import_statement: "from shop.money import add_tax\nfrom shop.paper import Document",
  cropped_code: "def total(amount):\n    # with tax, in €",
  next_line: "    return add_tax(amount)",
  gold_snippet_index: 1,
  ...more,
});

export const classRow = (more = {}) => ({
  task_id: "shop_Receipt",
  class_name: "Receipt",
  file: "shop/shop/receipt.py",
  detailed_description: "Receipt is a Document whose amount is a price in whole cents.",
  sketchy_description: "Receipt says what was paid.",
  ground_truth_class_body: RECEIPT,
  ...more,
});

const TESTS = "def test_0():\n    assert total([1, 2.004]) == 3.6\n";
const PROMPT = `from shop.money import add_tax, round_cents\n\n${MONEY}`;
const TASK = { project: "apps/shop", module: "shop.cart", entry_point: "total" };

/** As the data set has it: the tests hold the whole module, and call themselves. */
export const execRow = (more = {}) => ({
  id: 0,
  ...TASK,
  solution: TOTAL,
  prompt: PROMPT,
  check: `${SHOP["apps/shop/shop/cart.py"]}\n${TESTS}\ntest_0()\n`,
  ...more,
});

/** As its repository has it. */
export const passDataRow = (more = {}) => ({
  problem_ids: "1",
  ...TASK,
  focal_function: TOTAL,
  code: PROMPT,
  test: `import sys\nsys.path.insert(1, "/input/apps/shop")\n${TESTS}`,
  ...more,
});

/** A string is written as it is, so that a line can be malformed. */
export const jsonLines = (rows) =>
  rows.map((row) => `${typeof row === "string" ? row : JSON.stringify(row)}\n`).join("");

export function shop(rows = []) {
  const space = workspace({ ...SHOP, "rows.jsonl": jsonLines(rows) });
  return { ...space, files: [join(space.root, "rows.jsonl")] };
}

/** The means of one policy, in a report's first table. */
export function meansOf({ tables }, policy = "graph") {
  const { figures } = tables[0].policies.find((row) => row.policy === policy);
  return Object.fromEntries(Object.entries(figures).map(([name, { mean }]) => [name, mean]));
}
