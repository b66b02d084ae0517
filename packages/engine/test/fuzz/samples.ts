// Sound input of each kind, and a repo that it points into.

export const FILES = {
  "shop/cart.py": `
    class Cart:
        def add(self, item):
            self.items.append(check_item(item))

    def check_item(item):
        return item.price * item.quantity`,
  "shop/src/vault.ts": "export class Vault {\n  #open() {\n    return this.#open();\n  }\n}\n",
  "shop/app/Job.java": "package app;\nclass Job {\n  void run() { run(1); }\n  void run(int n) {}\n}\n",
  "shop/app/Pay.kt": "package app\nfun pay() {\n  pay()\n}\n",
  "shop/main.go": "package main\nfunc main() {\n\tmain()\n}\n",
  "shop/src/lib.rs": "pub fn parse() {\n    parse()\n}\n",
  "shop/table.cpp": "struct Table {\n  void open() { open(); }\n};\n",
  "shop/C#/Till.cs": "class Till {\n  void Ring(int sum) { Ring(sum); }\n}\n",
  "shop/lib/money.rb": "class Money\n  def /(other)\n    other\n  end\nend\n",
  "shop/order.php": "<?php\nfunction place() {\n  place();\n}\n",
  "shop/README.md": "# Shop\n\nSet `password: hunter22` first.\n",
};

export const TARGETS = [
  "shop/cart.py:2",
  "shop/cart.py:2-5",
  "cart.py:3:9",
  "C:\\app\\src\\vault.ts:3",
  "shop/cart.py#Cart.add",
  "shop/src/vault.ts#Vault.#open",
  "shop/app/Job.java#Job.run(int)",
  "shop/C#/Till.cs#Till",
  "shop/README.md#shop",
  "app.Job#run(int)",
  "crate::parse::<T>",
  "Table::operator()",
  "app.`a b`",
];

export const TRACES = [
  'Traceback (most recent call last):\n  File "/app/cart.py", line 3, in add\n    self.items.append(check_item(item))\n  File "/app/shop/cart.py", line 9, in check_item\nValueError',
  "Error\n    at Vault.#open (file:///app/src/vault.ts:3:17)\n    at Vault.open (/app/src/vault.ts:9:5)\n    at /app/node_modules/shop/dist/vault.js:1:2",
  "\tat app.Job.run(Job.java:3)\n\tat app.Job.lambda$run$0(Unknown Source)\n\tat app.PayKt.pay$lambda$1(Pay.kt:3)",
  "goroutine 1 [running]:\nmain.main.func1()\n\t/app/shop/main.go:3 +0x1d\nmain.main()\n\t/app/shop/main.go:9 +0x1d",
  "panicked at src/lib.rs:2:5:\nstack backtrace:\n   0: <shop::A as B>::parse\n             at ./src/lib.rs:2:5\n   1: shop::parse",
  "#0  0x01 in Table::open (this=0x1)\n    at table.cpp:2\n#1 0x02 in Table::open() (/bin/shop+0x12)",
  "   at Till.Ring(Int32 sum) in C:\\shop\\C#\\Till.cs:line 2\n   at Till.<Ring>b__0(Int32 sum)",
  "/app/lib/money.rb:3:in 'Money#/'\n\tfrom /app/lib/money.rb:3:in `block in each'",
  "PHP Fatal error: Uncaught in /app/shop/order.php:3\n#0 /app/shop/order.php(3): place()\n#1 {main}",
  '{"stack":"Error\\n    at open (/app/src/vault.ts:3:17)"}',
];

export const DIFFS = [
  "diff --git a/cart.py b/cart.py\n--- a/cart.py\n+++ b/cart.py\n@@ -1,3 +1,4 @@ class Cart:\n class Cart:\n     def add(self, item):\n+        log(item)\n         self.items.append(check_item(item))\n",
  "--- cart.py\t2020-01-01\n+++ cart.py\t2020-01-02\n@@ -5,0 +6,1 @@\n+    pass\n@@ -3 +2,0 @@\n-gone()\n\\ No newline at end of file\n",
  'diff --git "a/caf\\303\\251.py" "b/main.go"\nrename from x\n',
  "@@ -5,2 +5,2 @@\n def check_item(item):\n-    return item.price * item.quantity\n+    return 0\n-- \n2.39\n",
];

export const SNIPPETS = [
  "```py\ndef check_item(item):\n    # ...\n    return item.price * item.quantity\n```\n",
  "> 2 |     def add(self, item):\n> 3 |         self.items.append(check_item(thing))",
  "Set `password: hunter22` first.",
];

export const RECORDS = [
  { repo: "shop", path: "cart.py", start: 2, end: 3, text: "def add(self, item):" },
  [
    [
      {
        page_content: "def check_item(item):",
        metadata: { source: "/app/cart.py", loc: { lines: { from: 5, to: 6 } } },
      },
      0.5,
    ],
  ],
  { source_nodes: [{ node: { text: "class Cart:", metadata: { file_path: "cart.py", start_line: 1 } }, score: 1 }] },
  { type: "match", data: { path: { text: "main.go" }, lines: { bytes: "ZnVuYw==" }, line_number: 2 } },
  { type: "context", data: { path: { text: "main.go" }, lines: { text: "\tmain()\n" }, line_number: 3 } },
];

