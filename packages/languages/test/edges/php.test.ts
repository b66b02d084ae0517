import { check } from "@vital/testing/check-edges";

const one = (source) => ({ "r/a.php": `<?php\n${source}` });

check(
  "a class is found by its namespace or an alias, and a function falls back to the global one",
  {
    "r/lib.php": "<?php\nnamespace Lib;\nclass Tool { static function go() {} }\n",
    "r/global.php": "<?php\nclass Tool { static function go() {} }\nfunction helper() {}\n",
    "r/app.php": `
      <?php
      namespace App;
      use Lib\\Tool as Aliased;
      function a() { Aliased::go(); helper(); }
      function b() { \\Tool::go(); }
      function c() { Tool::go(); }`,
  },
  ["r/app.php#a > r/lib.php#Tool.go", "r/app.php#a > r/global.php#helper", "r/app.php#b > r/global.php#Tool.go"],
);

check(
  "traits, `parent`, `self` and `static`",
  one(`
    trait Logs { function log() {} }
    interface Saves { function save(); }
    class Base { static function make(): static {} function save() {} }
    class User extends Base implements Saves {
      use Logs;
      function save() { parent::save(); $this->log(); }
      function again() { self::make()->save(); }
    }`),
  ["User.save > Base.save", "User.save > Logs.log", "User.again > Base.make", "User.again > User.save"],
  ["User extends Base", "User implements Saves", "User.save overrides Saves.save"],
);

check(
  "types come from doc comments, `instanceof` and what a constructor assigns",
  one(`
    class A { function go() {} }
    class M {
      private $held;
      function __construct(A $a) { $this->held = $a; }
      function assigned() { $this->held?->go(); }
      /** @param A[] $all */
      function listed(array $all) { foreach ($all as $a) $a->go(); }
      function inside($all) {
        foreach ($all as $a) {
          /** @var A $a */
          $a->go();
        }
      }
      function tested($x) { if ($x instanceof A) $x->go(); }
      function untested($x) { if (!$x instanceof A) $x->go(); }
    }`),
  ["assigned", "listed", "inside", "tested"].map((from) => `M.${from} > A.go`),
);
