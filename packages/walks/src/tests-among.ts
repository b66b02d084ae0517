import { familyOf } from "@vital/languages/profiles";
import type { GraphObject, Snapshot } from "@vital/model";
import { distinctFiles, fileId, isInTestFile } from "@vital/model";
import { splitLines } from "@vital/text";

const TEST_ATTRIBUTE = /^\s*#\[(?:(?:\w+::)*(?:test|rstest|test_case)\b|cfg\((?:all\()?test\b)/;
const TEST_MODULE = /^(\s*)(?:pub\S* )?mod \w+ \{\s*$/;

/** Gives a test of whether one of these objects is a test's. Rust keeps its unit tests in the file that they test. */
export async function testsAmong(
  objects: GraphObject[],
  snapshot: Snapshot,
): Promise<(object: GraphObject) => boolean> {
  const mixed = distinctFiles(objects.filter((object) => familyOf(object.path) === "rust" && !isInTestFile(object)));
  const files = mixed.length > 0 ? await snapshot.files(mixed) : [];
  const marked = new Map(files.map((file) => [fileId(file), testLinesOf(splitLines(file.text))]));
  return (object) =>
    isInTestFile(object) || (object.kind !== "module" && (marked.get(fileId(object))?.has(object.line) ?? false));
}

/** The line after a test's attributes, and all the lines of a module that starts there. */
function testLinesOf(lines: string[]): Set<number> {
  const marked = new Set<number>();
  let isAnnounced = false;
  let closer: string | undefined;
  for (const [index, line] of lines.entries()) {
    if (closer !== undefined) {
      marked.add(index + 1);
      if (line.trimEnd() === closer) closer = undefined;
    } else if (TEST_ATTRIBUTE.test(line) || isAnnounced) {
      marked.add(index + 1);
      // More attributes and comments may come before the item, which may also share their line.
      isAnnounced = /^\s*(?:\/\/|#\[.*\]\s*$)/.test(line);
      const indent = TEST_MODULE.exec(line)?.[1];
      if (indent !== undefined) closer = `${indent}}`;
    }
  }
  return marked;
}
