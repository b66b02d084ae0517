import { expect, test } from "vitest";
import { reasonInName } from "../src/discover/text-files.ts";
import { isMinified } from "../src/extract/minified.ts";

test("a bundle is minified, and a long string or table among code is not", () => {
  expect(isMinified("app.js", "function q(a,b){return a?b:q(b)};".repeat(100))).toBe(true);
  expect(isMinified("logo.py", `LOGO = "${"iVBORw0KGgo".repeat(1000)}"\n`)).toBe(false);
  expect(isMinified("primes.py", `PRIMES = [${"7919, ".repeat(1000)}]\n`)).toBe(false);
});

test("`min` in a name means minified only for a kind of file that is ever minified", () => {
  for (const path of ["site.min.css", "theme-min.css", "data.min.json"]) expect(reasonInName(path)).toBe("generated");
  for (const path of ["requirements/tests-min.in", "requirements.min.txt", "ci-min.yml"])
    expect(reasonInName(path)).toBeUndefined();
});
