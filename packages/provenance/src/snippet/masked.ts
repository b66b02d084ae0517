// Cut out of its file, a secret may have lost the key or the quote that it was known by. The file says where it was.
import { REDACTED, splitLines, squeezed } from "@vital/text";
import type { SearchableText } from "../searchable-text.ts";

/** With less text around its secrets, as in `"…",`, a snippet would fit anywhere. */
const FEWEST_LETTERS = 8;

/** The lines of a file that a text equals, if each `‹redacted›` in them may stand for anything. */
export function maskedAs(text: string, file: SearchableText): string | undefined {
  const rows = splitLines(text).map(squeezed).filter(Boolean);
  const lines = file.filledLines();
  for (let first = 0; first + rows.length <= lines.length; first++) {
    const isThere = rows.every((row, index) => {
      const line = lines[first + index] as string;
      // A selection may start and end inside a line.
      const isPart = (index === 0 && line.endsWith(row)) || (index === rows.length - 1 && line.startsWith(row));
      return isPart || fits(row, line);
    });
    if (!isThere) continue;
    const masked = lines.slice(first, first + rows.length).join("\n");
    if (masked.replaceAll(REDACTED, "").replace(/\W/g, "").length >= FEWEST_LETTERS) return masked;
  }
  return undefined;
}

function fits(row: string, line: string): boolean {
  if (!line.includes(REDACTED)) return row === line;
  const [head = "", ...rest] = line.split(REDACTED);
  const tail = rest.pop() ?? "";
  if (!row.startsWith(head) || !row.endsWith(tail)) return false;
  let at = head.length;
  for (const piece of rest) {
    const found = row.indexOf(piece, at + 1);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return at < row.length - tail.length;
}
