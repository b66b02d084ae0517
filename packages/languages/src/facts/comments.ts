import type { CommentFinder } from "./source-lines.ts";

/** For languages with `//` line comments and slash-star block comments. */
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
