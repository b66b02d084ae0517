import { profileOf } from "@vital/languages/profiles";
import { sum } from "@vital/model";

const LONG_LINE = 1000;
const PUNCTUATION_OF_CODE = /[;{}(),=]/g;

/** Mostly long lines of dense code. One long string or table among ordinary lines is not that. */
export function isMinified(path: string, text: string): boolean {
  if (profileOf(path)?.minifiedFiles?.test(path)) return true;
  const dense = text.split("\n").filter((line) => {
    if (line.length < LONG_LINE) return false;
    const count = (pattern: RegExp): number => line.match(pattern)?.length ?? 0;
    return (
      count(PUNCTUATION_OF_CODE) > line.length / 20 &&
      count(/[;{}]/g) > line.length / 200 &&
      count(/ /g) < line.length / 10
    );
  });
  return sum(dense.map((line) => line.length)) > text.length / 2;
}
