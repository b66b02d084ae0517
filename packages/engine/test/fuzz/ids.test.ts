import { keyInId, objectId, objectKey, pathOf, repoOf } from "@vital/model";
import fc from "fast-check";
import { expect, test } from "vitest";
import { settings, textsLike } from "./arbitraries.ts";
import { TARGETS } from "./samples.ts";

const joined = (separator, ...parts) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 4 }).map((some) => some.join(separator));

const folder = joined("/", "src", "C#", "a#b", "Kit.C#", "v1.2", ".github", "a b", "é");
const file = fc.constantFrom("a.ts", "a.d.ts", "a#1.py", "#a.rb", "a.h++");
// A key with a slash before a quoted `#` could be a path and a key itself.
const name = fc.oneof(
  joined(".", "Vault", "#open", "operator/", "/", "<module>", "run(a.B)"),
  joined(".", "Vault", "#open", "fixes #12", "users#show"),
);
const key = fc
  .tuple(
    name.filter((own) => !/^(#|\/\.)/.test(own)),
    fc.integer({ min: 1, max: 3 }),
  )
  .map((parts) => objectKey(...parts));

test("an id gives back its repo, path and key", () => {
  const roundTrips = (repo, folder, file, key) => {
    const id = objectId({ repo, path: `${folder}/${file}` }, key);
    expect([repoOf(id), pathOf(id), keyInId(id)]).toEqual([repo, `${folder}/${file}`, key]);
  };
  fc.assert(fc.property(fc.constantFrom("shop", "c#", "a.js"), folder, file, key, roundTrips), settings(1000));
});

test("the parts of any text that has a repo and a key make it up again", () => {
  const addsUp = (text) => {
    const id = `shop/${text}#${text}`;
    expect(objectId({ repo: repoOf(id), path: pathOf(id) }, keyInId(id))).toBe(id);
  };
  fc.assert(fc.property(textsLike(TARGETS), addsUp), settings(1000));
});
