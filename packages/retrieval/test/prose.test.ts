// Markdown, and the other files that no grammar reads.
import { renameSync } from "node:fs";
import { join } from "node:path";
import { edgesOf, indexed, indexedOnce, rowsOf, workspace } from "@vital/testing/workspace";
import { describe, expect, test } from "vitest";

const CODE = {
  "shop/cart.py": `
    from tax import tax_rate

    def total(items):
        """The price of every item in the cart, with tax."""
        return sum(items) * (1 + tax_rate())

    def install(plugin):
        plugin.register()`,
  "shop/tax.py": "def tax_rate():\n    return 0.2\n",
};
const README = `
  # Shop

  Sells things over the web. Its cart gives a total.

  ## Install

  Fetch the wheel, and unpack it into a fresh folder.

  ### From source

  Clone the repository, then run the bootstrap script with \`tax_rate\` unset.

  ## Logging

  Set LOG_LEVEL to choose how chatty the logging is.`;
const FILES = {
  ...CODE,
  "shop/README.md": README,
  "shop/CHANGELOG.md": "# Changes\n\n- The logging is quieter.\n",
  "shop/docker-compose.yml": 'services:\n  web:\n    image: shop\n    ports:\n      - "8080:80"\n',
  "shop/Dockerfile": "FROM python:3.12\nCMD gunicorn shop\n",
  "shop/db/schema.sql": "CREATE TABLE orders (\n  id integer,\n  shipped_at timestamp\n);\n",
  "shop/ios/Basket.swift": "func animateBasketBadge() {\n  badge.bounce()\n}\n",
};

const idsOf = (entries) => entries.map(({ object }) => object.id);

describe("with code, documents and settings", () => {
  const { vital } = indexedOnce(FILES);

  test("each passage is an object that its section or file contains", async () => {
    const languages = (await rowsOf(vital, "file")).map(({ path, language }) => [path, language]);
    expect(Object.fromEntries(languages)).toMatchObject({ "README.md": "markdown", Dockerfile: "text" });
    expect(await edgesOf(vital)).toEqual(
      expect.arrayContaining([
        "shop/README.md#<module> contains shop/README.md#shop",
        "shop/README.md#shop.install contains shop/README.md#shop.install.from-source",
        "shop/db/schema.sql#<module> contains shop/db/schema.sql#create-table-orders",
      ]),
    );
  });

  test.each([
    ["what port does the compose file expose", "docker-compose.yml#services"],
    ["how do I configure logging", "README.md#shop.logging"],
    ["which columns does the orders table have?", "db/schema.sql#create-table-orders"],
    ["what is in the Dockerfile?", "Dockerfile#from-python"],
    ["From source", "README.md#shop.install.from-source"],
    ["explain README.md#install", "README.md#shop.install"],
    ["It fails\nsee shop/db/schema.sql:3", "db/schema.sql#create-table-orders"],
    ["where is the badge animated?", "ios/Basket.swift#func-animatebasketbadge"],
    ["how is the total of a cart computed?", "cart.py#total"],
  ])("%j is answered first by %s", async (query, id) => {
    expect(idsOf((await vital.context({ query })).items)[0]).toBe(`shop/${id}`);
  });

  test.each([
    { query: "tax_rate" },
    { query: "The cart's total is wrong\nAfter I install it, total() leaves out the tax." },
    { query: "def total(items):", at: "shop/cart.py:5" },
  ])("%j gets what it would without them", async (request) => {
    const alone = await indexed(CODE);
    expect((await vital.context(request)).text).toBe((await alone.vital.context(request)).text);
  });

  test("a cursor in a document gets its section, and the code that it names", async () => {
    const { items } = await vital.context({ query: "", at: "shop/README.md:11" });
    expect(idsOf(items)).toContain("shop/tax.py#tax_rate");
    expect(items.some(({ lines }) => lines.some(([first, last]) => first <= 11 && 11 <= last))).toBe(true);
  });

  test("search finds words, headings and files, after code of that name", async () => {
    const found = async (query, kinds) => idsOf((await vital.search({ query, kinds })).hits);
    expect(await found("shipped_at")).toEqual(["shop/db/schema.sql#create-table-orders"]);
    expect((await found("install")).slice(0, 2)).toEqual(["shop/cart.py#install", "shop/README.md#shop.install"]);
    expect((await found("docker-compose.yml"))[0]).toBe("shop/docker-compose.yml#<module>");
    expect(await found("logging", ["section"])).toContain("shop/README.md#shop.logging");
    expect(await found("logging", ["function"])).toEqual([]);
  });

  test.each([
    ["install", "cart.py#install"],
    ["From source", "README.md#shop.install.from-source"],
    ["README.md#logging", "README.md#shop.logging"],
    ["shop/README.md:7", "README.md#shop.install"],
    ["Dockerfile", "Dockerfile#<module>"],
  ])("the target %s is %s", async (target, id) => {
    expect((await vital.show({ target })).object.id).toBe(`shop/${id}`);
  });

  test.each([
    ["a paste", "Fetch the wheel, and unpack\nit into a fresh folder.", "README.md#shop.install"],
    ["an edited paste", "Clone the repository, then run the bootstrap file with `tax_rate` unset.", "from-source"],
    ["a diff", "--- a/Dockerfile\n+++ b/Dockerfile\n@@ -2 +2 @@\n-CMD flask run\n+CMD gunicorn shop\n", "#from-python"],
  ])("%s is traced", async (_, text, ending) => {
    expect(idsOf((await vital.provenance({ text })).matches)).toEqual([expect.stringContaining(ending)]);
  });

  test("fragments merge into their passages", async () => {
    const fragments = [{ path: "README.md", start: 15 }, { text: "how chatty the logging is" }, { path: "Dockerfile" }];
    const { items } = await vital.allocate({ query: "chatty", fragments });
    expect(items).toMatchObject([
      { object: { name: "shop.logging", kind: "section" }, view: "full", lines: [[13, 15]] },
      { object: { path: "Dockerfile", kind: "text" }, view: "full" },
    ]);
  });
});

