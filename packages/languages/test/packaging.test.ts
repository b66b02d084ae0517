// Each ecosystem's manifests and lock files, read in memory.
import { compareVersions, ECOSYSTEMS, splitTag } from "@vital/languages/profiles";
import { dedent } from "@vital/testing/workspace";
import { describe, expect, test } from "vitest";

const ecosystemNamed = (name) => ECOSYSTEMS.find((ecosystem) => ecosystem.name === name);
const COMMIT = "0123456789abcdef0123456789abcdef01234567";

const installed = ({ version, revision, isLocal }) =>
  isLocal ? "local" : [version, revision?.replace(COMMIT.slice(7), "").replace("789ab", "")].filter(Boolean).join("#");

/** A dependency is `PROJECT: NAME RANGE > INSTALLED`, with its file if that is in another folder. */
async function read(name, given) {
  const texts = new Map(
    Object.entries(given).map(([path, text]) => [path, typeof text === "string" ? dedent(text) : JSON.stringify(text)]),
  );
  const { files, loadReader } = ecosystemNamed(name);
  const refused = [];
  const { libraries, declared, locks } = await (await loadReader())({
    paths: [...texts.keys()].filter((path) => files.test(path)).sort(),
    text: (path) => texts.get(path),
    refuse: (path) => void refused.push(path),
  });
  return {
    refused: [...new Set(refused)],
    libraries: libraries.map(({ name, version }) => (version ? `${name} ${version}` : name)),
    locked: locks.flatMap(({ packages }) => packages.map(([name, own]) => `${name} ${installed(own)}`)),
    declared: declared.map((each) => {
      const { project, name, range, locked, file, isIndirect } = each;
      const isBeside = file.split("/").slice(0, -1).join("/") === project;
      const words = [name, installed(each) || range, locked && `> ${installed(locked)}`.trim()];
      return [project && `${project}:`, ...words, !isBeside && `in ${file}`, isIndirect && "(indirect)"]
        .filter(Boolean)
        .join(" ");
    }),
  };
}

