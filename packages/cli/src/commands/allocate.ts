import { readFragments } from "@vital/engine/transport";
import { type BudgetFlags, budgetOptionsOf } from "../flags.ts";
import { nameOf, readText } from "../input.ts";
import { printContext } from "../print-context.ts";
import type { VitalCommand } from "../vital-command.ts";

export function addAllocate(program: VitalCommand): void {
  program
    .command("allocate")
    .summary("fit the results of your own search tool into a token budget")
    .description(
      'Takes the code fragments that another tool found, best first. It merges them into whole functions and classes, adds closely related code, and prints what fits the budget. It reads JSON Lines or a JSON array of {"repo", "path", "start", "end", "text"}, LangChain and LlamaIndex documents, and the output of rg --json or grep -n.',
    )
    .argument("[file]", "the file of fragments, or - for standard input", "-")
    .requiredOption("--query <query>", "the question that the fragments were found for")
    .budgetOptions()
    .examples(
      'vital allocate --query "retry delay" hits.jsonl --budget 1500',
      'rg --json retry | vital allocate --query "retry delay"',
      `echo '{"path":"PATH","start":40,"end":52}' | vital allocate --query "retry delay"`,
    )
    .vitalAction(async (vital, file: string, flags: BudgetFlags & { query: string }) => {
      const fragments = await readFragments(await readText(file), nameOf(file));
      await printContext(await vital.allocate({ query: flags.query, fragments, ...budgetOptionsOf(flags) }), flags);
    });
}
