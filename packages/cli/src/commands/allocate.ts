import { readFragments } from "@vital/engine/transport";
import type { Command } from "commander";
import { nameOf, readText } from "../input.ts";
import { printContext } from "../print-context.ts";
import { type BudgetFlags, budgetOptionsOf, examples, withBudgetOptions, withVital } from "../shared-options.ts";

export function addAllocate(program: Command): void {
  const allocate = program
    .command("allocate")
    .summary("fit the results of your own search tool into a token budget")
    .description(
      'Takes the code fragments that another tool found, best first. It merges them into whole functions and classes, adds closely related code, and prints what fits the budget. It reads JSON Lines or a JSON array of {"repo", "path", "start", "end", "text"}, LangChain and LlamaIndex documents, and the output of rg --json or grep -n.',
    )
    .argument("[file]", "the file of fragments, or - for standard input", "-")
    .requiredOption("--query <query>", "the question that the fragments were found for");
  withBudgetOptions(allocate)
    .addHelpText(
      "after",
      examples(
        'vital allocate --query "retry delay" hits.jsonl --budget 1500',
        'rg --json retry | vital allocate --query "retry delay"',
        `echo '{"path":"PATH","start":40,"end":52}' | vital allocate --query "retry delay"`,
      ),
    )
    .action((file: string, flags: BudgetFlags & { query: string }, command: Command) =>
      withVital(command, async (vital) => {
        const fragments = await readFragments(await readText(file), nameOf(file));
        await printContext(await vital.allocate({ query: flags.query, fragments, ...budgetOptionsOf(flags) }), flags);
      }),
    );
}
