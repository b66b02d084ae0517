import { type ContextRequest, type Vital, VitalError } from "@vital/engine";
import { checkStore, type JsonValue } from "@vital/engine/transport";
import { type BudgetFlags, budgetOptionsOf } from "../flags.ts";
import { atLine, readJson, readText } from "../input.ts";
import { write } from "../output.ts";
import { printContext } from "../print-context.ts";
import type { VitalCommand } from "../vital-command.ts";

interface Flags extends BudgetFlags {
  at?: string;
  diff?: string;
  batch?: string;
}

export function addContext(program: VitalCommand): void {
  program
    .command("context")
    .summary("print the most useful code that fits a token budget")
    .description(
      "Finds the code that a question, a cursor or a change needs, and prints as much of it as fits the budget.",
    )
    .argument("[query...]", "a question, a name, or the code being written")
    .option("--at <location>", "where the cursor is, as REPO/PATH:LINE or FILE:LINE")
    .option(
      "--diff <file>",
      "a unified diff to review, or - for standard input: prints what it changes, then the callers, contracts and tests",
    )
    .option(
      "--batch <file>",
      'answer one request for each line of a file, or of standard input for -; a line is JSON with "query", and optionally "at", "diff", "budget" and "seen"',
    )
    .budgetOptions()
    .examples(
      'vital context "where is the session cookie signed?"',
      'vital context "validate the token" --at FILE:LINE --budget 2000 --explain',
      'vital context "and where is it checked?" --budget auto --seen REPO/PATH:12-14',
      "git diff main | vital context --diff -",
      "vital context --batch requests.jsonl --json",
    )
    .vitalAction(async (vital, words: string[], flags: Flags, command: VitalCommand) => {
      if (flags.diff === "-" && flags.batch === "-")
        throw new VitalError("usage", "--diff and --batch cannot both read standard input. Give one a file.");
      const diff = flags.diff === undefined ? undefined : await readText(flags.diff);
      if (flags.batch === undefined) {
        const context = await vital.context({ query: words.join(" "), at: flags.at, diff, ...budgetOptionsOf(flags) });
        return printContext(context, flags);
      }
      if (words.length > 0) throw new VitalError("usage", "Give a query or --batch, not both.");
      const lines = await readJson(flags.batch);
      // First, or the error for a missing store would name a line of the input.
      await checkStore({ ...command.vitalOptions, refresh: command.opts().refresh });
      return answerBatch(lines, flags, diff, vital);
    });
}

/** Flags are each line's defaults. Fields of the caller's own, such as an id, are ignored. */
async function answerBatch(
  lines: JsonValue[],
  flags: Flags,
  sharedDiff: string | undefined,
  vital: Vital,
): Promise<void> {
  for (const [index, line] of lines.entries()) {
    const context = await atLine(line, (value) => {
      const { query, at, diff = sharedDiff, budget, seen } = Object(value) as ContextRequest;
      const own = { query, at: at ?? flags.at, diff, budget: budget ?? flags.budget, seen: seen ?? flags.seen };
      return vital.context({ ...budgetOptionsOf(flags), ...own });
    });
    if (!flags.json) await write(`# Request ${index + 1}\n`);
    await printContext(context, flags);
  }
}
