import fc from "fast-check";
import { expect, test } from "vitest";
import { objectId, objectKey, parseId } from "../src/index.ts";

const text = fc.string({ unit: fc.constantFrom(..."ab#./ ~(%"), minLength: 1 });

test("an id gives back its repo, path and key", () => {
  const roundTrips = (repo, start, name, occurrence) => {
    const [path, key] = [`${start}x`, objectKey(name, occurrence)];
    expect(parseId(objectId({ repo, path }, key))).toEqual({ repo, path, key });
  };
  const property = fc.property(
    fc.constantFrom("shop", "c#", "a.js"),
    text,
    text,
    fc.integer({ min: 1, max: 3 }),
    roundTrips,
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each([
  ["a#b.py", "run"],
  ["src/vault.ts", "Vault.#open"],
  ["C#/Till.cs", "Till.Ring(int)"],
  ["C#/money.cpp", "Money.operator/(Money)"],
  ["PayTest.kt", "PayTest.fixes #12"],
  ["bin/tool", "Vault.#open"],
  ["notes.", "<module>"],
])("%s and %s are spelt as they are, and are told apart", (path, key) => {
  const id = objectId({ repo: "shop", path }, objectKey(key, 1));
  expect(id).toBe(`shop/${path}#${key}`);
  expect(parseId(id)).toEqual({ repo: "shop", path, key });
});

test("any other # in a name is escaped", () => {
  expect(objectKey("routes.users#show", 2)).toBe("routes.users%23show~2");
});
