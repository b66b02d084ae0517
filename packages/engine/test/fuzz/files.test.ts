// No manifest fails an index, and a configuration is read or refused.
import { join } from "node:path";
import { LANGUAGES } from "@vital/languages";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readConfig } from "../../src/config.ts";
import { workspace } from "../workspace.ts";
import { jsonLike, settings, textsLike, unlessRefused } from "./arbitraries.ts";
import { CONFIG, MANIFESTS } from "./samples.ts";

const textsOf = ({ json, text }) => (json ? jsonLike([json]) : textsLike([text]));

test.each(Object.keys(MANIFESTS))("any %s has a summary that survives being stored", (path) => {
  const { modules } = LANGUAGES.find(({ modules }) => modules.isManifest(path));
  const isPlainData = (text) => {
    const summary = modules.summarizeManifest(path, text);
    expect(JSON.parse(JSON.stringify(summary))).toEqual(summary);
  };
  fc.assert(fc.property(textsOf(MANIFESTS[path]), isPlainData), settings(200));
});

test("imports are resolved beside any manifest", async () => {
  const files = Object.entries(MANIFESTS).flatMap(([name, manifest], kind) =>
    fc.sample(textsOf(manifest), settings(15)).flatMap((text, run) => [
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
  await fc.assert(fc.asyncProperty(jsonLike([CONFIG]), isStable), settings(400));
});
