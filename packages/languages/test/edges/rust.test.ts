import { check } from "@vital/testing/check-edges";

const one = (source) => ({ "r/src/lib.rs": source });

check(
  "`mod` leads to a file, a folder's mod.rs, a #[path], or an inline body",
  {
    "r/Cargo.toml": '[package]\nname = "r"\n',
    "r/src/main.rs": `
      mod flat;
      mod deep;
      #[path = "other/moved.rs"]
      mod renamed;
      mod inline { pub fn d() { super::flat::a(); } }
      fn main() { flat::a(); deep::inner::b(); renamed::c(); self::inline::d(); }`,
    "r/src/flat.rs": "pub fn a() {}\n",
    "r/src/deep/mod.rs": "pub mod inner;\n",
    "r/src/deep/inner.rs": "pub fn b() { crate::flat::a(); }\n",
    "r/src/other/moved.rs": "pub fn c() {}\n",
  },
  [
    ...["flat.rs#a", "deep/inner.rs#b", "other/moved.rs#c", "main.rs#d"].map(
      (to) => `r/src/main.rs#main > r/src/${to}`,
    ),
    "r/src/main.rs#d > r/src/flat.rs#a",
    "r/src/deep/inner.rs#b > r/src/flat.rs#a",
  ],
);

check(
  "`use` may rename, re-export, nest or glob, and Cargo.toml may rename a crate",
  {
    "kit/Cargo.toml": '[package]\nname = "acme-kit"\n',
    "kit/src/lib.rs": "mod hidden;\npub use hidden::{a as first, more::*};\n",
    "kit/src/hidden.rs": "pub fn a() {}\npub mod more { pub fn b() {} }\n",
    "app/Cargo.toml": '[package]\nname = "app"\n[dependencies]\ntools = { package = "acme-kit", version = "1" }\n',
    "app/src/main.rs": "use tools::{self as t, first};\nfn main() { first(); t::b(); other::b(); }\n",
  },
  ["app/src/main.rs#main > kit/src/hidden.rs#a", "app/src/main.rs#main > kit/src/hidden.rs#b"],
);

check(
  "an impl in another file adds to its type, and not to another of the same name",
  {
    "r/Cargo.toml": '[package]\nname = "r"\n',
    "r/src/lib.rs": "mod a; mod b; mod more;\nfn go(x: a::Job, y: b::Job) { x.run(); y.run(); }\n",
    "r/src/a.rs": "pub struct Job;\n",
    "r/src/b.rs": "pub struct Job;\n",
    "r/src/more.rs": "use crate::a::Job;\nimpl Job { pub fn run(&self) {} }\n",
  },
  ["r/src/lib.rs#go > r/src/more.rs#Job.run"],
);

check(
  "a trait's method is reached through a bound, `impl`, `dyn`, or its path",
  one(`
    trait Base { fn id(&self); }
    trait Shape: Base { fn area(&self); }
    fn bound<T: Shape>(s: T) { s.area(); }
    fn clause<T>(s: &T) where T: Shape { s.id(); }
    fn opaque(s: impl Shape) { s.area(); }
    fn object(s: std::sync::Arc<dyn Shape>) { s.area(); }
    fn path(s: &dyn Shape) { Shape::area(s); }
    fn free<T>(s: T) { s.area(); }`),
  ["bound > Shape.area", "clause > Base.id", "opaque > Shape.area", "object > Shape.area", "path > Shape.area"],
  ["Shape extends Base"],
);

check(
  "values pass through `?`, patterns, loops, closures and shadowing",
  one(`
    struct A; struct B;
    impl A { fn load() -> Result<Self, ()> { todo!() } fn go(&self) -> B { B } }
    impl B { fn go(&self) {} }
    enum Held { One(A), Named { b: B } }
    fn tried() -> Result<(), ()> { A::load()?.go(); Ok(()) }
    fn matched(h: Held) { if let Held::Named { b } = h { b.go(); } }
    fn looped(all: Vec<A>) { for a in &all { a.go(); } }
    fn closed(all: Option<B>) { all.map(|b| b.go()); }
    fn shadowed(x: A) { let x = x.go(); x.go(); }`),
  [
    "tried > A.load",
    "tried > A.go",
    "matched > B.go",
    "looped > A.go",
    "closed > B.go",
    "shadowed > A.go",
    "shadowed > B.go",
  ],
);

check(
  "a macro is called, and so is what its arguments call",
  one(`
    macro_rules! twice { ($e:expr) => { $e; $e } }
    fn work() -> i32 { 1 }
    fn go() { twice!(work()); }
    fn checked() { assert_eq!(work(), 1, "work()"); }`),
  ["go > twice", "go > work", "checked > work"],
);

check(
  "a test file is a crate of its own, whose macros no other sees",
  {
    "r/Cargo.toml": '[package]\nname = "r"\n',
    "r/src/lib.rs": "#[macro_export]\nmacro_rules! pin { () => {} }\n",
    "r/tests/a.rs": "macro_rules! pin { () => {} }\n",
    "r/tests/b.rs": "fn go() { r::pin!(); }\n",
  },
  ["r/tests/b.rs#go > r/src/lib.rs#pin"],
);

check(
  "a macro of one test file is not taken for a library's of the same name in another",
  {
    "r/Cargo.toml": '[package]\nname = "r"\n',
    "r/src/lib.rs": "",
    "r/tests/a.rs": "macro_rules! ready { () => {} }\nfn own() { ready!(); }\n",
    "r/tests/b.rs": "#[macro_use]\nextern crate futures;\nfn other() { ready!(); }\n",
  },
  ["r/tests/a.rs#own > r/tests/a.rs#ready"],
);
