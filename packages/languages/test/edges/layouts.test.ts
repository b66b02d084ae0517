// biome-ignore-all lint/suspicious/noTemplateCurlyInString: Maven's own placeholders
import { check } from "@vital/testing/check-edges";
import { graphOf } from "@vital/testing/memory-graph";
import { describe, expect, test } from "vitest";

const json = JSON.stringify;

/** The files that one file's calls lead to, and `unresolved` if one is. */
async function calledBy(from, files) {
  const { edges, unresolved } = await graphOf(files);
  const calls = edges.filter((edge) => edge.kind === "calls" && edge.from.startsWith(`${from}#`));
  const isLost = unresolved.some((call) => json(call).includes(`${from}#`));
  return [...calls.map(({ to }) => to.split("#")[0]), ...(isLost ? ["unresolved"] : [])].sort().join(" ");
}

const under = (root, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${root}/${path}`, text]));

describe("Python", () => {
  const F = "def f(): pass\n";
  const reached = (files, from = "r/tests/test_m.py", module = "app.m") =>
    calledBy(from, { ...files, [from]: `from ${module} import f\nf()\n` });
  const TWO = { "r/back end/app/m.py": F, "r/backend/app/m.py": F, "r/a/app/m.py": F };

  test.each([
    ["pyproject.toml", '[tool.pytest.ini_options]\npythonpath = ["none", "backend"]'],
    ["pyproject.toml", '[tool.pytest.ini_options]\npythonpath = ". backend"'],
    ["pyproject.toml", '[tool.pytest]\npythonpath = ["./backend/"]'],
    ["pytest.toml", '[pytest]\npythonpath = ["backend"]'],
    ["pytest.ini", "[pytest]\r\n; pythonpath = a\r\npythonpath = none backend\r\n"],
    ["tox.ini", "[testenv]\npythonpath = a\n[pytest]\npythonpath =\n\tnone\n\n\tbackend\naddopts = a"],
    ["tests/setup.cfg", "[tool:pytest]\npythonpath: ../backend"],
    ["setup.cfg", "[options]\npackage_dir =\n    =backend"],
    ["setup.cfg", "[options]\npackage_dir =\n    app = backend/app"],
    ["setup.py", "setup(package_dir={\n  'other': 'a',\n  '': 'backend'})"],
    ["pyproject.toml", '[tool.setuptools.package-dir]\n"" = "backend"'],
    ["pyproject.toml", '[tool.poetry]\npackages = [{ include = "app", from = "backend" }]'],
    ["pyproject.toml", '[tool.hatch.build.targets.wheel.sources]\n"backend" = ""'],
    ["pyproject.toml", '[tool.hatch.build]\nsources = ["backend"]'],
    ["pyproject.toml", '[tool.pdm.build]\npackage-dir = "backend"'],
    ["pyproject.toml", '[tool.uv.build-backend]\nmodule-root = "backend"'],
  ])("%s: %j", async (name, text) => {
    expect(await reached({ ...TWO, [`r/${name}`]: text })).toBe("r/backend/app/m.py");
  });

  test("a package in a folder of another name is found from any repo", async () => {
    const files = {
      "r/pyproject.toml": '[tool.setuptools]\npackage-dir = { app = "lib" }',
      "r/lib/__init__.py": "",
      "r/lib/m.py": F,
    };
    expect(await reached(files)).toBe("r/lib/m.py");
    expect(await reached(files, "other/a.py")).toBe("r/lib/m.py");
  });

  test("a service's tests mean its own package, and others cannot tell", async () => {
    const service = (root) =>
      under(root, { "pyproject.toml": '[tool.pdm.build]\npackage-dir = "code"', "code/app/m.py": F });
    const files = { ...service("r/a"), ...service("r/b") };
    expect(await reached(files, "r/b/tests/test_m.py")).toBe("r/b/code/app/m.py");
    expect(await reached(files)).toBe("unresolved");
  });

  test.each([
    ["r/api", "manage.py"],
    ["r/api", "pyproject.toml"],
    ["r/api", "main.py"],
    ["r", "other.py"],
  ])("a stray __init__.py in %s beside %s hides nothing", async (root, mark) => {
    const files = under(root, { "__init__.py": "", [mark]: "", "app/__init__.py": "", "app/m.py": F });
    expect(await reached(files, `${root}/app/v.py`)).toBe(`${root}/app/m.py`);
  });

  test("a package's module does not hide the library that it is named after", async () => {
    const files = under("r/shop", {
      "__init__.py": "",
      "main.py": "",
      "redis.py": F,
      "kit/__init__.py": "",
      "kit/app/m.py": F,
    });
    expect(await reached(files, "r/shop/a.py", "redis")).toBe("");
    expect(await reached(files, "r/shop/kit/a.py")).toBe("");
  });
});

describe("Go", () => {
  const K = (name) => `package ${name}\nfunc K() {}\n`;
  const user = (path) => `package a\nimport "${path}"\nfunc G() { lib.K() }\n`;

  check(
    "a package is known by the name that it declares",
    {
      "r/go.mod": "module x.test/a\n",
      "r/gen/user/v1/d.go": `${K("userv1")}type T struct{}\nfunc (T) M() {}\n`,
      "r/gen/order/v1/d.go": K("orderv1"),
      "r/store/d.go": K("db"),
      "r/other/d.go": K("other"),
      "r/a.go": `
        package a
        import ("x.test/a/gen/user/v1"; "x.test/a/gen/order/v1"; "x.test/a/store"; user "x.test/a/other")
        // See store.K and v1.K.
        func G(t userv1.T) { userv1.K(); t.M() }
        func H(store struct{ n int }) { orderv1.K(); db.K(); user.K(); _ = store.n }`,
    },
    [
      ...["gen/user/v1/d.go#K", "gen/user/v1/d.go#T.M"].map((to) => `r/a.go#G > r/${to}`),
      ...["gen/order/v1", "store", "other"].map((to) => `r/a.go#H > r/${to}/d.go#K`),
    ],
    ["r/a.go#<module> imports r/store/d.go#K"],
  );

  test("a vendored copy serves its own module, unless the real one is indexed", async () => {
    const files = {
      "r/go.mod": "module x.test/a\nrequire y.test/lib v1.0.0\n",
      "r/vendor/y.test/lib/go.mod": "module y.test/lib\n",
      "r/vendor/y.test/lib/k.go": K("lib"),
      "r/cmd/a.go": user("y.test/lib"),
      "other/a.go": user("y.test/lib"),
    };
    expect(await calledBy("r/cmd/a.go", files)).toBe("r/vendor/y.test/lib/k.go");
    expect(await calledBy("other/a.go", files)).toBe("");
    expect(await calledBy("r/cmd/a.go", { ...files, "lib/go.mod": "module y.test/lib\n", "lib/k.go": K("lib") })).toBe(
      "lib/k.go",
    );
  });

  test.each(["use (\n\t./app\n\t./new // the fork\n)", "use ./app\nreplace y.test/lib v1.0.0 => ./new"])(
    "go.work: %j",
    async (work) => {
      const lib = { "go.mod": "module y.test/lib\n", "k.go": K("lib") };
      const files = {
        ...under("r/a", lib),
        ...under("r/new", lib),
        "r/app/go.mod": "module x.test/a\n",
        "r/app/a.go": user("y.test/lib"),
      };
      expect(await calledBy("r/app/a.go", { ...files, "r/go.work": `go 1.22\n${work}\n` })).toBe("r/new/k.go");
    },
  );

  test("a field's uses have lines, and its writes are told from its reads", async () => {
    const { edges } = await graphOf({
      "r/a.go": `
        package a
        type T struct { n int }
        func F(t *T, c chan int, all []int) {
          t.n = 1
          t.n += 1
          t.n++
          _, t.n = 1, 2
          (t.n) = 3
          for t.n = range all {}
          select { case t.n = <-c: }
          _ = []*T{{n: 1}}
          x := t.n
          for range t.n {}
          all[t.n] = x
        }`,
    });
    const { lines, writes } = edges.find(({ kind, to }) => kind === "references" && to.endsWith("T.n"));
    expect(writes).toEqual([4, 5, 6, 7, 8, 9, 10, 11]);
    expect(lines).toEqual([...writes, 12, 13, 14]);
  });
});

