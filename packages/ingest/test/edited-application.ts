// An application in which each file has a few versions. `null` is a file that is missing, and `{ linkTo }` a symbolic link.

const json = (value) => JSON.stringify(value);

const notebook = (code, output) =>
  json({
    nbformat: 4,
    metadata: { kernelspec: { language: "python" } },
    cells: [{ cell_type: "code", source: code, outputs: [{ output_type: "stream", text: output }] }],
  });

const vite = (folder) => `export default { resolve: { alias: { "@": path.resolve(__dirname, "${folder}") } } };\n`;

const fixture = (type) =>
  `import pytest\nfrom shop.models import ${type}\n\n@pytest.fixture\ndef record():\n    return ${type}()\n`;

const models = (relatedName) => `
  from django.db import models

  class Buyer(models.Model):
      def close(self): pass

  class Order(models.Model):
      buyer = models.ForeignKey(Buyer, related_name="${relatedName}")
      def close(self): pass
`;

const angularClass = (selector, method) => `
  import { Component } from "@angular/core";
  @Component({ selector: "${selector}", templateUrl: "./till.component.html" })
  export class Till { ${method}() {} }
`;

const invoice = (annotation) => `package a;\n${annotation} public class Invoice { private Buyer buyer; }\n`;

const pom = (name, required = "") =>
  `<project><groupId>g</groupId><artifactId>${name}</artifactId><dependencies>${
    required && `<dependency><groupId>g</groupId><artifactId>${required}</artifactId></dependency>`
  }</dependencies></project>\n`;

/** These never change. They use what the others declare. */
export const FIXED = {
  "web/package.json": json({ name: "web", dependencies: { vue: "3" } }),
  "web/src/money.ts": "export function format() {}\n",
  "web/old/money.ts": "export function format() {}\n",
  "web/src/Page.vue": `
    <template><price-tag /><b>{{ format() }}</b></template>
    <script setup lang="ts">
    import { format } from "@/money";
    import { weigh } from "./shared/units";
    import { open } from "#door";
    import { add } from "./basket";
    import PriceTag from "./PriceTag.vue";
    import Gauge, { reset } from "./Gauge.svelte";
    weigh(); open(); add(); reset();
    </script>`,
  "web/src/list.ts": 'import { scan } from "./scanner";\nexport const run = () => scan();\n',
  "web/metric/units.ts": "export function weigh() {}\n",
  "web/imperial/units.ts": "export function weigh() {}\n",
  "web/src/scanner.ios.ts": "export function scan() {}\n",
  "web/src/door.ts": "export function open() {}\n",
  "site/package.json": json({ name: "site", dependencies: { nuxt: "3" } }),
  "site/pages/index.vue": "<template><ShopCard /></template>\n<script setup>\nuseCart().add();\n</script>\n",
  "desk/package.json": json({ name: "desk", dependencies: { "@angular/core": "19" } }),
  "desk/till.component.html": '<button (click)="close()">{{ total() }}</button>\n',
  "desk/shell.component.ts": `
    import { Component } from "@angular/core";
    @Component({ selector: "app-shell", template: "<app-till />" })
    export class Shell {}`,
  "api/backend/shop/__init__.py": "",
  "api/backend/shop/views.py":
    "from .models import Buyer\n\ndef close_all():\n    for order in Buyer.objects.get().orders.all():\n        order.close()\n",
  "api/tests/unit/test_close.py": "def test_close(record):\n    record.close()\n",
  "club/app/models/locker.rb": "class Locker < ApplicationRecord\n  def release\n  end\nend\n",
  "club/app/jobs/resign.rb": "class Resign\n  def run\n    Member.find(1).locker.release\n  end\nend\n",
  "club/app/views/members/show.html.erb": "<p><%= badge(1) %></p>\n",
  "bills/src/a/Buyer.java": "package a;\npublic class Buyer { public void remind() {} }\n",
  "bills/src/a/Chase.java":
    "package a;\nimport u.Util;\nclass Chase { void run(Invoice i) { i.getBuyer().remind(); Util.log(); } }\n",
  "util/pom.xml": pom("util"),
  "util/src/u/Util.java": "package u;\npublic class Util { public static void log() {} }\n",
  "fork/pom.xml": pom("fork"),
  "fork/src/u/Util.java": "package u;\npublic class Util { public static void log() {} }\n",
};

/** A change to any of these changes the edges of another file. */
export const DEPENDED_ON = {
  "web/vite.config.js": [vite("src"), vite("old"), "export default {{", null],
  "web/src/shared": [{ linkTo: "../metric" }, { linkTo: "../imperial" }, null],
  "web/src/scanner.android.ts": ["export function scan() {}\n", null],
  "web/tsconfig.json": [json({ compilerOptions: { paths: { "#door": ["./src/door.ts"] } } }), null],
  "web/src/basket.ts": [
    'import { debounce } from "lodash";\nfunction put() {}\nexport const add = debounce(put);\n',
    'import { debounce } from "lodash";\nexport const add = debounce(() => {});\n',
  ],
  "web/src/PriceTag.vue": ["<template><i /></template>\n", null],
  "web/src/Gauge.svelte": ["<script module>\nexport function reset() {}\n</script>\n<meter />\n", "<meter />\n", null],
  "site/nuxt.config.ts": ["export default defineNuxtConfig({});\n", 'export default { srcDir: "elsewhere" };\n'],
  "site/composables/cart.ts": ["export function useCart() {\n  function add() {}\n  return { add };\n}\n", null],
  "site/components/shop/Card.vue": ["<template><i /></template>\n", null],
  "desk/till.component.ts": [angularClass("app-till", "close"), angularClass("app-other", "total"), null],
  "api/pyproject.toml": ['[tool.pytest.ini_options]\npythonpath = ["backend"]\n', '[project]\nname = "api"\n'],
  "api/backend/shop/models.py": [models("orders"), models("purchases")],
  "api/tests/conftest.py": [fixture("Order"), fixture("Buyer"), null],
  "api/tests/unit/conftest.py": [null, fixture("Buyer")],
  "club/app/models/member.rb": ["has_one :locker", "has_one :desk"].map(
    (line) => `class Member < ApplicationRecord\n  ${line}\nend\n`,
  ),
  "club/app/helpers/members_helper.rb": ["module MembersHelper\n  def badge(n)\n  end\nend\n", null],
  "bills/src/a/Invoice.java": [invoice("@lombok.Data"), invoice("")],
  "bills/pom.xml": [pom("bills", "util"), pom("bills", "fork"), "<project>"],
};

export const VERSIONS = {
  ...DEPENDED_ON,
  "api/backend/study.ipynb": [
    notebook("from shop.views import close_all\nclose_all()\n", "1"),
    notebook("from shop.views import close_all\nclose_all()\n", "2"),
    notebook("%time pass\ndef mean(): pass\n", ""),
    "{",
    null,
  ],
  "web/.gitattributes": [null, "old/** linguist-vendored\nsrc/door.ts linguist-generated\n"],
};