test("of a long section, the lines that match are shown under its heading", async () => {
  const filler = Array.from({ length: 200 }, (_, index) => `Paragraph ${index} says little of note.`);
  const { vital } = await indexed({ "r/a.md": ["# Guide", ...filler, "Zebras need hay.", ...filler].join("\n") });
  const { text, items } = await vital.context({ query: "what do zebras need?", budget: 200 });
  expect(text).toMatch(/# Guide\n…[\s\S]*Zebras need hay/);
  expect(items).toMatchObject([{ view: "window" }]);
});

test("verify follows passages through edits, and an update equals a rebuild", async () => {
  const { root, vital, write, index } = await indexed(FILES);
  const fragments = [
    ...[7, 15].map((start) => ({ path: "README.md", start })),
    ...["Dockerfile", "db/schema.sql", "docker-compose.yml"].map((path) => ({ path })),
    { text: "Words that no file has." },
  ];
  const context = await vital.allocate({ query: "", fragments });
  const edits = {
    "shop/README.md": README.replace("Logging", "Log output").replace("# Shop", "# Shop\n"),
    "shop/docker-compose.yml": "services:\n  web:\n    image: other\n",
  };
  for (const [path, text] of Object.entries(edits)) write(path, text);
  renameSync(join(root, "shop/db/schema.sql"), join(root, "shop/db/tables.sql"));
  expect((await index()).repos[0]).toMatchObject({ parsed: 3, removed: 1 });
  expect((await vital.verify({ context })).items.map(({ status, object }) => [status, object?.id])).toEqual([
    ["moved", "shop/README.md#shop.install"],
    ["changed", "shop/README.md#shop.log-output"],
    ["current", "shop/Dockerfile#from-python"],
    ["moved", "shop/db/tables.sql#create-table-orders"],
    ["changed", "shop/docker-compose.yml#services"],
    ["unindexed", undefined],
  ]);
  const { "shop/db/schema.sql": schema, ...others } = FILES;
  const rebuilt = await indexed({ ...others, ...edits, "shop/db/tables.sql": schema });
  expect(await rowsOf(vital)).toEqual(await rowsOf(rebuilt.vital));
});

test("a section has a history of its own", async () => {
  const { vital, write, commit, index } = workspace({ "r/README.md": README });
  commit("r", "Write");
  write("r/README.md", README.replace("chatty", "loud"));
  commit("r", "Reword");
  await index();
  const lastChangeOf = async (target) =>
    (await vital.provenance({ target, history: true })).matches[0].history.lastChanged.subject;
  expect([await lastChangeOf("Logging"), await lastChangeOf("Install")]).toEqual(["Reword", "Write"]);
});

test("a folder of text hides no package of its name", async () => {
  const { vital } = await indexed({
    "app/main.py": "from money import cents\ncents()\n",
    "app/money/rates.yml": "eur: 1\n",
    "core/money/__init__.py": "def cents(): pass\n",
  });
  expect(await edgesOf(vital)).toContain("app/main.py#<module> calls core/money/__init__.py#cents");
});

describe.each(["a git repo", "a plain folder"])("in %s", (kind) => {
  const OUT = {
    "lock file": ["package-lock.json", "Cargo.lock", "go.sum", "pnpm-lock.yaml", "gradle.lockfile", "Package.resolved"],
    generated: ["a.min.css", "gradlew", "made.yml", "made.md", "saved.json"],
    "bulk data": ["big.json", "big.csv", "blob.txt"],
    "binary, or UTF-16 with no byte order mark": ["model.weights"],
    secrets: [".npmrc", "a.tfstate", "db_password.txt", "secrets/stripe"],
    "installed dependencies": ["php/vendor/", "vendor/bundle/"],
    "build output": ["rust/target/", "net/obj/", "net/bin/", ".gradle/", "out/"],
  };
  const IN = [
    "small.csv",
    ".env.example",
    "about.md",
    "scaffold.yml",
    "a_pb2.py",
    "target/a.rs",
    "bin/run",
    "vendor/a.go",
  ];
  const MANIFESTS = { "php/composer.json": "{}", "rust/Cargo.toml": "[package]", "net/a.csproj": "<Project/>" };
  const CONTENTS = {
    "made.yml": "# Code generated by a tool. DO NOT EDIT.\na: 1\n",
    "made.md": "<!--\n  This file is auto-generated\n-->\n# API\n",
    "saved.json": JSON.stringify({ text: "## r/a.py:1\n```\na = 1\n```\n" }),
    "about.md": "# Generated files\n\n* Do not edit generated files.\n",
    "scaffold.yml": "# Generated by the starter kit\na: 1\n",
    "a_pb2.py": "# Generated by protoc. DO NOT EDIT!\n",
    "big.json": "[1, 2],\n".repeat(20_000),
    "big.csv": "1,2\n".repeat(5000),
    "blob.txt": "QUJD".repeat(1000),
    "model.weights": Buffer.alloc(100, 1),
    "out/CMakeCache.txt": "a",
    ...MANIFESTS,
  };

  test("what is no use as text stays out, with its reason", async () => {
    const paths = [...Object.values(OUT).flat(), ...IN, "logo.svg", "a.js.map", "a.snap"];
    const files = Object.fromEntries(paths.map((path) => [path.replace(/\/$/, "/a.txt"), "word\n"]));
    const all = Object.entries({ ...files, ...CONTENTS, "py.typed": "" });
    const { vital, git, index } = workspace(Object.fromEntries(all.map(([path, text]) => [`r/${path}`, text])));
    if (kind === "a git repo") git("r", "init", "-q");
    const [{ skipped, unsupported }] = (await index()).repos;
    expect(skipped.map(({ path, reason }) => `${reason.split(":")[0]} ${path}`).sort()).toEqual(
      Object.entries(OUT)
        .flatMap(([reason, own]) => own.map((path) => `${reason} ${path}`))
        .sort(),
    );
    expect(unsupported).toBe(4);
    expect((await rowsOf(vital, "file")).map(({ path }) => path)).toEqual([...IN, ...Object.keys(MANIFESTS)].sort());
  });
});
