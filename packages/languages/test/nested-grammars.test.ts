// Objects and clean parses, in the languages whose declarations lie inside namespaces.
import { expect, test } from "vitest";
import { languageOfPath } from "../src/index.ts";

const extract = (path, text) => languageOfPath(path).extract(`${text}\n`, path, 60_000);

test.each([
  [
    "a.rs",
    "struct A { b: u8 }\nimpl A { const C: u8 = 1; fn d() {} }\ntrait E {}\nenum F { G }\ntype H = A;",
    "A class, A.b field, A.C constant, A.d method, E interface, F enum, F.G constant, H type",
  ],
  [
    "A.cs",
    "namespace N;\nrecord A(int B) { int C { get; } A() {} void D(ref int e) {} }\ndelegate void F();",
    "A class, A.B field, A.C field, A.A() constructor, A.D(ref int) method, F type",
  ],
  [
    "a.c",
    "#define A 1\n#define B(x) x\ntypedef struct { int d; } C;\nenum E { F };\nint g(void);\nint g(void) { return 0; }",
    "A constant, B function, C class, C.d field, E enum, E.F constant, g function",
  ],
  [
    "a.cc",
    'template <class T> class A { A(); ~A(); bool operator==(A b); };\nTEST_CASE("it-adds") {}',
    "A class, A.A() constructor, A.~A() method, A.operator==(A) method, it adds function",
  ],
  ["a.c", "UNUSED(static int a(int b));\nUNUSED(static int *c(void)) { return 0; }", "a function, c function"],
  [
    "a.rb",
    "module Wrap\n  class A\n    B = 1\n    attr_reader :c\n    def initialize; end\n    def self.d?; end\n  end\nend",
    "A class, A.B constant, A.c field, A.initialize constructor, A.d? method",
  ],
  [
    "a.php",
    "<p>text</p><?php\nenum A { case B; }\ntrait C { public $d; function e() {} }\nfunction f() {}",
    "A enum, A.B constant, C class, C.d field, C.e method, f function",
  ],
  [
    "A.kt",
    "data class A(val b: Int) {\n  fun `does c`() {}\n}\nobject D\ntypealias E = A\nval f = 1",
    "A class, A.b field, A.does c method, D class, E type, f constant",
  ],
])("the objects of %s", async (path, text, expected) => {
  const { objects } = await extract(path, text);
  expect(
    objects
      .slice(1)
      .map(({ key, kind }) => `${key} ${kind}`)
      .sort(),
  ).toEqual(expected.split(", ").sort());
});

test.each([
  ["c", "struct a { int b; };"],
  ["c", '#ifdef __cplusplus\nextern "C" {\n#endif\nint f(void); /* class A { */\n#ifdef __cplusplus\n}\n#endif'],
  ["c", "#define SET(h) if ((h->flags & REF) != 0) add(h);"],
  ["cpp", "int f(const Slice& key);"],
  ["cpp", "class A { public: int b; };"],
  ["cpp", "namespace a { int b(); }"],
  ["cpp", "#include <vector>\nint f();"],
])("a .h file is %s: %j", async (language, text) => {
  expect(await extract("a.h", text)).toMatchObject({ language, isClean: true });
});

test.each([
  ["a.c", "EXPORT int CALL f(void) NORETURN;"],
  ["a.c", "PUBLIC(char *) f(void) { return va_arg(list, char *); }"],
  ["a.c", "void f(void) { FOR_EACH(item, list) { g(item); } }"],
  ["a.c", "void f(void) { __try { g(); } __except (1) { } }"],
  ["a.c", 'struct e all[] = {\n  ENTRY("a"),\n  ENTRY("b"),\n};\nenum k {\n  A,\n  MORE_KINDS\n  LAST\n};'],
  ["a.c", "void f(void) {\n  do\n#if A\n    g();\n#else\n    h();\n#endif\n  while (1);\n}"],
  ["a.c", "#if A\nint f(int a) {\n#else\nint f(void) {\n#endif\n  return 0;\n}"],
  ["a.cc", "class A : public QObject {\n  Q_OBJECT\n public slots:\n  void f();\n  int all[2] GUARDED_BY(lock);\n};"],
  ["a.cc", "template <class T, ENABLE_IF(!is<T>::value)> void f(T t, Options o = {});"],
  ["a.cc", "template class API ns::Sink<std::mutex>;"],
  ["a.cc", "void f() { CONSTEXPR const int a = 1; struct B { B(const C& c) {} }; }"],
  ["A.cs", "class A {\n#if X\n  void F(int a)\n#else\n  void F(long a)\n#endif\n  {}\n}"],
  ["A.kt", 'class A\n  private constructor(val b: Int) {\n  val c\n    @JvmName("c")\n    get() = b\n}'],
  ["A.kt", "fun f() {\n  val by = g<Int>(1)\n  by.h(!final)\n  val a = 1\n  get(a)\n}"],
])("%s parses cleanly: %j", async (path, text) => {
  expect((await extract(path, text)).isClean).toBe(true);
});

test("a syntax error is not clean", async () => {
  expect((await extract("a.rs", "fn f( {")).isClean).toBe(false);
});
