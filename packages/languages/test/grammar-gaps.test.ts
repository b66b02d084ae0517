// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code.
import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { Language, Parser } from "web-tree-sitter";
import { grammarFile } from "../src/grammar-file.ts";
import { languageOfPath } from "../src/index.ts";
import { javascriptGaps, typescriptGaps } from "../src/typescript/grammar-gaps.ts";

await Parser.init();
const parsers = {};
for (const [extension, name] of Object.entries({ ts: "typescript", tsx: "tsx", js: "javascript" })) {
  parsers[extension] = new Parser().setLanguage(await Language.load(await readFile(grammarFile(name))));
}

const hasError = (source, extension) => parsers[extension].parse(source).rootNode.hasError;
const rewritten = (source, extension) => (extension === "js" ? javascriptGaps : typescriptGaps).rewrite(source).apply();
const extract = (source, extension = "ts") =>
  languageOfPath(`a.${extension}`).extract(`${source}\n`, `a.${extension}`, 60_000);
const keysIn = async (source, extension) => (await extract(source, extension)).objects.slice(1).map(({ key }) => key);

/** What a source refers to and offers, whatever its layout. */
async function meaningOf(source, extension) {
  const { body, surface } = await extract(`import { f, g, B, C } from "m";\n${source}`, extension);
  const uses = [
    ...body.references.flatMap(([from, usage, targets]) => targets.map((target) => [from, usage, target])),
    ...body.calls.map(([from, _line, ...call]) => [from, ...call]),
  ];
  return {
    surface,
    declarations: body.declarations,
    uses: [...new Set(uses.map((use) => JSON.stringify(use)))].sort(),
  };
}

/** Puts the file's extension first in each row. */
const rows = (byExtension) =>
  Object.entries(byExtension).flatMap(([extension, cases]) => cases.map((row) => [extension, ...[row].flat()]));

describe("syntax that the grammar rejects", () => {
  test.each(
    rows({
      ts: [
        ["interface A<in T, out U, in out V> { a: T }", "A A.a"],
        ["class A<const T, const in U> { a() {} }", "A A.a"],
        ["type A<\n  /** Read. */ out t,\n  in out = B,\n> = { a: t }", "A A.a"],
        ["interface A {\n  <T>(a: T): B\n  /** Or. */\n  <T>(a: T): B.C\n  <T>(\n  ): void\n  b: B\n}", "A A.b"],
        ["interface A {\n(a): B<C>\n<T extends () => B>(a: T): C\nb(): void\n<T>(): C }", "A A.b"],
        ["const a: {\r\n\t<T>(a: T): B[]\r\n\t<T>(a: T): C\r\n} = f()", "a"],
        ["interface A {\n  a: B\n  in: C\n  instanceof?: C\n  in_use: C\n}", "A A.a A.in A.instanceof A.in_use"],
        ["interface A { abstract: B; b: C }", "A A.abstract A.b"],
        ["class A {\n  a: B\n  *b() {}\n}", "A A.a A.b"],
        ["class A { static accessor a = 1; accessor #b; accessor() {} }", "A A.a A.#b A.accessor"],
        ["abstract class A { abstract override readonly a: B; abstract accessor b: B }", "A A.a A.b"],
        ["class A { static declare readonly a: B; static readonly [key: string]: B; b() {} }", "A A.a A.b"],
        ["export default abstract class { a() {} }", "default default.a"],
        ["export default function <T>(a: T): { b: B };\n", "default"],
        ['type A = import("a").B<C> | keyof import("a").B.C[]', "A"],
        ['const a = f<typeof import("a")>()', "a"],
        ["function a(using: B) { for (using b of using) f(b) }", "a"],
        ["await using a: B = f(), b = g()", "a b"],
        ["type A = [symbol: B, any?: C, ...object: string.B[]]", "A"],
        ["type A = (any) => keyof readonly B[]", "A"],
        ["type A = { [K in B]? : C }", "A"],
        ["declare const a: ({\n  b\n}: B) => C", "a"],
        ["type A = `use \\`${B}\\``", "A"],
        ['declare module "a" { global { interface A { a: B } } }', "A A.a"],
      ],
      tsx: [['const a = <T,>(b: T) => <B href="?a=1&b=2">R&D, don\'t {f()}</B>', "a"]],
      js: [
        ["class A { accessor a = 1; static accessor b }", "A A.a A.b"],
        ["class A {\n  a\n  *b() {}\n}", "A A.a A.b"],
        ["const using = f(); using.a()", "using"],
      ],
    }),
  )("keeps its declarations: %s %j", async (extension, source, keys) => {
    const text = rewritten(source, extension);
    expect([hasError(source, extension), hasError(text, extension)]).toEqual([true, false]);
    expect(text).toHaveLength(source.length);
    expect(await keysIn(source, extension)).toEqual(keys.split(" "));
  });

  test.each(
    rows({
      ts: [
        ['export type * from "a"', 'export * from "a"'],
        ['export type * as a from "a"', 'export * as a from "a"'],
        ['export { a } from "a" with {\n  type: "json"\n};', 'export { a } from "a"'],
        ['import defer * as a from "a"; a.b()', 'import * as a from "a"; a.b()'],
        ['import source a from "a"; f(a)', 'import a from "a"; f(a)'],
        ['import.defer("a")', 'import("a")'],
        ['export import a = require("a")', 'export const a = require("a")'],
        ['export { type, type as b } from "a"', 'export { "type", "type" as b } from "a"'],
        ["function a() { using b = f(); b.c() }", "function a() { const b = f(); b.c() }"],
        ["const a = f<B>`b`", "const a = f<B>()"],
        ["const a = f.b<{ c: C }>`b ${g()} ${`${B}`}`", "const a = f.b<{ c: C }>(g(), `${B}`)"],
        ['function a() { let b: import("a").B<C> }', 'function a() { let b: import("a").B | C }'],
        ['type A = readonly import("a").B[]', 'type A = readonly (import("a").B)[]'],
      ],
      js: [
        ['import a from "a" assert { type: "json" }; f(a)', 'import a from "a"; f(a)'],
        ['export { null as in } from "a"', 'export { "null" as "in" } from "a"'],
      ],
    }),
  )("means what its plainer form does: %s %j", async (extension, source, plain) => {
    expect(await meaningOf(source, extension)).toEqual(await meaningOf(plain, extension));
  });

  test("lines are those of the real source", async () => {
    const lines = ['type A = import(\n"a").B<C>', "// 😀", "interface D<in T> {", "a: B", "<T>(): B", "in: T", "}"];
    const { objects } = await extract(lines.join("\n"));
    expect(objects.slice(1).map(({ key, start, end }) => `${key} ${start}-${end}`)).toEqual([
      "A 1-2",
      "D 3-8",
      "D.a 5-5",
      "D.in 7-7",
    ]);
  });

  test("a file that is also broken is still recovered", async () => {
    const source = "interface A<in T> {\n  a: T\n}\nfunction b() {\n  f((\n}\nclass C<out T> {\n  c() {}\n}";
    expect(await keysIn(source)).toEqual(["A", "A.a", "b", "C", "C.c"]);
  });

  test("an error in a namespace invents no names", async () => {
    const source = "namespace N {\n  interface A<in T> {\n    a: T %\n  }\n  interface B {\n    b: A\n  }\n}";
    expect(await keysIn(source)).toEqual(["A", "A.a", "B", "B.b"]);
  });
});

