import type { LineRange } from "@vital/model";
import { splitLines } from "@vital/text";
import type { SyntaxNode } from "../syntax/node.ts";

/** Finds the first line of the comment that ends on the line at this index. */
export type CommentFinder = (lines: readonly string[], index: number) => number | undefined;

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

/** Turns offsets into line numbers. */
export class SourceLines {
  readonly #lines: string[];
  readonly #starts: number[] = [];
  readonly #findComment: CommentFinder;

  constructor(source: string, findComment: CommentFinder) {
    this.#lines = splitLines(source);
    this.#findComment = findComment;
    let offset = 0;
    for (const line of this.#lines) {
      this.#starts.push(offset);
      offset += line.length + 1;
    }
  }

  get count(): number {
    return this.#lines.length;
  }

  lineAt(offset: number): number {
    let [low, high] = [0, this.#starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#starts[middle] as number) <= offset) low = middle + 1;
      else high = middle;
    }
    return Math.max(low, 1);
  }

  rangeOf({ start, end }: SyntaxNode): LineRange {
    return [this.lineAt(start), this.lineAt(Math.max(start, end - 1))];
  }

  /** The comment lines right above a node that starts its line. */
  commentAbove({ start }: SyntaxNode): LineRange | null {
    const line = this.lineAt(start);
    const column = start - (this.#starts[line - 1] as number);
    if (this.#lines[line - 1]?.slice(0, column).trim()) return null;
    let top = line - 1;
    for (let next = this.#commentEndingAt(top - 1); next !== undefined; next = this.#commentEndingAt(top - 1))
      top = next;
    return top < line - 1 ? [top + 1, line - 1] : null;
  }

  textOf([first, last]: LineRange): string {
    return this.#lines.slice(first - 1, last).join("\n");
  }

  /** The text of the comment above a node. */
  textAbove(node: SyntaxNode): string {
    const range = this.commentAbove(node);
    return range ? this.textOf(range) : "";
  }

  #commentEndingAt(index: number): number | undefined {
    return index < 0 ? undefined : this.#findComment(this.#lines, index);
  }
}
