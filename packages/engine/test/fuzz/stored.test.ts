// No manifest fails an index, a configuration is read or refused, and an id is taken apart as it was made.
import { join } from "node:path";
import { LANGUAGES } from "@vital/languages";
import { keyInId, objectId, objectKey, pathOf, repoOf, withoutCredentials } from "@vital/model";
import { edgesOf, indexed, workspace } from "@vital/testing/workspace";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readConfig } from "../../src/config.ts";
import { jsonLike, settings, textsLike, unlessRefused } from "./arbitraries.ts";
import { CONFIG, MANIFESTS, TARGETS } from "./samples.ts";

const textsOf = ({ json, text }) => (json ? jsonLike([json]) : textsLike([text]));

test.each(Object.keys(MANIFESTS))("any %s has a summary that survives being stored", (path) => {
  const { modules } = LANGUAGES.find(({ modules }) => modules.isManifest(path));
  const isPlainData = (text) => {
    const summary = modules.summarizeManifest(path, text);
    expect(JSON.parse(JSON.stringify(summary))).toEqual(summary);
  };
  fc.assert(fc.property(textsOf(MANIFESTS[path]), isPlainData), settings(60));
});

test("imports are resolved beside any manifest", async () => {
  const files = Object.entries(MANIFESTS).flatMap(([name, manifest], kind) =>
    fc.sample(textsOf(manifest), settings(4)).flatMap((text, run) => [
      [`repo${run % 2}/p${kind}-${run}/${name}`, Buffer.from(text)],
      [`repo${run % 2}/p${kind}-${run}/${manifest.user[0]}`, manifest.user[1]],
    ]),
  );
  const { repos } = await workspace(Object.fromEntries(files)).index();
  expect(repos[0].files + repos[1].files).toBeGreaterThanOrEqual(files.length / 2);
});

test("a configuration that is read is read the same once written", async () => {
  const { root, write } = workspace();
  const read = (text) => {
    write("vital.config.json", Buffer.from(text));
    return readConfig(join(root, "vital.config.json"));
  };
  const isStable = async (text) => {
    const { file, repos, ...rest } = (await unlessRefused(() => read(text))) ?? {};
    if (!file) return;
    // An interval is read as seconds, and cannot be written so.
    const plain = repos.map((repo) => ({ ...repo, every: "never" }));
    const again = read(JSON.stringify({ ...rest, repos: plain }));
    expect(again).toEqual({ ...rest, file, repos: repos.map((repo) => ({ ...repo, every: 0 })) });
  };
  await fc.assert(fc.asyncProperty(jsonLike([CONFIG]), isStable), settings(100));
});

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
  fc.assert(fc.property(fc.constantFrom("shop", "c#", "a.js"), folder, file, key, roundTrips), settings(300));
});

test("the parts of any text that has a repo and a key make it up again", () => {
  const addsUp = (text) => {
    const id = `shop/${text}#${text}`;
    expect(objectId({ repo: repoOf(id), path: pathOf(id) }, keyInId(id))).toBe(id);
  };
  fc.assert(fc.property(textsLike(TARGETS), addsUp), settings(300));
});

// Input that once crashed a parser, or was misread.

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
