import type { Fragment } from "@vital/engine";
import { toFragment } from "@vital/engine/transport";
import type { Command } from "commander";
import { atLine, readJsonLines } from "../json-lines.ts";
import { printContext } from "../print-context.ts";
import { type BudgetFlags, budgetOptionsOf, examples, withBudgetOptions, withVital } from "../shared-options.ts";

export function addAllocate(program: Command): void {
  const allocate = program
    .command("allocate")
    .summary("fit another retriever's fragments into a token budget")
    .description(
      'Merges ranked fragments into objects, adds companions, and prints what fits the budget. Each input line is a place, a text or both, best first: {"repo", "path", "start", "end", "text"}.',
    )
    .argument("[file]", "JSON Lines; - is standard input", "-")
    .requiredOption("--query <query>", "what the fragments were retrieved for");
  withBudgetOptions(allocate)
    .addHelpText(
      "after",
      examples(
        'vital allocate --query "retry delay" hits.jsonl --budget 1500',
        `echo '{"path":"src/http.py","start":40,"end":52}' | vital allocate --query "retry delay"`,
      ),
    )
    .action((file: string, flags: BudgetFlags & { query: string }, command: Command) =>
      withVital(command, async (vital) => {
        const fragments: Fragment[] = [];
        for (const line of await readJsonLines(file)) fragments.push(await atLine(line, toFragment));
        await printContext(await vital.allocate({ query: flags.query, fragments, ...budgetOptionsOf(flags) }), flags);
      }),
    );
}
