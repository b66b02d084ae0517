// No manifest fails an index, and a configuration is read or refused.
import { join } from "node:path";
import { LANGUAGES } from "@vital/languages";
import { edgesOf, indexed, workspace } from "@vital/testing/workspace";
import { withoutCredentials } from "@vital/text";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readConfig } from "../../src/config.ts";
import { jsonLike, settings, textsLike, unlessRefused } from "./arbitraries.ts";
import { CONFIG, MANIFESTS } from "./samples.ts";

const textsOf = ({ json, text }) => (json ? jsonLike([json]) : textsLike([text]));

test.each(Object.keys(MANIFESTS))("any %s has a summary that survives being stored", async (path) => {
  const { modules } = LANGUAGES.find(({ modules }) => modules.isManifest(path));
  const isPlainData = async (text) => {
    const summary = await modules.summarizeManifest(path, text);
    expect(JSON.parse(JSON.stringify(summary))).toEqual(summary);
  };
  await fc.assert(fc.asyncProperty(textsOf(MANIFESTS[path]), isPlainData), settings(60));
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

// Input that once crashed a parser, or was misread.

const DEEP = 100_000;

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
