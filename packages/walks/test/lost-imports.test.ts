import { indexed, rowsOf } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const unresolvedIn = async (vital) =>
  (await rowsOf(vital, "object")).flatMap(({ unresolved = [] }) => unresolved.map(({ name }) => name)).sort();

/** Each call that must stay unresolved is named lost…, and no other may. */
const CASES = {
  "TypeScript, with dependencies": {
    "r/package.json": JSON.stringify({
      dependencies: { left: "1", ui: "workspace:*" },
      devDependencies: { "@types/pad": "1" },
    }),
    "r/a.ts": `
      import { lostAlias } from "~coast/tides";
      import { lostScope } from "@app/tides";
      import { lostBare as renamed } from "tides/next";
      import { lostLocal } from "ui";
      import * as gone from "./gone";
      import { LostClass, LostBase } from "@/classes";
      import { declared } from "left/pad";
      import { typed } from "pad";
      import { virtual } from "virtual:routes";
      import { join } from "path";
      import rows from "./rows.json";
      class Pier extends LostBase { open() { this.lostInherited(); } }
      lostAlias(), lostScope(), renamed(), lostLocal(), gone.lostFile(), new LostClass().lostMethod();
      declared(), typed(), virtual(), join(), rows.map(), console.log();`,
  },
  "TypeScript, with none": {
    "r/tsconfig.json": JSON.stringify({ compilerOptions: { paths: { "*": ["types/*"], "gen/*": ["out/*"] } } }),
    "r/src/utils/b.ts": "",
    "lib/package.json": JSON.stringify({ name: "lib" }),
    "r/tools/a.ts": `
      import { lostFolder } from "utils/c";
      import { lostPattern } from "gen/api";
      import { lostSubpath } from "lib/missing";
      import { library } from "left-pad";
      lostFolder(), lostPattern(), lostSubpath(), library();`,
  },
  Python: {
    "r/shop/__init__.py": "",
    "r/shop/celery.py": "",
    "r/tools/helpers.py": "",
    "r/shop/a.py": `
      from .gone import lost_relative
      from shop.missing import lost_module
      from helpers import lost_on_path
      from celery import library
      import json
      lost_relative(), lost_module(), lost_on_path(), library(), json.dumps(), len([])`,
    "r/shop/b.py": "from .gone import *\nlost_wildcard()\n",
  },
  Go: {
    "r/go.mod": "module example.com/r\nrequire example.com/r/client v1.0.0\n",
    "r/tax/tax.go": "package tax\n",
    "r/a.go": `
      package r
      import ("fmt"; "example.com/r/gen"; "example.com/r/tax"; "example.com/r/client"; "example.com/other")
      func f(s []int) { gen.LostPackage(); tax.LostMember(); lostOwn(); fmt.Println(len(s), int64(1)); client.A(); other.B() }`,
  },
  Java: {
    "r/tax/Tax.java": "package shop.tax; class Tax {}",
    "r/A.java": `
      package shop;
      import shop.tax.Gone;
      import java.util.Objects;
      class A { void f(Gone gone) { Gone.lostStatic(); gone.lostMethod(); Objects.hash(); Thread.sleep(1); } }`,
  },
  Kotlin: {
    "r/Tax.kt": "package shop.tax\nclass Tax\n",
    "r/A.kt":
      "package shop\nimport shop.tax.lostFunction\nimport kotlin.math.sqrt\nfun f() { lostFunction(); sqrt(1.0); println() }\n",
  },
  PHP: {
    "r/Tax.php": "<?php namespace Shop\\Tax; class Tax {}",
    "r/A.php":
      "<?php namespace Shop; use Shop\\Tax\\Gone; use Vendor\\Log; function f() { Gone::lost(); Log::info(); strlen(''); }",
  },
  Rust: {
    "r/Cargo.toml": '[package]\nname = "r"\n[dependencies]\nnear = { path = "../near" }\nserde = "1"\n',
    "r/src/lib.rs":
      "mod gone;\nfn f() { gone::lost_module(); near::lost_crate(); serde::library(); std::mem::drop(1); }\n",
  },
  C: {
    "r/tax.c": "int lost_header(void) { return 1; }\n",
    "r/a.c": '#include "generated.h"\n#include <stdio.h>\nvoid f(void) { lost_header(); puts(""); }\n',
  },
};

test.each(Object.entries(CASES))(
  "%s: a call through an import that is no library's is unresolved",
  async (_, files) => {
    const named = Object.values(files)
      .join(" ")
      .match(/\blost\w*(?=\(| as)|LostClass/gi);
    expect(await unresolvedIn((await indexed(files)).vital)).toEqual([...new Set(named)].sort());
  },
);

test("a module that comes or goes changes what is unresolved, as in a rebuild", async () => {
  const { vital, write, index } = await indexed({ "r/app/a.py": "import helpers\nhelpers.go()\n" });
  expect(await unresolvedIn(vital)).toEqual([]);
  write("r/tools/helpers.py", "def go(): pass\n");
  await index();
  expect(await unresolvedIn(vital)).toEqual(["go"]);
});
