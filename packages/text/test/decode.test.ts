import { Readable } from "node:stream";
import { text as joined } from "node:stream/consumers";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decode, decodeFile, decodeStream } from "../src/decode.ts";

const TEXT = 'name = "Grüße"\nsize = 1\n';
const utf16 = (text) => Buffer.from(text, "utf16le");

test.each([
  ["UTF-8 with a BOM", Buffer.from(`\uFEFF${TEXT}`)],
  ["CRLF", Buffer.from(TEXT.replaceAll("\n", "\r\n"))],
  ["a lone CR", Buffer.from(TEXT.replaceAll("\n", "\r"))],
  ["UTF-16LE with a BOM", utf16(`\uFEFF${TEXT}`)],
  ["UTF-16BE with a BOM", utf16(`\uFEFF${TEXT}`).swap16()],
  ["UTF-32LE with a BOM", iconv.encode(`\uFEFF${TEXT}`, "utf-32le")],
  ["UTF-32BE with a BOM", iconv.encode(`\uFEFF${TEXT}`, "utf-32be")],
  ["undeclared Windows-1252", Buffer.from(TEXT, "latin1")],
])("%s reads as the same text", (_, bytes) => {
  expect(decodeFile(bytes)).toBe(TEXT);
});

test.each([
  ["# -*- coding: koi8-r -*-\n", [0xc4, 0xc1], "да"],
  ["#!/usr/bin/python\n# vim: fileencoding=cp1251\n", [0xe4, 0xe0], "да"],
  ["# coding: latin_1\n", [0xe9], "é"],
  ["# coding: no-such-thing\n", [0xc3, 0xa9], "é"],
  ["\n\n# coding: koi8-r\n", [0xc3, 0xa9], "é"],
])("the coding line in %j", (head, bytes, text) => {
  expect(decodeFile(Buffer.concat([Buffer.from(head), Buffer.from(bytes)]))).toBe(head + text);
});

test("a terminal's escapes, which look like an encoding that iconv-lite lacks, do not stop a text being read", () => {
  const text = "\x1b(B\x1b(B\x1b(B\x1b(B\x1b(B café is on the menu\n";
  expect(decode(Buffer.from(text, "latin1"))).toBe(text);
});

test("data is not text, but source with one NUL in a string is", () => {
  expect(decodeFile(Buffer.from(Array.from({ length: 1024 }, (_, index) => index % 256)))).toBeUndefined();
  expect(decodeFile(Buffer.from('separator = "\0"\n'))).toBe('separator = "\uFFFD"\n');
});

const CODE = "int count_the_days(void) { return the_number_of_days_in_this_month; }\n".repeat(50);

test.each([
  ["gb18030", "读取温度传感器的当前数值，如果设备没有响应就返回上一次保存的结果。"],
  ["shift_jis", "この関数は、画面に表示する今月の予定表"],
  ["euc-kr", "이 함수는 화면에 표시할 이번 달의 일정을 계산하고 그 결과를 돌려준다"],
  ["windows-1251", "Возвращает последнее значение, если устройство не отвечает на запрос"],
  ["windows-1250", "Zwraca ostatnią wartość, jeśli urządzenie nie odpowiada na żądanie"],
  ["windows-1252", "señal"],
  ["windows-1252", "è già così"],
  ["windows-1252", "© Müller – 5 €"],
  ["windows-1252", "———————— Größe ————————"],
])("undeclared %s is detected, in a short file and among code: %s", (encoding, comment) => {
  for (const text of [`// ${comment}\n`, `${CODE}// ${comment}\n${CODE}`]) {
    expect(decodeFile(iconv.encode(text, encoding))).toBe(text);
  }
});

test("git's attribute outranks a coding line, but not UTF-8", () => {
  const text = "# coding: cp1251\nда\n";
  expect(decodeFile(iconv.encode(text, "koi8-r"), () => "KOI8-R")).toBe(text);
  expect(decodeFile(Buffer.from(text), () => "UTF-16LE-BOM")).toBe(text);
  expect(decodeFile(utf16("да\n"), () => "UTF-16LE-BOM")).toBe("да\n");
  expect(decodeFile(Buffer.from(TEXT, "latin1"), () => "no-such-thing")).toBe(TEXT);
  expect(decodeFile(Buffer.from(TEXT), () => expect.unreachable("git need not be asked"))).toBe(TEXT);
});

test("other input keeps its line ends and control characters, and its coding line means nothing", () => {
  const text = "# coding: koi8-r\r\né\b\b\b\r";
  for (const bytes of [Buffer.from(text), Buffer.from(text, "latin1"), utf16(`\uFEFF${text}`)]) {
    expect(decode(bytes)).toBe(text);
  }
});

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a BOM", Buffer.from(`\uFEFF${TEXT}`)],
  ["UTF-16LE", utf16(`\uFEFF${TEXT}`)],
  ["UTF-16BE", utf16(`\uFEFF${TEXT}`).swap16()],
])("a stream of %s is decoded wherever its first chunk ends", async (_, bytes) => {
  for (let end = 8; end < bytes.length; end++) {
    expect(await joined(decodeStream(Readable.from([bytes.subarray(0, end), bytes.subarray(end)])))).toBe(TEXT);
  }
});