describe("pom.xml", () => {
  const U = "package x; public class U { public static void f() {} }\n";
  const A = "package y; import x.U; class A { void g() { U.f(); } }\n";
  const id = (name, group = "x") => `<groupId>${group}</groupId><artifactId>${name}</artifactId>`;
  const needs = (...ids) =>
    `<dependencies>${ids.map((each) => `<dependency>${each}</dependency>`).join("")}</dependencies>`;
  const pom = (...parts) =>
    `<?xml version="1.0"?>\r\n<project xmlns="http://maven.apache.org/POM/4.0.0">${parts.join("\r\n")}</project>`;
  const PROVIDERS = {
    "lib/pom.xml": pom(id("lib")),
    "lib/src/U.java": U,
    "fork/pom.xml": pom(`<parent>${id("lib")}</parent><artifactId>fork</artifactId>`),
    "fork/src/U.java": U,
    "theirs/pom.xml": pom(id("lib", "z")),
    "theirs/src/U.java": U,
  };
  const reached = (files, from = "app/web/src/A.java") => calledBy(from, { ...PROVIDERS, ...files, [from]: A });
  const child = (...parts) => ({
    "app/web/pom.xml": pom(`<parent>${id("top")}</parent><artifactId>web</artifactId>`, ...parts),
  });

  test.each([
    ["a dependency, by group and artifact", child(needs(id("lib")))],
    ["a parent's dependency", { ...child(), "app/pom.xml": pom(id("top"), needs(id("lib"))) }],
    ["that of a parent in another repo", { ...child(), "top/pom.xml": pom(id("top"), needs(id("lib"))) }],
    [
      "properties",
      {
        ...child(needs(id("${kit}", "${project.groupId}"))),
        "app/pom.xml": pom(id("top"), "<properties><kit>l${i}b</kit><i>i</i></properties>"),
      },
    ],
    [
      "another module's dependency",
      { ...child(needs(id("core"))), "app/core/pom.xml": pom(id("core"), needs(id("lib"))) },
    ],
    [
      "the module's own, not its sibling's",
      { ...child(needs(id("lib"))), "app/cli/pom.xml": pom(id("cli"), needs(id("fork"))) },
    ],
    [
      "not what is managed, excluded, a plug-in's or a comment",
      child(
        `<dependencyManagement>${needs(id("fork"))}</dependencyManagement><!-- ${needs(id("fork"))} -->`,
        `<build><plugins><plugin>${id("fork")}${needs(id("fork"))}</plugin></plugins></build>`,
        needs(`${id("lib")}<exclusions><exclusion>${id("fork")}</exclusion></exclusions>`),
      ),
    ],
  ])("chooses by %s", async (_, files) => expect(await reached(files)).toBe("lib/src/U.java"));

  test.each([
    child(`<dependencyManagement>${needs(id("lib"))}</dependencyManagement>`),
    child(needs(id("lib"), id("fork"))),
    { "app/web/pom.xml": "<project><dependencies></proj &x; <" },
    { "app/web/pom.xml": "" },
  ])("chooses nothing by %j", async (files) => expect(await reached(files)).toBe("unresolved"));

  test("chooses among the modules of one repo", async () => {
    const modules = {
      "app/a/pom.xml": pom(id("a")),
      "app/a/src/U.java": U,
      "app/b/pom.xml": pom(id("b")),
      "app/b/src/U.java": U,
    };
    expect(await reached({ ...modules, ...child(needs(id("b"))) })).toBe("app/b/src/U.java");
  });
});

