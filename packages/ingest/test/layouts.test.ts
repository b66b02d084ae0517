import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { openVital } from "@vital/engine";
import { allThatIsStored, edgesOf, indexed, rowsOf, workspace } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const json = JSON.stringify;

/** `change` takes a text, `{ link }` or null for each path. It checks the update against a rebuild, and gives the calls. */
function editable(files) {
  const { root, vital, write, index, repos, commit } = workspace(files);
  let step = 0;
  const change = async (edits) => {
    for (const [path, content] of Object.entries(edits)) {
      rmSync(join(root, path), { force: true });
      mkdirSync(dirname(join(root, path)), { recursive: true });
      if (typeof content === "string") write(path, content);
      else if (content) symlinkSync(content.link, join(root, path));
    }
    await index(repos);
    const rebuilt = openVital({ cwd: root, store: `rebuilt${step++}` });
    await rebuilt.index({ sources: repos });
    expect(await rowsOf(vital)).toEqual(await rowsOf(rebuilt));
    await rebuilt.close();
    return (await edgesOf(vital)).flatMap((edge) => / calls (.*)#/.exec(edge)?.[1] ?? []).sort();
  };
  return { root, vital, commit, change };
}

const LIBRARY = {
  "b.ts": "export function f() {}\n",
  "b.py": "def f(): pass\n",
  "b.go": "package kit\nfunc F() {}\n",
  "b.h": "static inline void f(void) {}\n",
  "b.rs": "pub fn f() {}\n",
};
const libraryAt = (folder) =>
  Object.fromEntries(Object.entries(LIBRARY).map(([name, text]) => [`${folder}/${name}`, text]));
const filesAt = (folder) => Object.keys(libraryAt(folder)).sort();
const USERS = {
  "r/go.mod": "module x.test/r\n",
  "r/web/a.ts": 'import { f } from "./kit/b";\nf();\n',
  "r/web/a.py": "from kit.b import f\nf()\n",
  "r/web/a.go": 'package web\nimport "x.test/r/web/kit"\nfunc G() { kit.F() }\n',
  "r/src/a.c": "#include <kit/b.h>\nvoid g(void) { f(); }\n",
  "r/web/main.rs": '#[path = "kit/b.rs"]\nmod b;\nfn main() { b::f(); }\n',
};

test("an import through a link to a folder follows it as it comes, changes and goes", async () => {
  const { root, change } = editable({
    ...USERS,
    ...libraryAt("r/one"),
    ...libraryAt("r/deep/two"),
    ...libraryAt("outside/x/y"),
  });
  expect(await change({})).toEqual([]);
  expect(await change({ "r/web/kit": { link: "../one/" } })).toEqual(filesAt("r/one"));
  // A chain, in which `..` leaves the target of a link.
  expect(await change({ "r/web/kit": { link: "../next/../two" }, "r/next": { link: "deep/two" } })).toEqual(
    filesAt("r/deep/two"),
  );
  expect(await change({ "r/next": { link: "web/kit" } })).toEqual([]);
  expect(await change({ "r/web/kit": { link: join(root, "r/one") } })).toEqual(filesAt("r/one"));
  expect(await change({ "r/web/kit": { link: "../../outside/x/y" } })).toEqual([]);
  expect(await change({ "r/web/kit": { link: "../up/../outside/x/y" }, "r/up": { link: "." } })).toEqual([]);
  expect(await change({ "r/web/kit": null })).toEqual([]);
});

test("a link to a file leads to the real one, also when that comes later", async () => {
  const { vital, change } = editable({
    ...USERS,
    "r/web/a.go": "package web\n",
    "r/web/a.rb": 'require_relative "kit/b"\n',
  });
  const names = ["h", "py", "rb", "rs", "ts"];
  expect(
    await change(Object.fromEntries(names.map((name) => [`r/web/kit/b.${name}`, { link: `../../real.${name}` }]))),
  ).toEqual([]);
  const real = names.map((name) => [`r/real.${name}`, LIBRARY[`b.${name}`] ?? "class B; end\n"]);
  expect(await change(Object.fromEntries(real))).toEqual(["r/real.h", "r/real.py", "r/real.rs", "r/real.ts"]);
  expect(await edgesOf(vital)).toContain("r/web/a.rb#<module> imports r/real.rb#<module>");
});

test("an import leads into a checkout that is a repo of its own", async () => {
  const { commit, change } = editable({ ...USERS, ...libraryAt("r/web/kit") });
  expect(await change({})).toEqual(filesAt("r/web/kit"));
  commit("r/web/kit");
  expect(await change({})).toEqual(filesAt("kit"));
});

test("a tsconfig.json that is a link holds where the link is", async () => {
  const config = json({ compilerOptions: { paths: { "@/*": ["./one/*"] } } });
  const { change } = editable({
    "r/tsconfig.base.json": config,
    "r/web/a.ts": 'import { f } from "@/b";\nf();\n',
    ...libraryAt("r/web/one"),
  });
  expect(await change({})).toEqual([]);
  expect(await change({ "r/web/tsconfig.json": { link: "../tsconfig.base.json" } })).toEqual(["r/web/one/b.ts"]);
});

const pom = (name, required) =>
  `<project><artifactId>${name}</artifactId><dependencies><dependency><artifactId>${required}</artifactId></dependency></dependencies></project>`;
const MANIFESTS = {
  "vite.config.ts": (to) => `export default { resolve: { alias: { kit: "/${to}" } } }`,
  ".babelrc": (to) => json({ plugins: [["module-resolver", { alias: { kit: `./${to}` } }]] }),
  "deno.json": (to) => json({ imports: { "kit/": `./${to}/` } }),
  "package.json": (to) => json({ dependencies: { kit: `file:${to}` } }),
  "pytest.ini": (to) => `[pytest]\npythonpath = ${to}\n`,
  "go.work": (to) => `use .\nreplace y.test/kit => ./${to}\n`,
  "web/pom.xml": (to) => pom("web", to),
};

test.each(Object.entries(MANIFESTS))("%s counts as it comes, changes, breaks and goes", async (name, naming) => {
  const java = (folder) => ({
    [`r/${folder}/pom.xml`]: pom(folder, "none"),
    [`r/${folder}/B.java`]: "package kit; public class B { public static void f() {} }",
  });
  const users = name.endsWith(".xml")
    ? { ...java("one"), ...java("two"), "r/web/A.java": "class A { void g() { kit.B.f(); } }" }
    : {
        "r/go.mod": "module x.test/r\n",
        "r/web/a.ts": 'import { f } from "kit/b";\nf();\n',
        "r/web/a.py": "from b import f\nf()\n",
        "r/web/a.go": 'package web\nimport "y.test/kit"\nfunc G() { kit.F() }\n',
      };
  const { change } = editable({ ...users, ...libraryAt("r/one"), ...libraryAt("r/two") });
  const without = await change({});
  for (const folder of ["one", "two"])
    expect(await change({ [`r/${name}`]: naming(folder) })).toEqual([expect.stringMatching(`^r/${folder}/`)]);
  expect(await change({ [`r/${name}`]: "{ <[ (" })).toEqual(without);
  expect(await change({ [`r/${name}`]: null })).toEqual(without);
});

test("a platform's file counts as it comes and goes", async () => {
  const { change } = editable({ "r/a.ts": 'import { f } from "./b";\nf();\n', "r/b.ts": LIBRARY["b.ts"] });
  await change({});
  expect(await change({ "r/b.ios.ts": LIBRARY["b.ts"] })).toEqual(["r/b.ios.ts", "r/b.ts"]);
  expect(await change({ "r/b.ios.ts": null })).toEqual(["r/b.ts"]);
});

test("a manifest's summary keeps none of its secrets", async () => {
  const secret = "Zq8vN2xLp4Rt7Kw9Ye3M";
  const { options } = await indexed({
    "r/pom.xml": `<project><properties><db.password>${secret}</db.password></properties></project>`,
    "r/nuxt.config.ts": `export default { modules: [["cms", { token: "${secret}" }]], extends: [["gh:x/y", { auth_token: "${secret}" }]] }`,
    "r/deno.json": json({ imports: { "x/": `https://me:${secret}@x.test/` } }),
  });
  expect(await allThatIsStored(options)).not.toContain(secret);
});

test("of two checkouts that offer a package, a repo means the one inside it", async () => {
  const application = (root) => ({
    [`${root}/a.py`]: "import kit\nkit.f()\n",
    [`${root}/libs/${root}kit/kit/__init__.py`]: LIBRARY["b.py"],
  });
  const { commit, change } = editable({ ...application("a"), ...application("b") });
  for (const root of ["a", "b"]) commit(`${root}/libs/${root}kit`);
  expect(await change({})).toEqual(["akit/kit/__init__.py", "bkit/kit/__init__.py"]);
});
