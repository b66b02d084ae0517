import type { CommentFinder } from "./source-lines.ts";

/** For languages that write `//` and block comments as C does. */
export const findSlashComment: CommentFinder = (lines, index) => {
  const line = lines[index]?.trim() ?? "";
  if (line.startsWith("//")) return index;
  if (!line.endsWith("*/")) return undefined;
  let top = index;
  while (top > 0 && !lines[top]?.includes("/*")) top--;
  // `/*` also occurs inside comments, in globs.
  while (top > 0 && /^\s*\*/.test(lines[top] ?? "")) top--;
  return lines[top]?.trimStart().startsWith("/*") ? top : undefined;
};
