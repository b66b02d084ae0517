import { expect, onTestFinished, test, vi } from "vitest";
import { languageNamed } from "../../src/index.ts";
import { PROFILES } from "../../src/profiles/index.ts";

test("a grammar loads when the first file needs it, and only then", async () => {
  // Fresh modules, since another test may have loaded grammars already.
  vi.resetModules();
  const spy = vi.spyOn(await import("../../src/syntax/load-grammar.ts"), "loadGrammar");
  onTestFinished(() => spy.mockRestore());
  const fresh = await import("../../src/index.ts");
  const loaded = () => spy.mock.calls.map(([name]) => name.replace("_", ""));
  const expected = [];
  for (const { name, extensions } of PROFILES.filter(({ grammars }) => Object.keys(grammars).length > 0)) {
    const { extract } = fresh.languageNamed(name);
    expect(loaded()).toEqual(expected);
    for (const path of ["a", "b"]) await extract("\n", path + extensions[0], 60_000);
    expected.push(name);
  }
  expect(loaded()).toEqual(expected);
});

test("a file that exhausts the parser's memory costs no other", async () => {
  const { extract } = languageNamed("java");
  await expect(extract("a<".repeat(30_000), "A.java", 600_000)).rejects.toThrow("ran out of memory");
  expect((await extract("class A {}", "A.java", 60_000)).objects.at(-1).key).toBe("A");
});
