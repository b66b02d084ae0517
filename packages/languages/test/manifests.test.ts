// Two repos offer one name, and only the importer's manifest says which is meant.

import { edgesIn } from "@vital/testing/memory-graph";
import { edgesOf, indexed } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const ECOSYSTEMS = {
  ".csproj": {
    library: (name) => ({
      [`${name}.csproj`]: "<Project />",
      "Tool.cs": "namespace Kit;\npublic class Tool { public static void Go() {} }\n",
    }),
    user: { "Program.cs": "Kit.Tool.Go();\n" },
    manifest: {
      "App.csproj": '<Project><ItemGroup><PackageReference Include="next" Version="2" /></ItemGroup></Project>',
    },
  },
  gemspec: {
    library: (name) => ({
      "kit.gemspec": `Gem::Specification.new { |spec| spec.name = "${name}" }\n`,
      "lib/kit.rb": "module Kit\n  def self.go; end\nend\n",
    }),
    user: { "app.rb": "Kit.go\n" },
    manifest: { Gemfile: '# gem "old"\ngem "next", "~> 2"\n' },
  },
  "composer.json": {
    library: (name) => ({
      "composer.json": `{ "name": "acme/${name}" }`,
      "kit.php": "<?php\nnamespace Kit;\nfunction go() {}\n",
    }),
    user: { "app.php": "<?php\n\\Kit\\go();\n" },
    manifest: { "composer.json": '{ "require": { "acme/next": "^2" } }' },
  },
  Gradle: {
    library: (name) => ({
      "settings.gradle": `rootProject.name = '${name}'\n`,
      "Kit.kt": "package kit\nfun go() {}\n",
    }),
    user: { "Main.kt": "import kit.go\nfun main() { go() }\n" },
    manifest: { "build.gradle": "dependencies { implementation 'com.acme:next:2.0' }\n" },
  },
};

const inRepo = (repo, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${repo}/${path}`, text]));

const reposCalled = async (files) =>
  (await edgesIn(files)).flatMap((edge) => /^app\/\S+ calls (\w+)/.exec(edge)?.[1] ?? []);

const filesOf = ({ library, user }) => ({
  ...inRepo("old", library("old")),
  ...inRepo("fork", library("next")),
  ...inRepo("app", user),
});

test.each(Object.entries(ECOSYSTEMS))("%s settles which repo is called, and without it neither is", async (_, own) => {
  expect(await reposCalled(filesOf(own))).toEqual([]);
  expect(await reposCalled({ ...filesOf(own), ...inRepo("app", own.manifest) })).toEqual(["fork"]);
});

test("an update that only adds such a manifest resolves the call", async () => {
  const space = await indexed(filesOf(ECOSYSTEMS.gemspec));
  space.write("app/Gemfile", ECOSYSTEMS.gemspec.manifest.Gemfile);
  await space.index();
  expect(await edgesOf(space.vital)).toContain("app/app.rb#<module> calls fork/lib/kit.rb#Kit.go");
});
