import { type ContextRequest, type Vital, VitalError } from "@vital/engine";
import type { Command } from "commander";
import { atLine, readJson } from "../input.ts";
import { write } from "../output.ts";
import { printContext } from "../print-context.ts";
import { type BudgetFlags, budgetOptionsOf, examples, withBudgetOptions, withVital } from "../shared-options.ts";

interface Flags extends BudgetFlags {
  at?: string;
  batch?: string;
}

export function addContext(program: Command): void {
  const context = program
    .command("context")
    .summary("print the most useful code that fits a token budget")
    .description("Finds the code that a question or a cursor needs, and prints as much of it as fits the budget.")
    .argument("[query...]", "a question, a name, or the code being written")
    .option("--at <location>", "the cursor, as REPO/PATH:LINE or FILE:LINE")
    .option("--batch <file>", 'answer each line of a file (- for standard input): {"query", "at", "budget", "seen"}');
  withBudgetOptions(context)
    .addHelpText(
      "after",
      examples(
        'vital context "where is the session cookie signed?"',
        'vital context "validate the token" --at src/auth.py:42 --budget 2000 --explain',
        'vital context "and where is it checked?" --budget auto --seen api/src/auth.py#sign',
        "vital context --batch requests.jsonl --json",
      ),
    )
    .action((words: string[], flags: Flags, command: Command) =>
      withVital(command, async (vital) => {
        if (flags.batch === undefined) {
          return printContext(
            await vital.context({ query: words.join(" "), at: flags.at, ...budgetOptionsOf(flags) }),
            flags,
          );
        }
        if (words.length > 0) throw new VitalError("usage", "Give a query or --batch, not both.");
        return answerBatch(flags.batch, flags, vital);
      }),
    );
}

/** Flags are each line's defaults. Fields of the caller's own, such as an id, are passed over. */
async function answerBatch(file: string, flags: Flags, vital: Vital): Promise<void> {
  const lines = await readJson(file);
  // A missing store is no line's fault.
  await vital.status({ queue: false });
  for (const [index, line] of lines.entries()) {
    const context = await atLine(line, (value) => {
      const { query, at, budget, seen } = Object(value) as ContextRequest;
      const own = { query, at: at ?? flags.at, budget: budget ?? flags.budget, seen: seen ?? flags.seen };
      return vital.context({ ...budgetOptionsOf(flags), ...own });
    });
    if (!flags.json) await write(`# Request ${index + 1}\n`);
    await printContext(context, flags);
  }
}
