import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { get_encoding } from "tiktoken";
import { describe, expect, test } from "vitest";
import { loadTokenizer } from "../src/index.ts";

const PARTS = [
  ..." \t\n\r\u00a0\u0085\u2003\u2028\ufeff\u200b'’/\\-=_…→1٣²aAǅʰ字\u0301ſé😀\0",
  ...["  ", "'s", "'LL", "'ſ", "the", "HTTPServer", "12345", "<|endoftext|>", "\ud83d", "\r\n"],
];

describe.each(["cl100k_base", "o200k_base"])("%s counts as tiktoken does", async (encoding) => {
  const [ours, tiktoken] = [await loadTokenizer(encoding), get_encoding(encoding)];
  const expectAlike = (text) => {
    expect(ours.count(text)).toBe(tiktoken.encode_ordinary(text).length);
  };

  test("in source and prose", () => {
    for (const folder of ["../src/", "../../../docs/"].map((path) => new URL(path, import.meta.url))) {
      const names = readdirSync(folder).filter((name) => /\.(ts|md)$/.test(name));
      for (const name of names) expectAlike(readFileSync(new URL(name, folder), "utf8"));
    }
  });

  test("in any mix of spaces, cases, scripts and broken characters", () => {
    const part = fc.oneof(
      { arbitrary: fc.constantFrom(...PARTS), weight: 4 },
      fc.string({ unit: "binary", maxLength: 2 }),
    );
    const text = fc.array(part, { maxLength: 30, size: "max" }).map((parts) => parts.join(""));
    fc.assert(fc.property(text, expectAlike), { seed: 10, numRuns: 2000 });
  });

  test("around characters from all over Unicode", () => {
    for (let first = 0; first < 0x34000; first += 1024) {
      const characters = Array.from({ length: 64 }, (_, step) => String.fromCodePoint(first + step * 16 + (step % 16)));
      expectAlike(characters.map((character) => `a${character}B1${character}'s `).join(""));
    }
  });

  test.each([" ", "a", "=", "ab", "字"])("in a long run of %j", (part) => expectAlike(part.repeat(1500)));
});
