// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code.
// Valid code that a grammar alone would reject or misread.
import { check } from "@vital/testing/check-edges";
import { expect, test } from "vitest";
import { languageOfPath } from "../src/index.ts";
import { redacted } from "../src/profiles/index.ts";

/** For each extension: what comes before a sample, and a last declaration. */
const AROUND = {
  kt: ["", "fun last() {}"],
  java: ["", "class last {}"],
  cs: ["", "class last {}"],
  php: ["<?php", "function last() {}"],
  py: ["def hit(): pass", "def last(): pass"],
  rb: ["", "def last; end"],
  go: ["package a", "func last() {}"],
  rs: ["fn hit() {}", "fn last() {}"],
  cc: ["", "int last;"],
  c: ["", "int last;"],
  ts: ["", "function last() {}"],
};

/** Each declares `kept`, which calls `hit`. */
const SAMPLES = {
  kt: [
    'fun kept() { val a = $$"$schema ${ $${hit()}" }',
    'fun kept() = $$$"""\n$a $$b ${ "\n$$${hit()}"""',
    "context(log: Logger, _: Tx)\nfun kept() { hit() }",
    "class A {\n  val a = 1\n  context(Logger, Raise<E>)\n  private fun kept() = hit()\n}",
    "fun kept(block: context(Logger) (Int) -> Unit) { context(a, b) { hit() } }",
    "fun kept() = when (a) {\n  is Cat if hit() -> 1\n  is Dog if !a.b &&\n    c -> 2\n  else if a.d -> 3\n  else -> if (e) 4 else 5\n}",
    "class A {\n  val kept: Flow<Int>\n    field: MutableFlow<Int> = hit()\n}",
    "class A(@all:Email val a: Array<String> = []) {\n  fun kept() = hit()\n}",
    "fun kept() {\n  val a = b { open(c) } get d.e\n  f(a)\n  where?.let { hit() }\n}",
    "fun kept() {\n  val [a, b] = c\n  for ([d, e] in f) g.forEach { [h, i] -> hit() }\n}",
    "fun kept() {\n  val a = List<Int>::size\n  val b = suspend fun() { hit() }\n}",
  ],
  java: [
    "import module java.base;\nclass A { void kept() { hit(); } }",
    "class A { void kept() { switch (o) { case Outer.P(final int x, In.Q q) when hit() -> {} case A _, B _ -> {} } } }",
    "class kept { kept(int a) { hit(); super(a); } }",
    "class A { void kept(String @Nullable ... a) { hit(); } }",
  ],
  cs: [
    "class A<T> where T : allows ref struct { void kept<U>() where U : IB, allows ref struct { hit(); } }",
    "static class E { extension(string s) { public bool kept => hit(); } }",
    "class A { int kept { get => field; set => a?.B = hit([1, ..c]); } }",
  ],
  php: [
    "class A { function __construct(public private(set) string $a, final public int $b) {} function kept() { hit(); } }",
    "class A { public string $kept { get => hit(); } }",
    "function kept() { (void) hit(clone($a, ['b' => new B()->c()])); }",
  ],
  py: [
    "def kept[T = int, *Ts = *tuple[int], **P = [int]](a): hit()",
    "class kept[\n    T: (int, str) = dict[str, int],\n]:\n    hit()",
    "lazy import a\ndef kept(): return t'{hit()}'",
    "def kept():\n    a = (b.\n  c)\n    hit()",
    "def kept():\n    type(a).b = hit()",
  ],
  rb: ["def kept\n  if a\n    && hit(1)\n    || it\n  end\nend"],
  go: ["func kept() { a, b, c := new(hit()), new(1 + d), new(*E) }", "func (a A) kept[T any](b T) { hit() }"],
  rs: [
    'unsafe extern "C" { pub safe fn a(); pub safe static B: u8; }\nfn kept() { hit(); }',
    "fn kept() { let a = &raw; let b = &raw const c; let S { #[cfg(a)] d, .. } = hit(); }",
    "struct A where u8: B;\nimpl const T for A { fn kept(a: impl ~const B) { hit(); } }",
  ],
  cc: [
    "export module a.b;\nimport std;\nimport <vector>;\nexport {\n  int kept() { return hit(); }\n}",
    "template <class T> concept kept = requires(T a) { hit(a); };",
    'struct A { void kept(this A& self) { hit(); } void b() = delete("no"); };',
    "consteval int kept() { if !consteval { return hit(); } else { return auto(1uz); } }",
    "void kept() { auto a = [] mutable {}; auto b = []() static { hit(); }; C c{.d{2}}; (e->*f)(); }",
  ],
  c: [
    "enum A : unsigned char { B };\n_BitInt(8) kept(void) { typeof(a) b = hit(); }",
    'void kept(void) { hit(QUOTED("a") " or " QUOTED("b")); }',
  ],
  ts: ["async function kept<const T>() { await using a = hit() satisfies B; }"],
};

test.each(Object.entries(SAMPLES).flatMap(([extension, samples]) => samples.map((sample) => [extension, sample])))(
  "%s: %j",
  async (extension, sample) => {
    const [path, [before, after]] = [`a.${extension}`, AROUND[extension]];
    const { isClean, objects, body } = await languageOfPath(path).extract(
      `${before}\n${sample}\n${after}\n`,
      path,
      60_000,
    );
    expect(isClean).toBe(true);
    expect(objects.at(-1).name).toBe("last");
    expect(objects.filter(({ name }) => /\(|import|std/.test(name))).toEqual([]);
    expect(body.calls.find(([, , name]) => name === "hit")?.[0]).toContain("kept");
  },
);

test.each([
  ["a.kt", "class A {\n} # half\n\nfun kept() {}"],
  ["a.rb", "def a\nend\nend\ndef kept; end"],
  ["a.py", "a =\nkept = 1"],
  ["a.c", "# [ define A 1\n\nint kept;"],
  ["a.rs", "cfg_rt! {\n  impl A {\n    fn a() { = = }\n    fn kept() {}\n  }\n}"],
])("an error that the grammar would read past is seen, and costs no more: %s", async (path, text) => {
  const { isClean, objects } = await languageOfPath(path).extract(`${text}\n`, path, 60_000);
  expect([isClean, objects.at(-1).name]).toEqual([false, expect.stringMatching(/kept$/)]);
});

check(
  "Kotlin's context parameters have their types, a guard keeps its smart cast, and one dollar is text",
  {
    "r/a.kt": `
      class Logger { fun info() {} }
      class Cat { fun info() {}; fun isTame() = true }
      fun text() = 1
      fun value() = 1
      context(log: Logger)
      fun logged() = log.info()
      context(logs: Map<String, Logger>, cat: Cat) val shown get() = cat.info()
      fun guarded(pet: Any) = when (pet) {
        is Cat if pet.isTame() -> pet.info()
        else -> Unit
      }
      fun schema() = $$"\${text()} $\${value()}"`,
  },
  ["logged > Logger.info", "shown > Cat.info", "guarded > Cat.isTame", "guarded > Cat.info", "schema > value"],
);

test("a secret is found in and after a string with several dollars", () => {
  const secret = `${"hush"}7Kq$2xLr9`;
  const source = `val a = $$"\${"\nval password = $$"${secret}"\nval b = $$"""\${"""\nval apiKey = $$"""${secret}$k"""\n`;
  expect(redacted(source, "a.kt")).toBe(source.replace(secret, "‹redacted›").replace(`${secret}$k`, "‹redacted›"));
});
