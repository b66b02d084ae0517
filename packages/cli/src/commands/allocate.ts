import { readFragments } from "@vital/engine/transport";
import type { Command } from "commander";
import { nameOf, readText } from "../input.ts";
import { printContext } from "../print-context.ts";
import { type BudgetFlags, budgetOptionsOf, examples, withBudgetOptions, withVital } from "../shared-options.ts";

export function addAllocate(program: Command): void {
  const allocate = program
    .command("allocate")
    .summary("fit another retriever's fragments into a token budget")
    .description(
      'Merges ranked fragments into objects, adds companions, and prints what fits the budget. It reads JSON Lines or a JSON array of {"repo", "path", "start", "end", "text"}, LangChain and LlamaIndex documents, and the output of rg --json or grep -n, best first.',
    )
    .argument("[file]", "the fragments; - is standard input", "-")
    .requiredOption("--query <query>", "what the fragments were retrieved for");
  withBudgetOptions(allocate)
    .addHelpText(
      "after",
      examples(
        'vital allocate --query "retry delay" hits.jsonl --budget 1500',
        'rg --json retry | vital allocate --query "retry delay"',
        `echo '{"path":"src/http.py","start":40,"end":52}' | vital allocate --query "retry delay"`,
      ),
    )
    .action((file: string, flags: BudgetFlags & { query: string }, command: Command) =>
      withVital(command, async (vital) => {
        const fragments = await readFragments(await readText(file), nameOf(file));
        await printContext(await vital.allocate({ query: flags.query, fragments, ...budgetOptionsOf(flags) }), flags);
      }),
    );
}