/** A library, an application that takes it from a registry, and the manifest with which it takes a folder instead. */
const ECOSYSTEMS = {
  npm: {
    library: { "package.json": json({ name: "kit", version: "1.0.0" }), "index.js": "export function go() {}" },
    app: {
      "package.json": json({ workspaces: ["examples/*"], dependencies: { kit: "^5.0.0" } }),
      "src/a.js": 'import { go } from "kit"; go();',
    },
    byPath: { "package.json": json({ workspaces: ["examples/*"], dependencies: { kit: "^1.0.0" } }) },
  },
  PyPI: {
    library: { "pyproject.toml": '[project]\nname = "kit"', "kit/__init__.py": "def go(): pass" },
    app: { "pyproject.toml": '[project]\ndependencies = ["kit"]', "src/a.py": "from kit import go\ngo()" },
    byPath: { "pyproject.toml": '[tool.uv.sources]\nkit = { path = "examples/kit" }' },
  },
  Cargo: {
    library: { "Cargo.toml": '[package]\nname = "kit"', "src/lib.rs": "pub fn go() {}" },
    app: {
      "Cargo.toml": '[package]\nname = "app"\n[dependencies]\nkit = "1"',
      "src/main.rs": "fn main() { kit::go(); }",
    },
    byPath: {
      "Cargo.toml":
        '[package]\nname = "app"\n[dependencies]\nkit = "1"\n[patch.crates-io]\nkit = { path = "examples/kit" }',
    },
  },
  Go: {
    library: { "go.mod": "module example.com/kit", "k.go": "package kit\nfunc Go() {}" },
    app: {
      "go.mod": "module app\nrequire example.com/kit v1.0.0",
      "src/a.go": 'package a\nimport "example.com/kit"\nfunc F() { kit.Go() }',
    },
    byPath: { "go.work": "use .\nuse ./examples/kit" },
  },
  RubyGems: {
    library: { "kit.gemspec": "", "lib/kit.rb": "module Kit\n  def self.go; end\nend" },
    app: { Gemfile: 'gem "kit"', "src/a.rb": "Kit.go" },
    byPath: { Gemfile: 'gem "kit", path: "examples/kit"' },
  },
  Composer: {
    library: { "composer.json": json({ name: "x/kit" }), "k.php": "<?php namespace Kit; function go() {}" },
    app: { "composer.json": json({ require: { "x/kit": "^1" } }), "src/a.php": "<?php \\Kit\\go();" },
    byPath: {
      "composer.json": json({ require: { "x/kit": "*" }, repositories: [{ type: "path", url: "examples/*" }] }),
    },
  },
  Gradle: {
    library: {
      "build.gradle": "archivesName = 'kit'",
      "K.java": "package kit; public class K { public static void go() {} }",
    },
    app: { "build.gradle": "implementation 'x:kit:1'", "src/A.java": "import kit.K; class A { void f() { K.go(); } }" },
    byPath: { "settings.gradle": "include ':a',\n  ':examples:kit'" },
  },
  NuGet: {
    library: { "Kit.csproj": "<Project />", "K.cs": "namespace Kit; public class K { public static void Go() {} }" },
    app: { "App.csproj": '<PackageReference Include="Kit" />', "src/A.cs": "Kit.K.Go();" },
    byPath: { "App.csproj": '<ProjectReference Include="examples\\kit\\Kit.csproj" />' },
  },
};

describe.each(Object.entries(ECOSYSTEMS))("a dependency from %s", (_, { library, app, byPath }) => {
  const [from, code] = [`app/${Object.keys(app)[1]}`, Object.keys(library)[1]];
  const reached = async (files) => (await calledBy(from, { ...under("app", app), ...files })).replace("unresolved", "");

  test.each([
    "app/examples/kit",
    "app/tests/fixtures/kit",
    "app/cli/templates/basic",
    "app/template",
    "other/testdata/kit",
  ])("is not %s", async (root) => {
    expect(await reached(under(root, library))).toBe("");
    expect(await reached({ ...under(root, library), ...under("kit", library) })).toBe(`kit/${code}`);
  });

  test("is a real package of the repo, or an example that the build takes", async () => {
    expect(await reached(under("app/packages/kit", library))).toBe(`app/packages/kit/${code}`);
    expect(await reached({ ...under("app/examples/kit", library), ...under("app", byPath) })).toBe(
      `app/examples/kit/${code}`,
    );
  });
});
