import { expect, test } from "vitest";
import { isTestPath, mayCall } from "../src/profiles/index.ts";

test.each([
  "src/parser/tests.rs",
  "src/parser_tests.rs",
  "Shop.Tests/Cart.cs",
  "src/Shop.UnitTests/Support/Some.cs",
  "Shop/CartTests.cs",
  "db/table_unittest.cc",
  "src/test-loop.c",
  "util/testutil.h",
  "lib/unittests/Parser.cpp",
  "src/ParserTest.cpp",
  "models/cart_spec.rb",
  "features/step_definitions/steps.rb",
  "src/Console/Tests/InputTest.php",
  "lib/src/commonTest/kotlin/Cart.kt",
  "lib/src/testFixtures/kotlin/Carts.kt",
])("%s is a test's", (path) => {
  expect(isTestPath(path)).toBe(true);
});

test.each([
  "src/contests.rs",
  "Contests/Entry.cs",
  "src/latest.c",
  "src/Node/Expression/Test/DefinedTest.php",
  "src/jvmMain/kotlin/TypeSpec.kt",
  "src/main/kotlin/metadata/specs/Data.kt",
  // One language's customs are no other's.
  "Shop.Tests/cart.py",
  "src/test-loop.js",
  "app/src/androidTest/java/Cart.java",
])("%s is not", (path) => {
  expect(isTestPath(path)).toBe(false);
});

test.each([
  ["a.c", "b.hpp", true],
  ["A.kt", "B.java", true],
  ["Rakefile", "a.rb", true],
  ["bin/script", "a.rs", true],
  ["a.rs", "a.c", false],
  ["A.cs", "A.java", false],
  ["a.php", "a.rb", false],
])("%s may call %s: %s", (caller, callee, expected) => {
  expect(mayCall(caller, callee)).toBe(expected);
});
