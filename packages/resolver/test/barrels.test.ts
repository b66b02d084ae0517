import { edgesOf, indexed } from "@vital/testing/workspace";
import { expect, test } from "vitest";

test("an edit behind a barrel of many files reaches its users", async () => {
  const names = Array.from({ length: 600 }, (_, n) => `f${n}`);
  const space = await indexed({
    ...Object.fromEntries(names.map((name) => [`app/${name}.ts`, "export {};\n"])),
    "app/index.ts": names.map((name) => `export * from "./${name}";\n`).join(""),
    "app/main.ts": 'import { run } from "./index";\nrun();\n',
  });
  space.write("app/f300.ts", "export function run() {}\n");
  await space.index();
  expect(await edgesOf(space.vital)).toContain("app/main.ts#<module> calls app/f300.ts#run");
});
