import { expect, test } from "vitest";
import { isMinified } from "../../ingest/src/extract/minified.ts";
import { decode } from "../src/decode.ts";

const TEXT = 'name = "Grüße"\nsize = 1\n';
const utf16 = (text) => Buffer.from(text, "utf16le");

test.each([
  ["UTF-8 with a BOM", Buffer.from(`\uFEFF${TEXT}`)],
  ["CRLF", Buffer.from(TEXT.replaceAll("\n", "\r\n"))],
  ["a lone CR", Buffer.from(TEXT.replaceAll("\n", "\r"))],
  ["UTF-16LE with a BOM", utf16(`\uFEFF${TEXT}`)],
  ["UTF-16BE with a BOM", utf16(`\uFEFF${TEXT}`).swap16()],
  ["UTF-16LE without one", utf16(TEXT)],
  ["undeclared Windows-1252", Buffer.from(TEXT, "latin1")],
])("%s reads as the same text", (_, bytes) => {
  expect(decode(bytes)).toBe(TEXT);
});

test.each([
  ["# -*- coding: koi8-r -*-\n", [0xc4, 0xc1], "да"],
  ["#!/usr/bin/python\n# vim: fileencoding=cp1251\n", [0xe4, 0xe0], "да"],
  ["# coding: latin_1\n", [0xe9], "é"],
  ["# coding: no-such-thing\n", [0xc3, 0xa9], "é"],
  ["\n\n# coding: koi8-r\n", [0xc3, 0xa9], "é"],
])("the coding line in %j", (head, bytes, text) => {
  expect(decode(Buffer.concat([Buffer.from(head), Buffer.from(bytes)]))).toBe(head + text);
});

test("one stray byte does not garble the rest of a UTF-8 file", () => {
  expect(decode(Buffer.concat([Buffer.from("é ü ñ "), Buffer.from([0xff])]))).toBe("é ü ñ \uFFFD");
});

test("data is not text, but source with one NUL in a string is", () => {
  expect(decode(Buffer.from(Array.from({ length: 1024 }, (_, index) => index % 256)))).toBeUndefined();
  expect(decode(Buffer.from('separator = "\0"\n'))).toBe('separator = "\uFFFD"\n');
});

test("a bundle is minified, and a long string or table among code is not", () => {
  expect(isMinified("app.js", "function q(a,b){return a?b:q(b)};".repeat(100))).toBe(true);
  expect(isMinified("logo.py", `LOGO = "${"iVBORw0KGgo".repeat(1000)}"\n`)).toBe(false);
  expect(isMinified("primes.py", `PRIMES = [${"7919, ".repeat(1000)}]\n`)).toBe(false);
});
