import { printable } from "@vital/model";
import { expect, test } from "vitest";
import { termBagOf, termsOf } from "../src/terms.ts";

test.each([
  ["parseHTTPHeaders", ["pars", "http", "header", "parsehttpheaders"]],
  ["MAX_RETRY_DELAY", ["max", "retr", "dela", "maxretrydelay"]],
  ["rule_2500", ["rule", "2500", "rule2500"]],
  ["计算工具", ["计算", "算工", "工具"]],
])("%s is split into its words, and kept whole", (identifier, terms) => {
  expect(termsOf(identifier)).toEqual(terms);
});

test("forms of one word share a term", () => {
  expect(new Set(termsOf("expiry expires expired expiration")).size).toBe(1);
});

test("a bag keeps only the first few repeats", () => {
  expect(termBagOf(`${"self ".repeat(50)}rare`).join(" ")).toBe("self self self self self rare");
});

test("identifiers that share a hash keep their own terms, and marks beyond ASCII part words", () => {
  // 131 * "a" + "é" is 131 * "b" + "f".
  expect(termsOf("aé bf aé bf")).toEqual(["ae", "bf", "ae", "bf"]);
  expect(termsOf("naïve→café…go")).toEqual(["naiv", "cafe", "go"]);
});

test("escapes and reordering marks are spelled out, and JSON stays valid", () => {
  const text = "a\u001b[31m\u009b\u202eb\t";
  expect(printable(text)).toBe("a\\u001b[31m\\u009b\\u202eb\t");
  expect(JSON.parse(printable(JSON.stringify(text)))).toBe(text);
});
