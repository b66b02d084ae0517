import { graphOf } from "@vital/testing/memory-graph";
import { describe, expect, test } from "vitest";

/** Each call, by the last names of its ends, and whether it is marked. */
async function callsIn(path, text) {
  const { edges } = await graphOf({ [`r/${path}`]: text });
  const short = (id) => id.split("#")[1].replace(/\(.*/, "");
  return edges
    .filter(({ kind }) => kind === "calls")
    .map(({ from, to, isSuper }) => `${short(from)} > ${short(to)}${isSuper ? " (super)" : ""}`)
    .sort();
}

const SCRIPT = `
  class Base { save() {} load() {} }
  class Child extends Base {
    save() { super.save(); }
    other() { super.load(); }
    mixed() { super.load(); this.load(); }
    plain() { this.load(); /* super.load() */ }
  }`;

const SAMPLES = {
  "a.js": SCRIPT,
  "a.ts": SCRIPT,
  "a.py": `
    class Base:
        def save(self): pass
        def load(self): pass
    class Child(Base):
        def save(self): super().save()
        def other(self): super(Child, self).load()
        def mixed(self): self.load(), super().load()
        def plain(self): self.load()  # super().load()`,
  "A.java": `
    class Base { void save() {} void load() {} }
    class Child extends Base {
      void save() { super.save(); }
      void other() { super.load(); }
      void mixed() { super.load(); load(); }
      void plain() { load(); /* super.load() */ }
    }`,
  "A.kt": `
    open class Base {
        open fun save() {}
        open fun load() {}
    }
    interface Named
    class Child : Base, Named {
        override fun save() { super.save() }
        fun other() { super<Base>.load() }
        fun mixed() { super.load(); load() }
        fun plain() { load() /* super.load() */ }
    }`,
  "A.cs": `
    class Base { public virtual void save() {} public virtual void load() {} }
    class Child : Base {
      public override void save() { base.save(); }
      void other() { base.load(); }
      void mixed() { base.load(); this.load(); }
      void plain() { load(); /* base.load() */ }
    }`,
  "a.php": `
    <?php
    class Base { function save() {} function load() {} }
    class Child extends Base {
      function save() { parent::save(); }
      function other() { PARENT::load(); }
      function mixed() { parent::load(); $this->load(); }
      function plain() { static::load(); /* parent::load() */ }
    }`,
  "a.cpp": `
    struct Base { virtual void save() {} virtual void load() {} };
    struct Child : Base {
      void save() override { Base::save(); }
      void other() { this->Base::load(); }
      void mixed() { Base::load(); load(); }
      void plain() { load(); /* Base::load() */ }
    };`,
};

describe("an edge is marked only if each of its calls names the base's method", () => {
  test.each(Object.entries(SAMPLES))("%s", async (path, text) => {
    expect(await callsIn(path, text)).toEqual([
      "Child.mixed > Base.load",
      "Child.other > Base.load (super)",
      "Child.plain > Base.load",
      "Child.save > Base.save (super)",
    ]);
  });

  test("a.rb", async () => {
    const text = `
      class Base
        def save; end
        def load(key); end
        def close; end
      end
      class Child < Base
        def save; super; end
        def load(key); super(key); end
        def close; super; Base.new.close; end
      end
      class Other < Base
        def run; save; end # super
      end`;
    expect(await callsIn("a.rb", text)).toEqual([
      "Child.close > Base",
      "Child.close > Base.close",
      "Child.load > Base.load (super)",
      "Child.save > Base.save (super)",
      "Other.run > Base.save",
    ]);
  });
});

test("a Python method that is called through its class is marked", async () => {
  const text = `
class Base:
    def save(self, other=None): pass
SHARED = Base()
class Child(Base):
    def save(self): Base.save(self)
    def share(self): SHARED.save(self)`;
  expect(await callsIn("a.py", text)).toEqual([
    "Child.save > Base.save (super)",
    "Child.share > Base.save",
    "SHARED > Base",
  ]);
});

test("a Java interface's default is named through its own super", async () => {
  const text = `
    interface Named { default void name() {} }
    class Child implements Named { public void name() { Named.super.name(); } }`;
  expect(await callsIn("A.java", text)).toEqual(["Child.name > Named.name (super)"]);
});

test("a C++ method that is defined outside its class is marked, and other qualified names are not", async () => {
  const text = `
    namespace io { void flush() {} struct File {}; }
    struct Base { virtual void save(); static void reset(); };
    void Base::save() {}
    void Base::reset() {}
    struct Child : Base { void save() override; };
    void Child::save() { Base::save(); Base::reset(); io::flush(); io::File(); }`;
  expect(await callsIn("a.cpp", text)).toEqual([
    "Child.save > Base.reset",
    "Child.save > Base.save (super)",
    "Child.save > File",
    "Child.save > flush",
  ]);
});

test.each([
  ["a.ts", "class Base {}\nclass Child extends Base { constructor() { super(); } }\n", "Child.constructor > Base"],
  ["A.java", "class Base {}\nclass Child extends Base { Child() { super(); } }\n", "Child.Child > Base"],
])("constructing the base in %s is not marked, as it runs a constructor of that class", async (path, text, call) => {
  expect(await callsIn(path, text)).toEqual([call]);
});

test("a method of the base's field may still be overridden", async () => {
  const text = `
    class Log { void write() {} }
    class Base { Log log; }
    class Child extends Base { void write() { super.log.write(); } }`;
  expect(await callsIn("A.java", text)).toEqual(["Child.write > Log.write"]);
});

test("Rust's super is a module", async () => {
  expect(await callsIn("lib.rs", "fn run() {}\nmod inner { fn go() { super::run(); } }\n")).toEqual(["go > run"]);
});
