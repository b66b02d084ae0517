import { check } from "@vital/testing/check-edges";

check(
  "a call goes through a prototype to its definition, and never to another file's static",
  {
    "r/api.h": "API int open_it(const char *path);\nint only_declared(void);\n",
    "r/api.c": '#include "api.h"\nint open_it(const char *path) { return 0; }\n',
    "r/other.c": "static int open_it(void) { return 1; }\nint use(void) { return open_it(); }\n",
    "r/main.c": '#include "api.h"\nint main(void) { open_it(""); only_declared(); }\n',
  },
  ["r/main.c#main > r/api.c#open_it", "r/main.c#main > r/api.h#only_declared", "r/other.c#use > r/other.c#open_it"],
  ["r/api.c#open_it overrides r/api.h#open_it", "r/main.c#<module> imports r/api.h#<module>"],
);

check(
  "each platform calls its own definition, and common code calls all",
  {
    "r/include/os.h": "void nap(void);\n",
    "r/unix/os.c": '#include "os.h"\nvoid nap(void) {}\n',
    "r/win/os.c": '#include "os.h"\nvoid nap(void) {}\n',
    "r/win/loop.c": '#include "os.h"\nvoid spin(void) { nap(); }\n',
    "r/main.c": '#include "os.h"\nint main(void) { nap(); }\n',
  },
  ["r/win/loop.c#spin > r/win/os.c#nap", "r/main.c#main > r/unix/os.c#nap", "r/main.c#main > r/win/os.c#nap"],
);

check(
  "a macro is called and calls, and a comment inside it does not end it",
  {
    "r/a.c": `
      void grow(void) {}
      #define PUSH(list) do { /* one \\
          two
          three */ grow(); } while (0)
      #if FAST
      void fast(void) { PUSH(1); }
      #else
      void slow(void) { grow(); }
      #endif
      #if 0
      void dead(void) { grow(); }
      #endif`,
  },
  ["PUSH > grow", "fast > PUSH", "slow > grow"],
);

check(
  "C++ in a .h file: a method's definition stands for its declaration, overload by overload",
  {
    "r/db.h": `
      namespace db {
      class DB_EXPORT Table final {
       public:
        DB_NODISCARD int get(int key) const LOCKS_EXCLUDED(mu_);
        int get(const std::string& key, Options options = {});
      };
      }`,
    "r/db.cc": `
      #include "db.h"
      int db::Table::get(int key) const { return 0; }
      namespace db { int Table::get(const std::string& key, Options) { return get(1); } }`,
    "r/main.cc": '#include "db.h"\nint main(db::Table* table, std::string name) { table->get(name); }\n',
  },
  [
    "r/db.cc#Table.get(const std::string&,Options) > r/db.cc#Table.get(int)",
    "r/main.cc#main(db::Table*,std::string) > r/db.cc#Table.get(const std::string&,Options)",
  ],
  ["r/db.cc#Table.get(int) overrides r/db.h#Table.get(int)"],
);

check(
  "a name is looked up through `using`, and in no other namespace",
  {
    "r/a.cc": `
      namespace a { void one() {} void two() {} namespace deep { void three() {} } }
      namespace d = a::deep;
      void declared() { using a::one; one(); two(); }
      void opened() { using namespace a; two(); }
      void aliased() { d::three(); }`,
  },
  ["declared() > one()", "opened() > two()", "aliased() > three()"],
);

check(
  "a variable that is given a call's result is no prototype, and a test is named after its macro's arguments",
  {
    "r/a.cc": `
      struct Random { Random(int seed) {} void next() {} };
      int seed() { return 4; }
      struct Fixture { std::vector<Random> all; };
      void draw() { Random random(seed()); random.next(); }
      TEST_F(Fixture, Draws) { for (auto& each : all) each.next(); }`,
  },
  ["draw() > Random", "draw() > seed()", "draw() > Random.next()", "Fixture.Draws > Random.next()"],
);
