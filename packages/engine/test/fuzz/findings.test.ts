// Input that once crashed a parser, or was misread.
import { join } from "node:path";
import { keyInId, pathOf, withoutCredentials } from "@vital/model";
import { expect, test } from "vitest";
import { readConfig } from "../../src/config.ts";
import { edgesOf, indexed, indexedOnce, workspace } from "../workspace.ts";
import { FILES } from "./samples.ts";

const { vital } = indexedOnce({ "shop/cart.py": FILES["shop/cart.py"] });
const DEEP = 100_000;

test.each([
  ["src/vault.ts", "Vault.#open"],
  ["C#/Till.cs", "Till.Ring(int)"],
  ["C#/money.cpp", "Money.operator/(Money)"],
  ["PayTest.kt", "PayTest.fixes #12"],
  ["bin/tool", "Vault.#open"],
])("the id of %s and %s is cut between them", (path, key) => {
  expect([pathOf, keyInId].map((part) => part(`shop/${path}#${key}`))).toEqual([path, key]);
});

test("half a surrogate pair is searched for like any unknown character", async () => {
  expect((await vital.search({ query: "check_item \ud800" })).hits[0].object.name).toBe("check_item");
  await expect(vital.show({ target: "Cart\ud800" })).rejects.toThrow("is not in the index");
});

test("a frame whose line has hundreds of digits is found by its name", async () => {
  const { parts } = await vital.provenance({ text: `File "/app/shop/cart.py", line ${"9".repeat(400)}, in add` });
  expect(parts).toMatchObject([{ text: "add (/app/shop/cart.py)", places: 1 }]);
});

test("a long frame may be shortened in the middle of a character", async () => {
  const { parts } = await vital.provenance({ text: `#0 0x1 in ${"😀".repeat(400)} (/bin/shop+0x1)` });
  expect(parts).toMatchObject([{ places: 0 }]);
});

test.each([{ type: { toString: 1 } }, { type: "context" }])(
  "a record of ripgrep's may hold anything: %j",
  async (fields) => {
    const fragments = [{ ...fields, data: { lines: { text: { toString: 1 } } } }];
    await expect(vital.allocate({ query: "", fragments })).rejects.toMatchObject({ kind: "usage" });
  },
);

test("a configuration of endless brackets is refused", () => {
  const { root } = workspace({ "vital.config.json": "[".repeat(DEEP) });
  expect(() => readConfig(join(root, "vital.config.json"))).toThrow("Line 1 is not JSON");
});

test("no manifest or import fails an index by its depth", async () => {
  const nested = (depth) => `{"exports":${'{"a":'.repeat(depth)}1${"}".repeat(depth + 1)}`;
  const extending = (name) => JSON.stringify({ extends: Array(8).fill(`./${name}`) });
  const space = await indexed({
    "app/package.json": nested(DEEP),
    "app/composer.json": nested(DEEP),
    "app/tsconfig.json": extending("jsconfig.json"),
    "app/jsconfig.json": extending("tsconfig.json"),
    "app/a.ts": 'import { b } from "b";\nexport function a() { a(b); }\n',
    "app/a.go": `package a\nimport b "${"b/".repeat(DEEP)}b"\nfunc A() { b.B(); A() }\n`,
  });
  expect(await edgesOf(space.vital)).toEqual(
    expect.arrayContaining(["app/a.ts#a calls app/a.ts#a", "app/a.go#A calls app/a.go#A"]),
  );
});

test("a login is taken out of each URL, and what follows it is kept", () => {
  expect(withoutCredentials("https://a:b@c@x.org/p://q and ssh://git@y.org")).toBe(
    "https://x.org/p://q and ssh://git@y.org",
  );
});