describe("code that only resembles a gap", () => {
  test.each(
    rows({
      ts: [
        "for (const key in out) f(a < b, key in out, c > d)",
        "type A<out, T extends out> = { [K in keyof T]: out }",
        "const a = b\n  in (c)",
        "const a = b\n  < c && d > (e)",
        "function a\n  <T>(b: T): T {}",
        "interface A {\n  a: B\n  b\n  <T>(c: T): T\n  d:\n  <T>(c: T) => T\n}",
        "const a =\n  <T>(b: T): T => b",
        "class A {\n  a = b\n    * f(c)\n  static\n  *d() {}\n}",
        'const a = "interface A<in T> {}", b = \'export type * from "a"\'',
        '// export type * from "a"\n/* class A<out T> {} */',
        'const a = `interface A<in T> ${`import("a").B<C>`}`',
        "const a = /class A<in T>[/]`/, b = c! / d, e = `/ using a = b`",
        'import("a").then(f); a.import("b").c',
        'import source from "a"; import defer from "b"; import type from "c"',
        "const a = b < c > d, e = f & g",
        "type A = (b: B) => string",
      ],
      tsx: ["const a = <p>\n  <b>(c)</b> {d && <i>`e`</i>}\n</p>"],
      js: ["const a = b<c>`d`", "with (a) { assert(b) }"],
    }),
  )("is left as it is: %s %j", (extension, source) => {
    expect(rewritten(source, extension)).toBe(source);
  });

  // With a sign of a gap the rewrite is parsed first; with none, a sound source is parsed as it is.
  test.each(
    rows({
      ts: [
        "const a = B ? f()\n  <C>(g) : 1",
        'const a = (await import("a")).b, c = typeof import("a").d',
        "const a = { string: f, abstract: g, using() {} }; a.using()",
        "const a = `\\n${f()}\\``",
      ],
      tsx: ['const a = <code>import("a").b</code>'],
    }),
  )("keeps its meaning when it is rewritten: %s %j", async (extension, source) => {
    expect(rewritten(source, extension)).not.toBe(source);
    const hinted = `${source}\n// A<in T>`;
    const unhinted = source.replace("\n  <", "<").replaceAll("import(", "import (");
    expect([hinted, unhinted].map(typescriptGaps.areLikely)).toEqual([true, false]);
    expect(await meaningOf(hinted, extension)).toEqual(await meaningOf(unhinted, extension));
  });

  test.each(["<", "(", "`${", "/*", "=/[", '"\\', "class ", "& ", "type A<", 'import("a").', "a.\n<>():"])(
    "endless %j keeps its length",
    (piece) => {
      const source = piece.repeat(50_000);
      expect(rewritten(source, "ts")).toHaveLength(source.length);
    },
  );
});
