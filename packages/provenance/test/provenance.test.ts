import { join } from "node:path";
import { indexed, workspace } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const CODE = "import os\nclass Cart:\n    def add(self):\n        pass\n";
const firstMatch = async (vital, target) => (await vital.provenance({ target })).matches[0];

test("the innermost object comes first, by any way of writing the place", async () => {
  const { root, vital } = workspace({ "code/src/cart.py": CODE });
  await vital.index({ sources: ["shop=code"] });
  for (const target of [
    "shop/src/cart.py:4",
    "code/src/cart.py:3-4",
    `${join(root, "code/src/cart.py")}:4:9`,
    "cart.py:4",
    "D:\\app\\src\\cart.py:4",
  ]) {
    const { matches } = await vital.provenance({ target });
    expect(matches.map(({ object }) => object.name)).toEqual(["Cart.add", "Cart"]);
    expect(matches[0]).toMatchObject({ region: "shop/src/cart.py#Cart", commit: null, dirty: false, url: null });
  }
  expect((await firstMatch(vital, "shop/src/cart.py:1")).object.kind).toBe("module");
});

test.each([
  ["https://user:token@github.com/team/app.git", "https://github.com/team/app/blob/COMMIT/lib/a%20b.py#L3-L4"],
  ["git@gitlab.com:team/sub/app.git", "https://gitlab.com/team/sub/app/-/blob/COMMIT/lib/a%20b.py#L3-4"],
  ["ssh://git@bitbucket.org:22/team/app", "https://bitbucket.org/team/app/src/COMMIT/lib/a%20b.py#lines-3:4"],
  ["/srv/git/app", undefined],
])("the permalink for %s", async (remote, url) => {
  const { vital, git, commit, index } = workspace({ "r/lib/a b.py": CODE });
  const head = commit("r");
  git("r", "remote", "add", "origin", remote);
  await index(["r/lib"]);
  expect(await firstMatch(vital, "lib/a b.py:4")).toMatchObject({
    commit: head,
    dirty: false,
    url: url?.replace("COMMIT", head) ?? null,
  });
});

test("a file is dirty from its edit until its commit, and CRLF is no edit", async () => {
  const { vital, write, commit, index } = workspace({ "r/a.py": CODE });
  commit("r");
  write("r/a.py", CODE.replaceAll("\n", "\r\n"));
  await index();
  expect((await firstMatch(vital, "r/a.py:4")).dirty).toBe(false);
  write("r/a.py", `${CODE}# more\n`);
  await index();
  expect((await firstMatch(vital, "r/a.py:4")).dirty).toBe(true);
  const head = commit("r");
  expect((await index()).repos[0].parsed).toBe(0);
  expect(await firstMatch(vital, "r/a.py:4")).toMatchObject({ commit: head, dirty: false });
});

test.each([
  ["r/a.py:99", /has 4 lines/],
  ["r/a.py:0", /not a location/],
  ["r/b.py:1", /not in the index/],
  ["other/a.py:1", /No repo is called "other"/],
])("%s is refused", async (target, message) => {
  const { vital } = await indexed({ "r/a.py": CODE });
  await expect(vital.provenance({ target })).rejects.toThrow(message);
});

test("a target may be an id, a file or a name, however it is qualified", async () => {
  const { vital } = await indexed({
    "shop/src/cart.py": CODE,
    "shop/src/secret.ts": "export class Vault {\n  #open() {}\n}\n",
    "bank/Cart.java": "class Cart {\n  Cart() {}\n  void add(int n) {}\n  void add(String s) {}\n}\n",
  });
  const idsOf = async (target, repos) =>
    (await vital.provenance({ target, repos })).matches.map(({ object }) => object.id);
  const add = "shop/src/cart.py#Cart.add";
  for (const target of [add, "cart.py#Cart.add", "src/cart.py#Cart.add", "cart.Cart.add", "shop::cart::Cart::add"]) {
    expect(await idsOf(target)).toEqual([add]);
  }
  const overloads = ["bank/Cart.java#Cart.add(String)", "bank/Cart.java#Cart.add(int)"];
  expect(await idsOf("Cart.add")).toEqual([...overloads, add]);
  expect(await idsOf("bank/Cart.java#Cart.add")).toEqual(overloads.toReversed());
  expect(await idsOf("add( int )", ["bank"])).toEqual([overloads[1]]);
  expect(await idsOf("Cart", ["bank"])).toEqual(["bank/Cart.java#Cart"]);
  expect(await idsOf("src/cart.py")).toEqual(["shop/src/cart.py#<module>"]);
  for (const target of ["Vault.#open", "secret.ts#Vault.#open"]) {
    expect(await idsOf(target)).toEqual(["shop/src/secret.ts#Vault.#open"]);
  }
  expect(await vital.provenance({ target: "add", limit: 1 })).toMatchObject({
    parts: [{ places: 3 }],
    matches: [{}],
    cut: [expect.stringContaining("1 of 3")],
  });
  await expect(idsOf("Basket.add")).rejects.toMatchObject({ kind: "failure", candidates: [...overloads, add] });
  await expect(idsOf("shop/src/cart.py#absent")).rejects.toThrow(/not in the index. Find it with "vital search"/);
  await expect(vital.provenance({})).rejects.toThrow("either a target or a text");
  await expect(vital.provenance({ text: " \n" })).rejects.toThrow("The text is empty");
});
