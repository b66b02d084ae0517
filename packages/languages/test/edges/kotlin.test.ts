import { check } from "@vital/testing/check-edges";

const one = (source) => ({ "r/A.kt": source });

check(
  "Kotlin calls Java, and Java calls Kotlin",
  {
    "r/User.java":
      "package p;\npublic class User { public Name getName() { return null; } public static User find(int id) { return null; } }\n",
    "r/Names.kt": "package p\nclass Name {\n  fun shout() {}\n}\nfun greet() { User.find(1).name.shout() }\n",
    "r/Main.java": "package p;\nclass Main { void run(Name name) { name.shout(); NamesKt.greet(); } }\n",
  },
  [
    "r/Names.kt#greet > r/User.java#User.find(int)",
    "r/Names.kt#greet > r/Names.kt#Name.shout",
    "r/Main.java#Main.run(Name) > r/Names.kt#Name.shout",
    "r/Main.java#Main.run(Name) > r/Names.kt#greet",
  ],
  ["r/Names.kt#greet references r/User.java#User.getName()"],
);

check(
  "objects, companions, and extensions by their receiver's type",
  one(`
    object Registry { fun add() {} }
    class A {
      companion object { fun of() = A() }
    }
    class B
    fun A.go() {}
    fun B.go() {}
    fun main() { Registry.add(); A.of().go() }`),
  ["A.Companion.of > A", "main > Registry.add", "main > A.Companion.of", "main > go"],
);

check(
  "values pass through scope functions, lambdas with receivers, and smart casts",
  one(`
    class A { fun go() {} }
    fun build(block: A.() -> Unit) {}
    fun letting(a: A?) { a?.let { it.go() } }
    fun applying(a: A) { a.apply { go() } }
    fun building() { build { go() } }
    fun casting(x: Any) { if (x is A) x.go() }
    fun notCasting(x: Any) { if (x !is A) x.go() }`),
  ["letting > A.go", "applying > A.go", "building > build", "building > A.go", "casting > A.go"],
);

check(
  "a named argument chooses its overload, and types its lambda",
  one(`
    class A { fun go() {} }
    fun put(size: Int = 0, wide: Boolean = false) {}
    fun put(text: String = "", each: (A) -> Unit = {}) {}
    fun first() { put(wide = unknown()) }
    fun second() { put(each = { it.go() }) }`),
  ["first > put", "second > put~2", "second > A.go"],
);

check(
  "a platform's code means its own `actual` class, which implements the common one",
  {
    "r/src/commonMain/Clock.kt": "package p\nexpect class Clock {\n  fun now(): Long\n}\nfun Clock.later() = now()\n",
    "r/src/jvmMain/Clock.kt": "package p\nactual class Clock {\n  actual fun now() = 0L\n}\n",
    "r/src/jvmTest/Test.kt": "package p\nfun test(clock: Clock) { clock.now(); clock.later() }\n",
  },
  [
    "r/src/commonMain/Clock.kt#later > r/src/commonMain/Clock.kt#Clock.now",
    "r/src/jvmTest/Test.kt#test > r/src/jvmMain/Clock.kt#Clock.now",
    "r/src/jvmTest/Test.kt#test > r/src/commonMain/Clock.kt#later",
  ],
  ["r/src/jvmMain/Clock.kt#Clock.now overrides r/src/commonMain/Clock.kt#Clock.now"],
);

check(
  "what the grammar misreads: a call of `get`, a modifier as a name, and a nested type in a constructor",
  one(`
    class Cache(builder: Builder, val size: Int = builder.size()) {
      class Builder { fun size() = 1 }
      fun get(key: Int) {}
      fun read(final: Builder) {
        val key = final.size()
        get(key)
      }
    }`),
  ["Cache > Cache.Builder.size", "Cache.read > Cache.Builder.size", "Cache.read > Cache.get"],
);