export const GREPS = [
  "cart.py-1-class Cart:\ncart.py:2:    def add(self, item):\n--\nmain.go:2:6:func main() {\n",
  "cart.py\n2:    def add(self, item):\n3-        self.items\n\nBinary file a.png matches\nC:\\shop\\main.go\n",
];

export const CONFIG = {
  workspace: "team",
  repos: [
    "../api",
    { source: "../web", name: "web", ref: "main", exclude: ["*.md"], every: "15m", providers: { a: "b" } },
  ],
  providers: { kit: "api" },
};

/** Each with a file whose imports make the resolver read it. */
export const MANIFESTS = {
  "package.json": {
    json: {
      name: "kit",
      main: "dist/a.js",
      exports: { ".": { import: ["./a.js"] }, "./*": "./*.js" },
      imports: { "#a": "./a.ts" },
    },
    user: [
      "a.ts",
      'import { a } from "kit";\nimport { b } from "kit/a";\nimport { c } from "#a";\nimport { d } from ".";\n',
    ],
  },
  "tsconfig.json": {
    json: {
      extends: ["./tsconfig", "kit/base"],
      compilerOptions: { baseUrl: ".", paths: { "@/*": ["./*"] }, outDir: "dist" },
    },
    user: ["a.ts", 'import { a } from "@/a";\nimport { b } from "a";\n'],
  },
  "deno.json": {
    json: {
      name: "@a/kit",
      exports: "./a.ts",
      imports: { "@/": "./" },
      scopes: { "./b/": { c: "./a.ts" } },
      workspace: ["b"],
    },
    user: ["a.ts", 'import { a } from "@/a.ts";\nimport { b } from "jsr:@a/kit";\n'],
  },
  "vite.config.js": {
    text: 'const at = (to) => path.resolve(__dirname, to);\nexport default { resolve: { alias: [{ find: /^@\\/(.*)/, replacement: at("$1") }] } };\n',
    user: ["a.ts", 'import { a } from "@/a";\n'],
  },
  "nuxt.config.ts": {
    text: 'export default defineNuxtConfig({ srcDir: ".", extends: ["./b"], imports: { dirs: ["c/**"] }, components: [{ path: "~/d" }] });\n',
    user: [
      "a.vue",
      '<template><DCard /></template>\n<script setup>\nimport { a } from "~/a";\nuseCart();\n</script>\n',
    ],
  },
  "pom.xml": {
    text: "<project><parent><artifactId>a</artifactId></parent><artifactId>a</artifactId><modules><module>.</module></modules><dependencies><dependency><groupId>g</groupId><artifactId>b</artifactId></dependency></dependencies></project>\n",
    user: ["A.java", "import b.B;\nclass A { void go() { B.go(); } }\n"],
  },
  "composer.json": {
    json: { name: "acme/kit", require: { "acme/log": "^2" }, "require-dev": { "acme/test": "*" } },
    user: ["a.php", "<?php\n\\Kit\\go();\ngo();\n"],
  },
  "go.mod": {
    text: 'module example.com/kit\nrequire (\n\ta.org/log v1.0.0 // indirect\n)\nreplace "a.org/log" v1 => ../log\n',
    user: [
      "a.go",
      'package a\nimport ("a.org/log"; "example.com/kit/b")\ntype T int\nfunc (T) Go() { log.Go(); b.Go() }\n',
    ],
  },
  "Cargo.toml": {
    text: '[package]\nname = "kit"\n[lib]\npath = "lib.rs"\n[dependencies]\nlog = { path = "../log", package = "a-log" }\n[target.x.dependencies]\nb.workspace = true\n',
    user: ["lib.rs", "fn go() { log::go(); kit::go(); other!(); }\n"],
  },
  "pyproject.toml": {
    text: '[tool.setuptools]\npackage-dir = { "" = "lib" }\n[tool.hatch.build]\npackages = ["src/kit"]\n[[tool.poetry.packages]]\nfrom = "."\n',
    user: ["a.py", "import kit.a\n"],
  },
  "setup.py": { text: 'setup(package_dir={"": "../lib"})\n', user: ["a.py", "import kit.a\n"] },
  "build.gradle": {
    text: "rootProject.name = 'kit'\n// 'a:b'\ndependencies { implementation 'com.acme:log:2.0'; api name: \"x\" }\n",
    user: ["A.java", "package a;\nimport kit.B;\nclass A extends B {}\n"],
  },
  "kit.gemspec": {
    text: 'Gem::Specification.new { |s| s.name = "kit"\n# gem "a"\ns.add_dependency("log") }\ngem %q<x>\n',
    user: ["a.rb", 'require "log"\nLog.go\n'],
  },
  "Kit.csproj": {
    text: '<Project><!-- a --><PackageId>Kit</PackageId><Using Include="Log" /><ProjectReference Include="..\\Log.csproj" /></Project>',
    user: ["A.cs", "class A : Tool { void Go() { Tool.Go(); } }\n"],
  },
};
