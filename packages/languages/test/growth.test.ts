// Each of these would run for hours, or fill the memory, if its cost grew much faster than its size.
import { edgesIn } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";
import { summarizePom } from "../src/java/maven.ts";
import { isAliasIn, matchPaths } from "../src/typescript/layout/path-maps.ts";
import { summarizeToolConfig } from "../src/typescript/layout/tool-config.ts";

const nested = (name, inner, depth = 40) => `${`${name}(`.repeat(depth)}${inner}${")".repeat(depth)}`;
const SPACES = " ".repeat(500_000);

test.each([
  ["wrappers", nested("memo", "Page")],
  ["bindings", `Page${".bind(null)".repeat(40)}`],
])("%s within each other are lowered once", async (_, value) => {
  const source = `import { memo } from "react";\nfunction Page() {}\nconst Shown = ${value};\nfunction show() { Shown(); }`;
  expect(await edgesIn({ "r/a.tsx": source })).toContain("r/a.tsx#show calls r/a.tsx#Page");
});

test("requests to a container within each other are lowered once", async () => {
  const source = `<?php class A { function f() {} function g() { ${nested("app", "A::class")}->f(); } }`;
  expect(await edgesIn({ "r/a.php": source })).toContain("r/a.php#A.g calls r/a.php#A.f");
});

test("a setting that doubles at each call is left out, and the others are kept", async () => {
  const source = `const twice = (x) => [x, x];\nexport default { srcDir: "app", components: ${nested("twice", "1", 32)} };`;
  const summary = await summarizeToolConfig("nuxt.config.ts", source);
  expect(summary.settings.srcDir).toBe("app");
  expect(JSON.stringify(summary).length).toBeLessThan(2_000_000);
});

test("each of very many aliases is found", () => {
  const map = Array.from({ length: 100_000 }, (_, n) => [`@shop/p${n}/*`, [`libs/p${n}/*`]]);
  expect(map.every((_, n) => matchPaths(map, `@shop/p${n}/a`)[0] === `libs/p${n}/a`)).toBe(true);
  expect(isAliasIn([...map, ["*", ["*"]]], "@shop/other")).toBe(false);
});

test("a pom of nothing but errors is read as empty", async () => {
  expect(await summarizePom(`<project><a${"<".repeat(500_000)}`)).toEqual({ requires: [] });
});

test.each([
  ["a.rs", `fn f() {}\n//${SPACES}\nfn g() { f(); }\n)`, "g"],
  ["a.svelte", `<script>function f() {}</script>{#each f() as${SPACES}item}{/each}`, "A"],
])("a long blank in %s hides no call", async (path, source, caller) => {
  expect(await edgesIn({ [`r/${path}`]: source })).toContain(`r/${path}#${caller} calls r/${path}#f`);
});
