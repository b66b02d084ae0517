// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the fixtures are configuration files
import { check } from "@vital/testing/check-edges";
import { graphOf } from "@vital/testing/memory-graph";
import { describe, expect, test } from "vitest";

const json = JSON.stringify;
const F = "export function f() {}\n";
const using = (specifier) => `import { f } from "${specifier}";\nexport function g() { f(); }\n`;

/** The files whose `f` a specifier leads to from `from`; or `unresolved`, or nothing for a library. */
async function reached(files, specifier, from = "r/src/a.ts") {
  const { edges, unresolved } = await graphOf({ ...files, [from]: using(specifier) });
  const calls = edges.filter((edge) => edge.kind === "calls" && edge.from === `${from}#g`);
  const lost = unresolved.filter((call) => json(call).includes(`${from}#g`)).map(() => "unresolved");
  return [...calls.map(({ to }) => to.replace(/#f$/, "")), ...lost].sort().join(" ");
}

const DECOYS = { "r/src/lib/b.ts": F, "r/src/b.ts": F, "r/lib/b.ts": F, "r/b.ts": F, "r/config/src/lib/b.ts": F };

const ALIASES = [
  ["config/aliases.js", 'export const alias = { "@l": path.resolve(__dirname, "../src/lib") };'],
  ["webpack.aliases.js", 'module.exports = { "@l": path.resolve("src/lib") };'],
  [
    "vite.config.ts",
    'export default defineConfig({ resolve: { alias: { "@l": path.resolve(__dirname, "src", "lib") } } })',
  ],
  [
    "vite.config.mts",
    'export default ({ mode }) => { const root = dirname(fileURLToPath(import.meta.url)); return { resolve: { alias: [{ find: "@l", replacement: `${root}/src/lib` }] } } }',
  ],
  [
    "vite.config.js",
    'export default { resolve: { alias: [{ find: /^@l\\/(.*)$/, replacement: resolve("src/lib/$1") }] } }',
  ],
  ["vite.config.js", 'export default { resolve: { alias: [{ find: /^@l/, replacement: "/src/lib" }] } }'],
  [
    "vite.config.js",
    'const alias = { "@l/": new URL("./src/lib/", import.meta.url).pathname };\r\nexport default { resolve: { alias } };\r\n',
  ],
  [
    "vite.config.ts",
    'const r = (...parts: string[]) => resolve(import.meta.dirname, ...parts);\nconst own = { "@l": r("src", "lib") } as const;\nexport default { resolve: { alias: { ...(ci ? own : {}), other: r("lib") } } } satisfies UserConfig',
  ],
  [
    "vite.config.ts",
    'export default { resolve: { alias: Object.fromEntries([["l", "lib"]].map(([name, to]) => ["@" + name, join(process.cwd(), "src", to)])) } }',
  ],
  ["vitest.config.ts", 'export default { test: { alias: { "@l": "./src/lib" } } }'],
  [
    "config/webpack.base.js",
    'function resolve(dir) { return path.join(__dirname, "..", dir) }\nmodule.exports = { resolve: { alias: { "@l": resolve("src/lib"), vue$: "vue/dist/vue.js" } } }',
  ],
  [
    "config/webpack.config.js",
    'const paths = { lib: path.resolve("src/lib") };\nmodule.exports = (env) => ({ resolve: { alias: { "@l": [path.resolve("none"), paths.lib] } } })',
  ],
  ["rspack.config.cjs", 'module.exports = { resolve: { alias: { "@l/b$": require.resolve("./src/lib/b.ts") } } }'],
  [
    "vue.config.js",
    'module.exports = { chainWebpack(config) { config.resolve.alias.set("x", "y").set("@l", __dirname + "/src/lib") } }',
  ],
  [
    "next.config.js",
    'module.exports = { webpack(config) { config.resolve.alias["@l"] = path.join(__dirname, "src/lib"); return config } }',
  ],
  ["craco.config.js", 'module.exports = { webpack: { alias: { "@l": path.resolve(__dirname, "src/lib/") } } }'],
  ["config-overrides.js", 'module.exports = override(addWebpackAlias({ ["@l"]: path.resolve(__dirname, "src/lib") }))'],
  ["rollup.config.mjs", 'export default { plugins: [alias({ entries: [{ find: "@l", replacement: "./src/lib" }] })] }'],
  [
    "babel.config.js",
    'module.exports = (api) => ({ plugins: [["module-resolver", { alias: { "^@l/(.+)": "./src/lib/\\\\1" } }]] })',
  ],
  [".babelrc", '{ "plugins": [["module-resolver", { "alias": { "@l": "./src/lib" } }]], }'],
  [
    "jest.config.js",
    'module.exports = { moduleNameMapper: { "\\\\.css$": "x", "^@(k|l)/(.*)$": "<rootDir>/src/$1ib/$2" } }',
  ],
  ["package.json", json({ jest: { rootDir: "src", moduleNameMapper: { "^@l(|/.*)$": "<rootDir>/lib/$1" } } })],
  ["package.json", json({ _moduleAliases: { "@l": "src/lib" } })],
  ["svelte.config.js", 'const config = { kit: { alias: { "@l/*": "src/lib/*" } } };\nexport default config;'],
  ["nuxt.config.ts", 'export default defineNuxtConfig({ srcDir: "src/", alias: { "@l": "~/lib" } })'],
  ["jsconfig.json", json({ compilerOptions: { baseUrl: "src", paths: { "@l/*": ["lib/*"] } } })],
  ["deno.jsonc", '// imports\n{ "imports": { "@l/": "./src/lib/" } }'],
  ["deno.json", json({ imports: { "@l/": "./lib/" }, scopes: { "./src/": { "@l/": "./src/lib/" } } })],
];

describe("aliases", () => {
  test.each(ALIASES)("%s: %s", async (name, text) => {
    expect(await reached({ ...DECOYS, [`r/${name}`]: text }, "@l/b")).toBe("r/src/lib/b.ts");
  });

  test.each([
    [
      "webpack.config.js",
      'module.exports = { resolve: { modules: [path.resolve(__dirname, "src"), "node_modules"] } }',
    ],
    ["babel.config.js", 'module.exports = { plugins: [["module-resolver", { root: ["./src"] }]] }'],
    ["jest.config.json", json({ modulePaths: ["<rootDir>/src"] })],
  ])("%s names folders to search", async (name, text) => {
    expect(await reached({ ...DECOYS, [`r/${name}`]: text }, "lib/b")).toBe("r/src/lib/b.ts");
  });

  test("one that cannot be read is unresolved, and hides an outer project's", async () => {
    const files = {
      ...DECOYS,
      "r/vite.config.js": 'export default { resolve: { alias: { app: "/src" } } }',
      "r/web/vite.config.js": "const a = b, b = a;\nexport default { resolve: { alias: { app: compute(a) } } }",
    };
    expect(await reached(files, "app/b", "r/web/a.ts")).toBe("unresolved");
    expect(await reached(files, "app/b")).toBe("r/src/b.ts");
  });

  test("one that cannot be read leaves it to the compiler's paths", async () => {
    const files = {
      ...DECOYS,
      "r/tsconfig.json": json({ compilerOptions: { paths: { "@/*": ["./lib/*"] } } }),
      "r/src/vite.config.js": 'export default { resolve: { alias: { "@": compute() } } }',
    };
    expect(await reached(files, "@/b")).toBe("r/lib/b.ts");
  });

  test("an alias may rename a library, or a package of the repo", async () => {
    const files = {
      "r/package.json": json({ dependencies: { preact: "10" } }),
      "r/vite.config.js": 'export default { resolve: { alias: { react: "preact/compat", kit: "@x/kit" } } }',
      "r/kit/package.json": json({ name: "@x/kit" }),
      "r/kit/index.ts": F,
    };
    expect(await reached(files, "react")).toBe("");
    expect(await reached(files, "kit")).toBe("r/kit/index.ts");
  });

  test("a test runner's mock does not stand for a dependency", async () => {
    const files = {
      "r/package.json": json({ dependencies: { axios: "1" } }),
      "r/jest.config.js":
        'module.exports = { moduleNameMapper: { "^axios$": "<rootDir>/src/b.ts", "^@/b$": "<rootDir>/__mocks__/b.ts" } }',
      "r/src/b.ts": F,
      "r/__mocks__/b.ts": F,
    };
    expect(await reached(files, "axios")).toBe("");
    expect(await reached(files, "@/b")).toBe("unresolved");
  });

  test("each build of one file has its own alias", async () => {
    const build = (folder) => `{ resolve: { alias: { "@": resolve("src/${folder}") } } }`;
    const files = {
      "r/electron.vite.config.ts": `export default { main: ${build("main")}, renderer: ${build("renderer/src")} }`,
      "r/src/main/b.ts": F,
      "r/src/renderer/src/b.ts": F,
    };
    expect(await reached(files, "@/b", "r/src/main/a.ts")).toBe("r/src/main/b.ts");
    expect(await reached(files, "@/b", "r/src/renderer/src/x/a.ts")).toBe("r/src/renderer/src/b.ts");
  });

  test("a broken manifest costs only itself, and a hostile one no time", async () => {
    const doubling = Array.from({ length: 60 }, (_, n) => `const c${n + 1} = c${n} + c${n};`).join("\n");
    const files = {
      ...DECOYS,
      "r/package.json": "{ [",
      "r/deno.json": "[1",
      "r/pnpm-workspace.yaml": "packages: [ *a\n\t- :",
      "r/webpack.config.js": "module.exports = { resolve: { alias: {{{ ",
      "r/rollup.config.js": `const c0 = "a";\n${doubling}\nexport default { alias: { x: c60 } }`,
      "r/jest.config.js": 'module.exports = { moduleNameMapper: { "^(@|l|/|b|.*)*(a+)+$": "x" } }',
      "r/vite.config.js": 'export default { resolve: { alias: { "@l": "/src/lib" } } }',
    };
    expect(await reached(files, "@l/b")).toBe("r/src/lib/b.ts");
  });
});

describe("frameworks' own aliases", () => {
  const nuxt = (options, more) => ({
    "r/nuxt.config.ts": `export default defineNuxtConfig({ ${options} })`,
    "r/tsconfig.json": json({ extends: "./.nuxt/tsconfig.json" }),
    "r/utils/b.ts": F,
    "r/client/utils/b.ts": F,
    ...more,
  });
  const APP = { "r/app/utils/b.ts": F };
  const THREE = { ...APP, "r/package.json": json({ dependencies: { nuxt: "^3.12.0" } }) };

  test.each([
    ["by default", nuxt(""), "~/utils/b", "r/utils/b.ts"],
    ["with srcDir", nuxt('srcDir: "client/"'), "@/utils/b", "r/client/utils/b.ts"],
    ["with app/", nuxt("", APP), "~/utils/b", "r/app/utils/b.ts"],
    ["the root, with app/", nuxt("", APP), "~~/utils/b", "r/utils/b.ts"],
    ["with only options in app/", nuxt("", { "r/app/router.options.ts": "" }), "~/utils/b", "r/utils/b.ts"],
    ["version 3", nuxt("", THREE), "~/utils/b", "r/utils/b.ts"],
    ["version 3 as 4", nuxt("future: { compatibilityVersion: 4 }", THREE), "~/utils/b", "r/app/utils/b.ts"],
  ])("Nuxt, %s", async (_, files, specifier, expected) => {
    expect(await reached(files, specifier, "r/server/a.ts")).toBe(expected);
  });

  test("SvelteKit", async () => {
    const files = { ...DECOYS, "r/src/lib/c.svelte.ts": F, "r/svelte.config.js": "export default {}" };
    expect(await reached(files, "$lib/b.js")).toBe("r/src/lib/b.ts");
    expect(await reached(files, "$lib/c.svelte")).toBe("r/src/lib/c.svelte.ts");
    expect(await reached(files, "$app/navigation")).toBe("");
    const moved = {
      ...files,
      "r/svelte.config.js": 'const config = { kit: { files: { lib: "lib" } } };\nexport default config',
    };
    expect(await reached(moved, "$lib/b")).toBe("r/lib/b.ts");
  });

  test("Vue CLI needs no configuration", async () => {
    const manifest = json({ devDependencies: { "@vue/cli-service": "5" } });
    expect(await reached({ ...DECOYS, "r/package.json": manifest }, "@/b")).toBe("r/src/b.ts");
  });
});

check(
  "a suffix is dropped, but a file's text or worker does not have its exports",
  {
    "r/b.ts": "export default function b() {}\n",
    "r/c.ts": "export default function c() {}\n",
    "r/a.ts": 'import b from "./b?v=2";\nimport C from "./c.ts?worker";\nfunction g() { b(); new C(); }\n',
  },
  ["r/a.ts#g > r/b.ts#b"],
  ["r/a.ts#<module> imports r/c.ts#<module>"],
);

describe("tsconfig", () => {
  test("a file takes the paths of the referenced config that includes it", async () => {
    const config = (folder) =>
      json({ include: [`src/${folder}/**/*.ts`], compilerOptions: { paths: { "@/*": [`./src/${folder}/*`] } } });
    const files = {
      "r/tsconfig.json": json({
        files: [],
        references: [{ path: "./tsconfig.app.json" }, { path: "./tsconfig.node.json" }],
      }),
      "r/tsconfig.app.json": config("web"),
      "r/tsconfig.node.json": config("main"),
      "r/src/web/b.ts": F,
      "r/src/main/b.ts": F,
    };
    expect(await reached(files, "@/b", "r/src/main/x/a.ts")).toBe("r/src/main/b.ts");
    expect(await reached(files, "@/b", "r/src/web/a.ts")).toBe("r/src/web/b.ts");
  });

  test("rootDirs are one folder", async () => {
    const config = json({ compilerOptions: { rootDirs: ["src", "gen/types"] } });
    expect(await reached({ "r/tsconfig.json": config, "r/gen/types/x/b.ts": F, "r/gen/x/b.ts": F }, "./x/b")).toBe(
      "r/gen/types/x/b.ts",
    );
  });

  test.each([
    ["inherited", { "tsconfig.json": { extends: "../tsconfig.base.json" } }],
    [
      "in a second config",
      {
        "tsconfig.json": {},
        "tsconfig.build.json": { include: ["code/**/*"], compilerOptions: { outDir: "target/js" } },
      },
    ],
  ])("an outDir that is %s leads back to the source", async (_, configs) => {
    const files = {
      "r/tsconfig.base.json": json({
        compilerOptions: { outDir: "${configDir}/target/js", rootDir: "${configDir}/code" },
      }),
      ...Object.fromEntries(Object.entries(configs).map(([name, config]) => [`r/kit/${name}`, json(config)])),
      "r/kit/package.json": json({ name: "kit", main: "target/js/main.js" }),
      "r/kit/code/main.ts": F,
      "r/kit/src/index.ts": F,
    };
    expect(await reached(files, "kit")).toBe("r/kit/code/main.ts");
    expect(await reached(files, "../kit/target/js/main.js")).toBe("r/kit/code/main.ts");
  });
});

describe("packages", () => {
  const KIT = { "r/kit/package.json": json({ name: "@x/kit" }), "r/kit/index.ts": F, "r/kit/sub.ts": F };
  const NAMESAKE = { "r/old/package.json": json({ name: "dep" }), "r/old/index.ts": F, "r/old/sub.ts": F };

  test.each([
    "workspace:@x/kit@*",
    "workspace:./kit",
    "file:kit",
    "link:./kit",
    "portal:./kit",
    "./kit",
    "npm:@x/kit@^1",
  ])("a dependency on %s", async (version) => {
    const files = { ...KIT, ...NAMESAKE, "r/package.json": json({ dependencies: { dep: version } }) };
    expect(await reached(files, "dep")).toBe("r/kit/index.ts");
    expect(await reached(files, "dep/sub")).toBe("r/kit/sub.ts");
  });

  test("a dependency that is renamed is not the package of its new name", async () => {
    expect(await reached({ ...NAMESAKE, "r/package.json": json({ dependencies: { dep: "npm:zod@3" } }) }, "dep")).toBe(
      "",
    );
  });

  test("a private package outside any workspace is not the registry's", async () => {
    const files = { ...NAMESAKE, "r/old/package.json": json({ name: "dep", private: true }) };
    expect(await reached({ ...files, "r/package.json": json({ dependencies: { dep: "^2.0.0" } }) }, "dep")).toBe("");
    expect(
      await reached({ ...files, "r/package.json": json({ workspaces: ["*"], dependencies: { dep: "*" } }) }, "dep"),
    ).toBe("r/old/index.ts");
  });

  test("a subpath may be a folder with its own manifest", async () => {
    const files = { ...KIT, "r/kit/old/package.json": json({ main: "../sub" }) };
    expect(await reached(files, "@x/kit/old")).toBe("r/kit/sub.ts");
  });

  test("# names a file, a package or a library", async () => {
    const imports = {
      "#l/*": { types: "./dist/lib/*.d.ts", default: "./dist/lib/*.js" },
      "#kit": "@x/kit",
      "#zod": "zod",
    };
    const files = { ...DECOYS, ...KIT, "r/package.json": json({ imports, dependencies: { zod: "3" } }) };
    expect(await reached(files, "#l/b")).toBe("r/src/lib/b.ts");
    expect(await reached(files, "#kit")).toBe("r/kit/index.ts");
    expect(await reached(files, "#zod")).toBe("");
    expect(await reached(files, "#none")).toBe("unresolved");
  });

  test("Deno's members, import map and registries", async () => {
    const files = {
      "r/deno.json": json({ workspace: ["./kit", "./src"], importMap: "./maps/import_map.json" }),
      "r/maps/import_map.json": json({
        imports: { b: "../lib/b.ts", far: "jsr:@y/far@^1", zod: "npm:zod@3", "std/": "https://deno.land/std/" },
      }),
      "r/src/deno.json": json({ imports: { "~/": "./lib/" } }),
      "r/kit/deno.json": json({ name: "@x/kit", exports: { ".": "./mod.ts" } }),
      "r/kit/mod.ts": F,
      "far/deno.json": json({ name: "@y/far", exports: { "./deep": "./d.ts" } }),
      "far/d.ts": F,
      ...DECOYS,
    };
    const found = [];
    for (const specifier of ["@x/kit", "b", "~/b.ts", "far/deep", "jsr:@y/far@1/deep", "zod/v4", "std/path.ts"])
      found.push(await reached(files, specifier));
    expect(found).toEqual(["r/kit/mod.ts", "r/lib/b.ts", "r/src/lib/b.ts", "far/d.ts", "far/d.ts", "", ""]);
  });

  test("each application has its own member of one name", async () => {
    const application = (root) => ({
      [`${root}/pnpm-workspace.yaml`]: "packages:\n  - 'packages/*'\n",
      [`${root}/packages/ui/package.json`]: json({ name: "ui" }),
      [`${root}/packages/ui/index.ts`]: F,
    });
    expect(
      await reached({ ...application("r/examples/a"), ...application("r/examples/b") }, "ui", "r/examples/b/a.ts"),
    ).toBe("r/examples/b/packages/ui/index.ts");
  });
});

describe("platforms", () => {
  const at = (...names) => Object.fromEntries(names.map((name) => [`r/src/${name}`, F]));
  const ALL = at("b.ts", "b.ios.ts", "b.native.tsx", "b.web.js", "b.test.ts");

  test("a call reaches each platform's file, also through an index and a barrel", async () => {
    expect(await reached(ALL, "./b")).toBe("r/src/b.ios.ts r/src/b.native.tsx r/src/b.ts r/src/b.web.js");
    const files = { ...at("b/index.ios.js", "b/index.android.js"), "r/src/all.ts": 'export * from "./b";' };
    expect(await reached(files, "./all")).toBe("r/src/b/index.android.js r/src/b/index.ios.js");
  });

  test("a platform's file reaches only its own", async () => {
    expect(await reached(ALL, "./b", "r/src/a.android.ts")).toBe("r/src/b.native.tsx");
    expect(await reached(ALL, "./b", "r/src/a.web.ts")).toBe("r/src/b.web.js");
    expect(await reached(ALL, "./b.ios")).toBe("r/src/b.ios.ts");
  });

  test("other suffixes count only where the project has platforms", async () => {
    const files = at("b.ts", "b.web.ts", "b.tv.ts");
    expect(await reached(files, "./b")).toBe("r/src/b.ts");
    expect(await reached({ ...files, "r/package.json": json({ dependencies: { expo: "52" } }) }, "./b")).toBe(
      "r/src/b.ts r/src/b.web.ts",
    );
    expect(
      await reached({ ...files, "r/tsconfig.json": json({ compilerOptions: { moduleSuffixes: [".tv", ""] } }) }, "./b"),
    ).toContain("b.tv.ts");
  });
});
