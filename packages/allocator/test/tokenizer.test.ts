import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadTokenizer, withRowCache } from "../src/index.ts";

describe.each(["cl100k_base", "o200k_base"])("%s", async (encoding) => {
  const tokenizer = await loadTokenizer(encoding);

  test("is loaded once", async () => expect(await loadTokenizer(encoding)).toBe(tokenizer));

  test("counts a special token as plain text, and a lone surrogate as a replacement character", () => {
    expect(tokenizer.count("<|endoftext|>")).toBe(7);
    expect(tokenizer.count("a\ud83d b")).toBe(tokenizer.count("a\ufffd b"));
  });

  test.each([" ", "\n", "a", "=", "字", "/\n", "a\u0301", "-\ufeff"])("declines to count a long run of %j", (part) => {
    expect(tokenizer.count(part.repeat(80_000))).toBe(Infinity);
    expect(tokenizer.count(`${part.repeat(200)}1`.repeat(12))).toBeLessThan(Infinity);
  });

  test("gives the same count row by row", () => {
    const piece = fc.constantFrom("\n", "\n", " ", "\t", "//", "/", "}", ";", "a", "…", "```", "'s", "1", "\u00a0");
    const text = fc.array(piece, { maxLength: 30, size: "max" }).map((pieces) => pieces.join(""));
    const byRows = withRowCache(tokenizer);
    const property = fc.property(text, (written) => byRows.count(written) === tokenizer.count(written));
    fc.assert(property, { seed: 10, numRuns: 2000 });
  });
});
