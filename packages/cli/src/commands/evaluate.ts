import { POLICIES } from "@vital/engine/transport";
import type { Options, Subject } from "@vital/evaluation";
import { DATA_SETS, type DataSetFlags, type DataSetOption } from "@vital/evaluation/data-sets";
import { InvalidArgumentError, Option } from "commander";
import { type JsonFlag, toCount } from "../flags.ts";
import { type ModelFlags, modelOf, withModelOptions } from "../model-options.ts";
import { note, print } from "../output.ts";
import { ProgressBar } from "../progress-bar.ts";
import { untilSignalled } from "../until-signalled.ts";
import type { VitalCommand } from "../vital-command.ts";

const RETRIEVERS = ["vital", "words"] as const;
const SKIPS_SHOWN = 20;

interface Flags extends JsonFlag, ModelFlags, Pick<Options, "objectCap" | "encoding" | "tasks" | "seed" | "out"> {
  policy?: Options["policies"];
  retriever?: Options["retrievers"];
  budget?: number[];
}

export function addEvaluate(program: VitalCommand): void {
  const evaluate = program
    .command("eval")
    .summary("compare the policies on your own code, or on a benchmark")
    .description("Runs each policy on the same tasks and candidates. With no subcommand, it masks your own functions.")
    .examples(
      "vital eval ~/code/api --tasks 200",
      ...Object.entries(DATA_SETS).flatMap(([name, { example }]) => (example ? `vital eval ${name} ${example}` : [])),
      "vital eval help masked",
    );

  withCommonOptions(evaluate.command("masked", { isDefault: true }))
    .description("mask functions in a copy of your repos, and measure how many of their dependencies each policy shows")
    .argument("[sources...]", "folders or git URLs (default: the repos of the store, or the working folder)")
    .action((sources: string[], flags: Flags, command: VitalCommand) =>
      run({ suite: "masked", sources, options: command.vitalOptions }, flags, command),
    );

  for (const [name, { description, takesModel, options, subjectOf }] of Object.entries(DATA_SETS)) {
    const command = withCommonOptions(evaluate.command(name))
      .description(description)
      .argument("<files...>", "the data set's files: Parquet, JSON Lines or JSON")
      .action((files: string[], flags: Flags & DataSetFlags) => run(subjectOf(files, flags), flags, command));
    for (const option of options) command.addOption(toOption(option));
    if (takesModel) withModelOptions(command);
  }
}

function toOption({ flags, help, isRequired, choices, byDefault }: DataSetOption): Option {
  const option = new Option(flags, help).default(byDefault).makeOptionMandatory(isRequired === true);
  if (choices) return option.choices(choices);
  return typeof byDefault === "number" ? option.argParser(toCount) : option;
}

function eachOf<T extends string>(choices: readonly T[]): (value: string, earlier?: T[]) => T[] {
  return (value, earlier = []) => {
    if (!choices.includes(value as T)) throw new InvalidArgumentError(`Give one of: ${choices.join(", ")}.`);
    return [...earlier, value as T];
  };
}

function withCommonOptions(command: VitalCommand): VitalCommand {
  const eachCount = (value: string, earlier: number[] = []): number[] => [...earlier, toCount(value)];
  return command
    .option(
      "--policy <name>",
      "a policy to run; may be repeated (default: all; with a model, fragments and graph)",
      eachOf(POLICIES),
    )
    .option("--retriever <name>", "vital, or words for plain BM25; may be repeated", eachOf(RETRIEVERS))
    .option("--budget <tokens>", "a token budget; may be repeated (default: 4096)", eachCount)
    .option("--object-cap <tokens>", "the most tokens for one object (default: each policy's own)", toCount)
    .encodingOption()
    .option("--tasks <count>", "how many tasks to sample (default: 100 functions, or all rows)", toCount)
    .option("--seed <number>", "the seed for sampling tasks", toCount)
    .option("--out <dir>", "save each finished task here, so that the same command resumes")
    .jsonOption();
}

async function run(subject: Subject, flags: Flags, command: VitalCommand): Promise<void> {
  const { policy: policies, retriever: retrievers, budget: budgets, objectCap, encoding, tasks, seed, out } = flags;
  const options = { policies, retrievers, budgets, objectCap, encoding, tasks, seed, out };
  const model = modelOf(flags, command);
  const { describeReport, evaluate } = await import("@vital/evaluation");
  const bar = new ProgressBar();
  let skips = 0;
  const onSkip: Options["onSkip"] = ({ task, reason }) => {
    bar.clear();
    if (++skips <= SKIPS_SHOWN || command.isVerbose) note(`Skipped ${task}: ${reason}`);
    else if (skips === SKIPS_SHOWN + 1) note("More are skipped. --verbose or --json lists them all.");
  };
  const onProgress = (done: number, total: number): void =>
    bar.update({ repo: "tasks", phase: "evaluating", done, total });
  const signal = untilSignalled();
  const report = await evaluate(subject, { ...options, model, signal, onSkip, onProgress }).finally(() => bar.clear());
  await print(report, flags, describeReport);
}
