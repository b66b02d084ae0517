import type { FrameText, RowAt, TraceRules } from "../profiles/trace-rules.ts";
import { traces as python } from "../python/traces.ts";

/** The names that kernels make up for a cell. Their numbers count runs, so they do not say which cell it is. */
const CELL = String.raw`(?:Cell |Input )In ?\[\d+\]|<(?:ipython-input-[\w-]+|command-\d+)>|\S*[/\\](?:(?:ipykernel|xpython)_\d+[/\\]|ipython-input-)\d+\.py`;
const NUMBERED = /^\s*(?:(-*>) *)?(\d+)(?: (.*))?$/;
const MOST_QUOTED_ROWS = 40;

/** IPython prints the lines around the one that failed, and points at that. */
function withQuote({ name, ...frame }: FrameText, rowAt: RowAt): FrameText {
  for (let offset = 1; offset < MOST_QUOTED_ROWS; offset++) {
    const row = rowAt(offset);
    const [isNumbered, arrow, line, source = ""] = NUMBERED.exec(row) ?? [];
    if (arrow) return { ...frame, name, line, source: source.trim() };
    if (!isNumbered && !/^\s*\(\.\.\.\)/.test(row)) break;
  }
  // A syntax error quotes its line as Python does.
  return { ...frame, name, margin: "" };
}

export const traces: TraceRules = {
  frames: [
    {
      pattern: new RegExp(
        String.raw`^\s*(?:File )?(?<path>${CELL})(?:(?::|, line )(?<line>\d+))?(?:,? in (?:(?<name>[\p{L}_][\p{L}\p{N}_.<>]*)\(|<).*)?\s*$`,
        "u",
      ),
      innermost: "last",
      read: withQuote,
    },
  ],
  ownFiles: new RegExp(`^(?:${CELL})$`),
  functions: python.functions,
  isInCells: true,
};
