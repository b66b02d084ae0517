import {
  type ContextRequest,
  type Encoding,
  openVital,
  type Policy,
  type Vital,
  type VitalOptions,
} from "@vital/engine";
import { POLICIES } from "@vital/engine/transport";
import { type Command, InvalidArgumentError, Option } from "commander";
import { ProgressBar } from "./progress-bar.ts";

export interface JsonFlag {
  json?: boolean;
}

export interface BudgetFlags extends JsonFlag {
  budget?: number | "auto";
  objectCap?: number;
  encoding?: Encoding;
  policy?: Policy;
  repo?: string[];
  seen?: string[];
  explain?: boolean;
}

export const jsonOption = (): Option => new Option("--json", "print the result as JSON");

export const refreshOption = (): Option =>
  new Option("--no-refresh", "use the index as it is, without checking for changed files");

export const encodingOption = (): Option =>
  new Option("--encoding <name>", "the tokenizer to count with; cl100k_base by default").choices([
    "cl100k_base",
    "o200k_base",
  ]);

export const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const isCount = (value: string): boolean => /^\d{1,15}$/.test(value) && Number(value) > 0;

export function toCount(value: string): number {
  if (!isCount(value)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(value);
}

function toBudget(value: string): number | "auto" {
  if (value === "auto") return value;
  if (!isCount(value)) throw new InvalidArgumentError("Give a whole number above 0, or auto.");
  return Number(value);
}

export function withBudgetOptions(command: Command): Command {
  return command
    .option(
      "--budget <tokens>",
      "the maximum number of tokens to print (default: 4096); 'auto' stops early if more code would add little",
      toBudget,
    )
    .option(
      "--object-cap <tokens>",
      "the maximum number of tokens for one object (default: a quarter of the budget)",
      toCount,
    )
    .addOption(encodingOption())
    .option(
      "--policy <name>",
      `how to fill the budget; graph by default, and the others are for comparison: ${POLICIES.join(", ")}`,
    )
    .option("--repo <name>", "show only this repo's code; may be repeated", collect)
    .option("--seen <id...>", "leave out these objects, because the reader already has them")
    .option("--explain", "say why each item is there, and what was left out")
    .addOption(refreshOption())
    .addOption(jsonOption());
}

export function budgetOptionsOf({
  budget,
  objectCap,
  encoding,
  policy,
  repo,
  seen,
  explain,
}: BudgetFlags): Omit<ContextRequest, "query"> {
  return { budget, objectCap, encoding, policy, repos: repo, seen, explain };
}

export function vitalOptionsOf(command: Command): VitalOptions {
  const { store, workspace, config } = command.optsWithGlobals();
  return { store, workspace, config };
}

export async function withVital(command: Command, work: (vital: Vital) => Promise<void>): Promise<void> {
  const { refresh, batch } = command.opts();
  const bar = new ProgressBar();
  const vital = openVital({
    ...vitalOptionsOf(command),
    refresh: refresh !== false && (batch === undefined || "once"),
    onRefresh: (progress) => bar.update(progress),
  });
  try {
    await work(vital);
  } finally {
    await vital.close();
  }
}

export const TARGET_HELP =
  "a name (Cart.add), an id (REPO/PATH#NAME), a file, or a location (REPO/PATH:LINE[-END] or FILE:LINE)";

export const limitOption = (what: string, fallback: number): Option =>
  new Option("--limit <count>", `the maximum number of ${what} (default: ${fallback})`).argParser(toCount);
