import { check } from "@vital/testing/check-edges";

const one = (source) => ({ "r/A.java": source });

check(
  "a name is the class's, then an import's, then the package's, then a wildcard's",
  {
    "r/lib/Text.java": "package lib;\npublic class Text { public static void trim() {} public static void pad() {} }\n",
    "r/lib/Clock.java":
      "package lib;\npublic class Clock { public static class Zone { public static void utc() {} } }\n",
    "r/lib/Log.java": "package lib;\npublic class Log { public static void info() {} }\n",
    "r/anywhere/Log.java": "package app;\nclass Log { static void info() {} }\n",
    "r/app/Text.java": "package app;\nclass Text { static void trim() {} }\n",
    "r/app/Main.java": `
      package app;
      import lib.Text;
      import lib.*;
      import static lib.Clock.Zone.utc;
      import static lib.Text.*;
      class Main {
        void run() { Text.trim(); Log.info(); utc(); pad(); }
        void qualified() { lib.Log.info(); Clock.Zone.utc(); }
      }`,
  },
  [
    "r/app/Main.java#Main.run() > r/lib/Text.java#Text.trim()",
    "r/app/Main.java#Main.run() > r/anywhere/Log.java#Log.info()",
    "r/app/Main.java#Main.run() > r/lib/Clock.java#Clock.Zone.utc()",
    "r/app/Main.java#Main.run() > r/lib/Text.java#Text.pad()",
    "r/app/Main.java#Main.qualified() > r/lib/Log.java#Log.info()",
    "r/app/Main.java#Main.qualified() > r/lib/Clock.java#Clock.Zone.utc()",
  ],
  ["r/app/Main.java#<module> imports r/lib/Text.java#Text"],
);

check(
  "repos may each hold a part of a package, and the default package stays in its own repo",
  {
    "pay/Card.java": "package acme;\npublic class Card {}\n",
    "mail/Letter.java": "package acme;\npublic class Letter {}\n",
    "mail/Loose.java": "public class Loose {}\n",
    "app/Main.java": "import acme.*;\nclass Main { void run() { new Card(); new Letter(); new Loose(); } }\n",
  },
  ["app/Main.java#Main.run() > pay/Card.java#Card", "app/Main.java#Main.run() > mail/Letter.java#Letter"],
);

check(
  "an overload is chosen by its arguments' number and types, among inherited ones too",
  one(`
    class Shape {}
    class Circle extends Shape {}
    class Base { void put(Circle c) {} void put(String s) {} private void put(int i) {} }
    class A extends Base {
      void put(String s) {}
      void put(long n) {}
      void put(Integer n) {}
      void put(Shape s) {}
      void put(Object o) {}
      void put(byte[] b) {}
      void put(String... all) {}
      void text(int n) { put("n=" + n); }
      void widened() { put(1); }
      void boxed(Integer n) { put(n); }
      void nearest(Circle c) { put(c); }
      void declared(Circle c) { put((Shape) c); }
      void other(A a) { put(a); }
      void bytes() { put(new byte[1]); }
      void several() { put("a", "b"); }
    }`),
  [
    "A.text(int) > A.put(String)",
    "A.widened() > A.put(long)",
    "A.boxed(Integer) > A.put(Integer)",
    "A.nearest(Circle) > Base.put(Circle)",
    "A.declared(Circle) > A.put(Shape)",
    "A.other(A) > A.put(Object)",
    "A.bytes() > A.put(byte[])",
    "A.several() > A.put(String...)",
  ],
  ["A.put(String) overrides Base.put(String)"],
);

check(
  "generics and lambdas carry types, through the library too",
  one(`
    import java.util.*;
    class Job { void run() {} User owner() { return null; } }
    class User { void greet() {} }
    interface Task<T> { void on(T item); }
    abstract class Repo<T> { abstract T get(); abstract <U> U as(Class<U> type); abstract void each(Task<T> task); }
    abstract class A extends Repo<Job> {
      void inherited() { get().run(); }
      void byClass() { as(User.class).greet(); }
      void lambda() { each(job -> job.run()); }
      void entries(Map<String, ? extends Job> jobs) { for (var e : jobs.entrySet()) e.getValue().run(); }
      void stream(List<Job> jobs) { jobs.stream().map(Job::owner).forEach(user -> user.greet()); }
      <T extends Job> void bounded(T[] jobs) { jobs[0].run(); }
      void pattern(Object o) { if (o instanceof User u) u.greet(); }
    }`),
  [
    "A.inherited() > Repo.get()",
    "A.inherited() > Job.run()",
    "A.byClass() > Repo.as(Class<U>)",
    "A.byClass() > User.greet()",
    "A.lambda() > Repo.each(Task<T>)",
    "A.lambda() > Job.run()",
    "A.entries(Map<String,? extends Job>) > Job.run()",
    "A.stream(List<Job>) > User.greet()",
    "A.bounded(T[]) > Job.run()",
    "A.pattern(Object) > User.greet()",
  ],
  ["A.stream(List<Job>) references Job.owner()"],
);

check(
  "inner, anonymous and enum classes see what they inherit before what is around them",
  one(`
    interface Task { void run(); default void log() {} }
    enum Mode { FAST { void go() {} }; void go() {} }
    record Point(Mode mode) {}
    class A {
      Mode Mode;
      A() { this(1); }
      A(int size) {}
      void log() {}
      void stop() {}
      Task task() { return new Task() { public void run() { log(); stop(); } }; }
      void hidden() { Mode.go(); Task Mode = null; Mode.run(); }
      void component(Point point) { point.mode().go(); }
    }
    class B extends A { B() { super(); } void log() { super.log(); } }`),
  [
    "A.A() > A.A(int)",
    "A.task() > Task",
    "A.task().<Task>.run() > Task.log()",
    "A.task().<Task>.run() > A.stop()",
    "A.hidden() > Mode.go()",
    "A.hidden() > Task.run()",
    "A.component(Point) > Point.mode",
    "A.component(Point) > Mode.go()",
    "B.B() > A",
    "B.log() > A.log()",
  ],
  [
    "A.task().<Task> implements Task",
    "A.task().<Task>.run() overrides Task.run()",
    "Mode.FAST.go() overrides Mode.go()",
    "B extends A",
  ],
);

check("a compact source file's methods call each other", one("void main() { greet(); }\nvoid greet() {}\n"), [
  "main() > greet()",
]);
