import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { workspace } from "@vital/testing/workspace";
import { describe, expect, test } from "vitest";

const PROJECT = {
  "packages/low/package.json": '{ "pure": true, "dependencies": { "stemmer": "*", "@vital/disk": "*" } }',
  "packages/low/src/a.ts": 'import { stemmer } from "stemmer";\nimport "@vital/disk/names";',
  "packages/disk/package.json": '{ "pure": ["./names"] }',
  "packages/disk/src/a.ts": 'import "node:fs";\nimport "./b.ts";\n// Go on, and let go of `lock.ts`.',
  "packages/high/package.json": '{ "dependencies": { "@vital/low": "*" } }',
  "packages/high/src/a.ts": 'export * from "@vital/low";',
  "packages/languages/package.json": "{}",
  "packages/languages/src/ruby/profile.ts": 'export const ruby = { extensions: [".rb"] };',
};

const run = (script, changes) =>
  spawnSync(process.execPath, [fileURLToPath(new URL(script, import.meta.url))], {
    cwd: workspace({ ...PROJECT, ...changes }).root,
    encoding: "utf8",
  });

describe("the check of imports", () => {
  test("passes those that the manifests allow", () => {
    expect(run("check-imports.mjs")).toMatchObject({ status: 0, stderr: "" });
  });

  test("names each that they do not", () => {
    const { status, stderr } = run("check-imports.mjs", {
      "packages/low/src/b.ts": 'import type { A } from "@vital/high";\nawait import("../../high/src/a.ts");',
      "packages/low/src/c.ts": 'import "node:fs";\nimport "@vital/disk";',
      "packages/disk/package.json": '{ "pure": ["./names"], "dependencies": { "@vital/high": "*" } }',
    });
    expect(status).toBe(1);
    expect(stderr).toContain("@vital/high, which is not in its package.json");
    expect(stderr).toContain("../../high/src/a.ts, which is in another package");
    expect(stderr).toContain("node:fs, which does I/O");
    expect(stderr).toContain("@vital/disk, which does I/O");
    expect(stderr).toContain("@vital/low is in a circle of packages");
  });
});

describe("the check of languages", () => {
  test("passes a language's own folder, and words that only look like a name", () => {
    expect(run("check-languages.mjs")).toMatchObject({ status: 0, stderr: "" });
  });

  test("names each line that has a language's name or extension", () => {
    const lines = [
      'const a = language === "go";',
      'const b = path.endsWith(".kt");',
      String.raw`const c = /\.(?:vb|cs)$/;`,
      "const isRubyFrame = true;",
      "// As in C++.",
      "// A package in Go is a folder.",
    ];
    const { status, stderr } = run("check-languages.mjs", { "packages/high/src/b.ts": lines.join("\n") });
    expect(status).toBe(1);
    expect(stderr.match(/(?<=b\.ts:)\d+/g).sort()).toEqual(lines.map((_, index) => String(index + 1)));
  });
});