describe("npm", () => {
  const manifests = {
    "package.json": { workspaces: ["app"], dependencies: { "@a/ms": "^2.0.0", old: "npm:tick@1", app: "*" } },
    "app/package.json": { name: "app", version: "1.0.0", dependencies: { "@a/ms": "~1.0.0", fork: "acme/fork#main" } },
  };
  const entry = (version, more) => ({ version, ...more });
  const LOCKS = {
    "package-lock.json": {
      packages: {
        app: {},
        "node_modules/app": { link: true },
        "node_modules/@a/ms": entry("2.1.3"),
        "node_modules/old": entry("1.4.0", { name: "tick" }),
        "node_modules/fork": entry("3.0.0", { resolved: `git+ssh://git@example.com/acme/fork.git#${COMMIT}` }),
        "app/node_modules/@a/ms": entry("1.0.2"),
      },
    },
    "bun.lock": `{
      "workspaces": { "": {}, "app": { "name": "app", }, },
      "packages": {
        "app": ["app@workspace:app"], "@a/ms": ["@a/ms@2.1.3", ""], "old": ["tick@1.4.0"], "app/@a/ms": ["@a/ms@1.0.2"],
        "fork": ["fork@github:acme/fork#0123456"],
      },
    }`,
    "yarn.lock of Yarn 1": `
      # yarn lockfile v1

      "@a/ms@^2.0.0", "@a/ms@^2.1.0":
        version "2.1.3"
        dependencies:
          version "9.9.9"

      "@a/ms@~1.0.0":
        version "1.0.2"

      app@*, "app@file:app":
        version "1.0.0"

      fork@acme/fork#main:
        version "3.0.0"
        resolved "https://example.com/acme/fork/tar.gz/${COMMIT}"

      "old@npm:tick@1":
        version "1.4.0"`,
    "yarn.lock of Yarn 4": `
      __metadata:
        version: 8

      "@a/ms@npm:^2.0.0, @a/ms@npm:^2.1.0":
        version: 2.1.3
        resolution: "@a/ms@npm:2.1.3"

      "@a/ms@npm:~1.0.0":
        version: 1.0.2
        resolution: "@a/ms@patch:@a/ms@npm%3A1.0.2#./fix.patch::version=1.0.2"

      "app@npm:*, app@workspace:app":
        version: 0.0.0-use.local
        resolution: "app@workspace:app"

      "fork@github:acme/other#by-resolutions":
        version: 3.0.0
        resolution: "fork@https://example.com/acme/fork.git#commit=${COMMIT}"

      "old@npm:tick@1":
        version: 1.4.0
        resolution: "tick@npm:1.4.0"`,
    "pnpm-lock.yaml of format 5": `
      lockfileVersion: 5.4
      importers:
        .:
          dependencies:
            '@a/ms': 2.1.3_react@18.2.0
            app: link:app
            old: /tick/1.4.0
        app:
          dependencies:
            '@a/ms': 1.0.2
            fork: example.com/acme/fork/${COMMIT}
      packages:
        /@a/ms/1.0.2:
          dev: false
        /@a/ms/2.1.3_react@18.2.0:
          dev: false
        /tick/1.4.0:
          dev: false
        example.com/acme/fork/${COMMIT}:
          resolution: {commit: ${COMMIT}, repo: git@example.com:acme/fork.git, type: git}
          name: fork
          version: 3.0.0`,
    "pnpm-lock.yaml of format 9": `
      lockfileVersion: '9.0'
      importers:
        .:
          dependencies:
            '@a/ms':
              version: 2.1.3(react@18.2.0)
            app:
              version: link:app
            old:
              version: tick@1.4.0
        app:
          dependencies:
            '@a/ms':
              version: 1.0.2
            fork:
              version: https://example.com/acme/fork/tar.gz/${COMMIT}
      packages:
        '@a/ms@1.0.2': {}
        '@a/ms@2.1.3': {}
        fork@https://example.com/acme/fork/tar.gz/${COMMIT}:
          resolution: {tarball: https://example.com/acme/fork/tar.gz/${COMMIT}}
          version: 3.0.0
        tick@1.4.0: {}`,
  };

  test.each(Object.keys(LOCKS))("%s gives each project its own versions", async (kind) => {
    const { declared, locked, refused } = await read("npm", { ...manifests, [kind.split(" ")[0]]: LOCKS[kind] });
    expect(refused).toEqual([]);
    expect(declared).toEqual([
      "app: @a/ms ~1.0.0 > 1.0.2",
      expect.stringMatching(/^app: fork main > (3\.0\.0#)?0123456$/),
      "@a/ms ^2.0.0 > 2.1.3",
      "tick 1 > 1.4.0",
      "app * > local",
    ]);
    expect(locked).toEqual(expect.arrayContaining(["@a/ms 1.0.2", "@a/ms 2.1.3", "tick 1.4.0"]));
  });

  test("a lock file above says nothing of a project outside its workspace, and packageManager chooses among several", async () => {
    const { declared } = await read("npm", {
      "package.json": { packageManager: "npm@10.0.0", dependencies: { ms: "^2.0.0" } },
      "demo/package.json": { dependencies: { ms: "^1.0.0" } },
      "npm-shrinkwrap.json": { dependencies: { ms: { version: "2.1.3" } } },
      "yarn.lock": 'ms@^2.0.0:\n  version "2.0.0"\n',
    });
    expect(declared).toEqual(["demo: ms ^1.0.0", "ms ^2.0.0 > 2.1.3"]);
  });

  test("catalogs, folders and Deno's imports", async () => {
    const dependencies = { a: "catalog:", b: "catalog:old", c: "workspace:^", d: "file:../d", e: "file:e.tgz" };
    const { declared } = await read("npm", {
      "pnpm-workspace.yaml": "catalog:\n  a: 1.10\ncatalogs:\n  old:\n    b: 2.0.0\n",
      "app/package.json": { dependencies },
      "edge/deno.json": { imports: { path: "jsr:@std/path@^1.0.0", own: "./own.ts" } },
      "edge/deno.lock": { specifiers: { "jsr:@std/path@1": "1.0.8" }, jsr: { "@std/path@1.0.8": {} } },
    });
    const inApp = ["a 1.10", "b 2.0.0", "c local", "d local", "e"].map((each) => `app: ${each}`);
    expect(declared).toEqual([...inApp, "edge: @std/path ^1.0.0 > 1.0.8"]);
  });
});

describe("PyPI", () => {
  const pyproject = '[project]\nname = "shop"\ndependencies = ["Flask_Cors[x] >=3 ; python_version < \'4\'", "own"]\n';
  const locked = (own) => `[[package]]\nname = "flask-cors"\nversion = "4.0.1"\n[[package]]\nname = "own"\n${own}\n`;

  test.each([
    ["uv.lock", locked('source = { editable = "own" }\nwheels = [\n  { url = "https://example.com/a.whl" },\n]')],
    ["poetry.lock", locked('version = "1.0"\n[package.source]\ntype = "directory"')],
    ["pdm.lock", locked('path = "./own"')],
    ["pylock.toml", locked('directory = { path = "own" }').replaceAll("package", "packages")],
    ["Pipfile.lock", { default: { "flask-cors": { version: "==4.0.1" } }, develop: { own: { path: "own" } } }],
    ["requirements.txt", "flask.cors==4.0.1 \\\n  --hash=sha256:00  # via shop\n-e ./own#egg=own\n"],
  ])("%s settles the project's ranges", async (name, lock) => {
    const { declared } = await read("pypi", { "pyproject.toml": pyproject, [name]: lock });
    expect(declared).toEqual(["Flask_Cors >=3 > 4.0.1", "own * > local"]);
  });

  test("files of requirements include each other, and constraints pin what they ask for", async () => {
    const { declared } = await read("pypi", {
      "requirements/base.txt": "-r prod.txt\n-c ../pins.txt\n--index-url https://example.com\nrich\n",
      "requirements/prod.txt": "-r base.txt\nkit @ git+https://bot:pw@example.com/kit.git@v1.2#subdirectory=x\n",
      "pins.txt": "rich==13.0\nidna==3.4\n",
    });
    expect(declared).toEqual([
      "rich * > 13.0 in requirements/base.txt",
      "kit v1.2 in requirements/prod.txt",
      "idna ==3.4 (indirect)",
    ]);
  });

  test("every kind of manifest gives a name, a version and requirements", async () => {
    const { libraries, declared } = await read("pypi", {
      "a/pyproject.toml": `
        [tool.poetry]
        name = "a"
        version = "1.0"
        dependencies = { python = "^3.9", x = "^2.1", y = { git = "https://example.com/y", tag = "v2" } }`,
      "b/pyproject.toml": '[project]\nname = "b"\n[tool.hatch.version]\npath = "b/about.py"\n',
      "b/b/about.py": '__version__ = "2.0"\n',
      "c/setup.cfg": "[metadata]\nname = c\nversion = attr: c.__version__\n[options]\ninstall_requires =\n  x<3\n",
      "c/src/c/__init__.py": "__version__: str = '3.0'\n",
      "d/setup.py":
        'NEEDS = [\n  "x[a]==1.0",  # it\'s old\n]\nsetup(name="d", version="4.0", install_requires=NEEDS)\n',
      "e/Pipfile": '[packages]\nx = "==2.0"\n[requires]\npython_version = "3.9"\n',
    });
    expect(libraries).toEqual(["a 1.0", "b 2.0", "c 3.0", "d 4.0"]);
    expect(declared).toEqual(["a: x ^2.1", "a: y v2", "c: x <3", "d: x ==1.0", "e: x ==2.0"]);
  });
});

test("go.mod: replacements, pseudo-versions and workspaces", async () => {
  const { declared } = await read("go", {
    "go.work": "use (\n  .\n  ./kit\n)\nreplace x.io/late => x.io/late v1.9.0\n",
    "kit/go.mod": "module x.io/kit\n",
    "go.mod": `
      module x.io/app
      require x.io/kit v1.0.0
      require (
        x.io/log/v2 v2.0.1-0.20240101120000-0123456789ab // indirect
        x.io/near v1.0.0
        x.io/forked v1.0.0
        x.io/late v1.0.0
        x.io/kept v1.0.0
      )
      replace (
        x.io/near => ../near
        x.io/forked => y.io/fork v1.1.0
        x.io/late => x.io/late v1.5.0
        x.io/kept v0.9.0 => x.io/kept v0.9.1
      )`,
  });
  const pseudo = "v2.0.1-0.20240101120000-0123456789ab";
  expect(declared).toEqual([
    "x.io/kit v1.0.0 > local",
    `x.io/log/v2 ${pseudo} > ${pseudo}#0123456 (indirect)`,
    "x.io/near v1.0.0 > local",
    "x.io/forked v1.0.0 >",
    "y.io/fork v1.0.0 > v1.1.0",
    "x.io/late v1.0.0 > v1.9.0",
    "x.io/kept v1.0.0 > v1.0.0",
  ]);
});

test("Cargo: inheritance from the workspace, and two versions of one crate", async () => {
  const crate = (name, version, source = "registry+x") =>
    `[[package]]\nname = "${name}"\nversion = "${version}"\nsource = "${source}"\n`;
  const { libraries, declared } = await read("cargo", {
    "Cargo.toml": '[workspace]\npackage.version = "0.4.0"\ndependencies.rand = "0.8"\n',
    "app/Cargo.toml": `
      package = { name = "app", version.workspace = true }
      [dependencies]
      rand.workspace = true
      old = { package = "rand", version = "0.7" }
      [target.'cfg(unix)'.dependencies]
      kit = { git = "https://example.com/kit", tag = "v1" }`,
    "Cargo.lock": [
      '[[package]]\nname = "app"\nversion = "0.4.0"\ndependencies = ["kit", "rand 0.7.3", "rand 0.8.5"]\n',
      crate("rand", "0.7.3"),
      crate("rand", "0.8.5"),
      crate("kit", "1.0.0", `git+https://example.com/kit?tag=v1#${COMMIT}`),
    ].join(""),
  });
  expect(libraries).toEqual(["app 0.4.0"]);
  expect(declared).toEqual([
    "app: rand 0.8 > 0.8.5 in Cargo.toml",
    "app: rand 0.7 > 0.7.3",
    "app: kit v1 > 1.0.0#0123456",
  ]);
});

test("Maven: properties, parents, managed versions and an imported POM", async () => {
  const at = (artifact, version = "", more = "") =>
    `<groupId>g</groupId><artifactId>${artifact}</artifactId>${version && `<version>${version}</version>`}${more}`;
  const list = (...all) =>
    `<dependencies>${all.map((each) => `<dependency>${each}</dependency>`).join("")}</dependencies>`;
  const managed = (...all) => `<dependencyManagement>${list(...all)}</dependencyManagement>`;
  const property = (name) => `\${${name}}`;
  const { libraries, declared } = await read("maven", {
    "pom.xml": `<project>${at("top", property("revision"))}<properties><revision>2.0</revision><a.v>1.0</a.v></properties>
      ${managed(at("a", property("a.v")), at("bom", "7", "<scope>import</scope>"))}</project>`,
    "bom/pom.xml": `<project>${at("bom", "7")}${managed(at("b", "3.0"))}</project>`,
    "app/pom.xml": `<project><parent>${at("top", property("revision"))}</parent><artifactId>app</artifactId>
      <properties><a.v>1.5</a.v></properties>
      ${list(at("a"), at("b"), at("c", property("project.version")), at("d", property("elsewhere")))}</project>`,
  });
  expect(libraries).toEqual(["g:app 2.0", "g:bom 7", "g:top 2.0"]);
  expect(declared.filter((each) => each.startsWith("app"))).toEqual([
    "app: g:a 1.5",
    "app: g:b 3.0 in bom/pom.xml",
    "app: g:c 2.0",
    "app: g:d",
    "app: g:top 2.0 in pom.xml",
  ]);
});

test("Gradle: properties, catalogs and lock files", async () => {
  const { libraries, declared } = await read("maven", {
    "gradle.properties": "group=com.acme\nversion=3.0\naVersion = 1.1\n",
    "gradle/libs.versions.toml": `
      versions = { e = { strictly = "5.0" } }
      [libraries]
      big-e = { module = "g.h:e", version.ref = "e" }
      f = "g.h:f:6.0"
      spare = { group = "g.h", name = "spare", version = "7.0" }
      [bundles]
      all = ["f"]`,
    "app/build.gradle": `
      ext { versions = [b: '2.2'] }
      url = "localhost:8080"
      node {
        version = "18.0.0"
      }
      dependencies {
        implementation "g.h:a:$aVersion"
        // implementation "g.h:gone:1.0"
        api("g.h:b:\${versions.b}")
        testImplementation 'junit:junit:4.+'
        implementation "g.h:managed"
        implementation group: 'g.h', name: 'd', version: '4.0'
        implementation(libs.big.e)
        implementation libs.bundles.all
      }`,
    "app/gradle.lockfile": "junit:junit:4.13.2=testRuntimeClasspath\nempty=\n",
  });
  expect(libraries).toEqual(["com.acme:app 3.0"]);
  expect(declared).toEqual([
    "app: g.h:a 1.1 in gradle.properties",
    "app: g.h:b 2.2",
    "app: junit:junit 4.+ > 4.13.2",
    "app: g.h:managed",
    "app: g.h:d 4.0",
    "app: g.h:e 5.0 in gradle/libs.versions.toml",
    "app: g.h:f 6.0 in gradle/libs.versions.toml",
    "g.h:spare 7.0 in gradle/libs.versions.toml (indirect)",
  ]);
});

test("NuGet: central versions, imported properties and lock files", async () => {
  const project = (properties, items = "") =>
    `<Project><PropertyGroup>${properties}</PropertyGroup><ItemGroup>${items}</ItemGroup></Project>`;
  const { libraries, declared } = await read("nuget", {
    "Directory.Build.props": '<Project><Import Project="$(MSBuildThisFileDirectory)eng\\Versions.props" /></Project>',
    "eng/Versions.props": project("<AVersion>1.1.0</AVersion><VersionPrefix>2.0.0</VersionPrefix>"),
    "Directory.Packages.props": project("", '<PackageVersion Include="A" Version="$(aversion)" />'),
    "App/App.csproj": project(
      "<PackageId>Acme.App</PackageId><VersionSuffix>rc1</VersionSuffix>",
      `<PackageReference Include="a" /><PackageReference Include="B"><Version>2.*</Version></PackageReference>
       <!-- <PackageReference Include="Gone" Version="1.0" /> -->`,
    ),
    "App/packages.lock.json": { dependencies: { "net8.0": { B: { type: "Direct", resolved: "2.4.0" } } } },
    "Old/Old.csproj": project("", '<PackageReference Include="A" VersionOverride="0.9.0" />'),
    "Older/packages.config": '<packages><package id="A" version="0.1.0" /></packages>',
  });
  expect(libraries).toEqual(["Acme.App 2.0.0-rc1", "Old 2.0.0"]);
  expect(declared).toEqual([
    "App: a 1.1.0 in Directory.Packages.props",
    "App: B 2.* > 2.4.0",
    "Old: A 0.9.0",
    "Older: A 0.1.0",
  ]);
});

test("Composer: branches, folders, and a framework that replaces its components", async () => {
  const { declared } = await read("composer", {
    "composer.json": { require: { php: "^8", "a/Part": "^9.0", "a/edge": "dev-main", "a/near": "*" } },
    "composer.lock": {
      packages: [
        { name: "a/all", version: "v9.2.0", replace: { "a/part": "self.version" } },
        { name: "a/edge", version: "dev-main", source: { reference: COMMIT } },
      ],
      "packages-dev": [{ name: "a/near", version: "1.0.0", dist: { type: "path" } }],
    },
  });
  expect(declared).toEqual(["a/Part ^9.0 > v9.2.0", "a/edge dev-main > 0123456", "a/near * > local"]);
});

test("RubyGems: a version in its own file, sources and platforms", async () => {
  const { libraries, declared } = await read("rubygems", {
    "acme-kit.gemspec": 's.name = "acme-kit"\ns.version = Acme::Kit::VERSION\ns.add_dependency "rack", ">= 2", "< 4"\n',
    "lib/acme/kit/version.rb": 'module Acme::Kit\n  VERSION = "1.2.0".freeze\nend\n',
    Gemfile: `
      gem "nokogiri", "~> 1.15", require: false # "2.0"
      gem 'edge',
        github: 'acme/edge', tag: 'v2'
      path "engines" do
        gem "near"
      end
      gem "computed", ENV["V"]`,
    "Gemfile.lock": `
      GIT
        remote: https://example.com/edge.git
        revision: ${COMMIT}
        specs:
          edge (2.0.0)

      GEM
        specs:
          nokogiri (1.15.4-x86_64-linux)
            rack (= 1.0)
          rack (3.0.8)

      DEPENDENCIES
        nokogiri`,
  });
  expect(libraries).toEqual(["acme-kit 1.2.0"]);
  expect(declared).toEqual([
    "nokogiri ~> 1.15 > 1.15.4",
    "edge v2 > 2.0.0#0123456",
    "near local",
    "computed",
    "rack >= 2, < 4 > 3.0.8",
  ]);
});

test.each([
  ["npm", ["package.json", "package-lock.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock", "bun.lockb"]],
  ["pypi", ["pyproject.toml", "uv.lock", "Pipfile.lock"]],
  ["go", ["go.mod"]],
  ["cargo", ["Cargo.toml", "Cargo.lock"]],
  ["maven", ["pom.xml", "gradle/libs.versions.toml"]],
  ["nuget", ["A.csproj", "packages.lock.json"]],
  ["composer", ["composer.json", "composer.lock"]],
  ["rubygems", ["Gemfile.lock"]],
])("%s reports the files that it cannot understand", async (name, paths) => {
  const { refused } = await read(name, Object.fromEntries(paths.map((path) => [path, "{ cut <off"])));
  expect(refused.sort()).toEqual(paths.toSorted());
});

test.each([
  ["npm", "^1.2.0 || 3.x", ["1.9.0", "3.1.0-dev"], ["2.0.0", "1.1.9"]],
  ["cargo", "0.8", ["0.8.5"], ["0.9.0"]],
  ["cargo", ">= 1.2, < 1.5", ["1.4.9"], ["1.5.0"]],
  ["pypi", ">=3.1, !=3.1.1", ["3.2.0.dev", "3.1"], ["3.1.1", "3.0"]],
  ["pypi", "~=1.4", ["1.9"], ["2.0"]],
  ["pypi", "^0.2.1 || ~1.4", ["0.2.9", "1.4.7"], ["0.3.0", "1.5"]],
  ["pypi", "*", ["0.1"], []],
  ["maven", "[1.0,2.0),[3.0,)", ["1.0", "3.5.Final"], ["2.0", "1.0-rc1"]],
  ["maven", "1.+", ["1.9"], ["10.0"]],
  ["nuget", "(1.0,2.0]", ["2.0.0"], ["1.0.0"]],
  ["composer", "~1.2 | ^3.0@dev", ["1.9.0", "v3.1.0"], ["2.0.0"]],
  ["composer", ">1.0, !=1.5.0 <2", ["1.0.1"], ["1.5.0", "2.0.0"]],
  ["rubygems", "~> 2.2, >= 2.2.4", ["2.9.0"], ["3.0.0", "2.2.3"]],
])("a range of %s: %s", async (name, range, inside, outside) => {
  const admits = await ecosystemNamed(name).loadRanges();
  expect([...inside, ...outside].map((version) => admits(range, version))).toEqual([
    ...inside.map(() => true),
    ...outside.map(() => false),
  ]);
  expect(admits("next", "1.0.0")).toBeUndefined();
});

test("versions are ordered, and spellings of one are equal", () => {
  const ordered = [
    "1.0.dev0",
    "1.0a1",
    "1.0.0-beta.2",
    "1.0-rc10",
    "1.0-SNAPSHOT",
    "1.0",
    "1.0.post1",
    "1.0.1",
    "1.10",
  ];
  expect(ordered.toReversed().sort(compareVersions)).toEqual(ordered);
  for (const same of ["v1.2", "1.2.0.0", "1.2.0+build", "1.2.Final"]) expect(compareVersions(same, "1.2.0")).toBe(0);
});

test.each([
  ["v1.2.0-rc.1", "", "1.2.0-rc.1"],
  ["@acme/kit@1.2.0", "@acme/kit", "1.2.0"],
  ["log4j-2-core-v2.1", "log4j-2-core", "2.1"],
  ["tools/cli/v0.3.0", "tools/cli", "0.3.0"],
  ["nightly", undefined, undefined],
])("the tag %s", (tag, label, version) => expect(splitTag(tag)).toEqual(version && { label, version }));
