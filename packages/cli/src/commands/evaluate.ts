import type { Encoding, Policy } from "@vital/engine";
import { POLICIES } from "@vital/engine/transport";
import type { Options, Subject } from "@vital/evaluation";
import { type Command, InvalidArgumentError, Option } from "commander";
import { type ModelFlags, modelOf, withModelOptions } from "../model-options.ts";
import { note, print } from "../output.ts";
import { ProgressBar } from "../progress-bar.ts";
import { encodingOption, examples, type JsonFlag, jsonOption, toCount, vitalOptionsOf } from "../shared-options.ts";
import { untilSignalled } from "../until-signalled.ts";

const RETRIEVERS = ["vital", "words"] as const;
const SKIPS_SHOWN = 20;
const FILES = "its files: Parquet, JSON Lines or JSON";

interface Flags extends JsonFlag, ModelFlags {
  policy?: Policy[];
  retriever?: Options["retrievers"];
  budget?: number[];
  objectCap?: number;
  encoding?: Encoding;
  tasks?: number;
  seed?: number;
  out?: string;
}

interface RepoFlags extends Flags {
  repos: string;
  description: "detailed" | "sketchy";
  runCode?: boolean;
  python: string;
  timeout: number;
  memory: number;
}

export function addEvaluate(program: Command): void {
  const evaluate = program
    .command("eval")
    .summary("compare the policies on your own code, or on a benchmark")
    .description("Runs each policy on the same tasks and candidates. With no subcommand, it masks your own functions.")
    .addHelpText(
      "after",
      examples(
        "vital eval ~/code/api --tasks 200",
        "vital eval repobench cross_file_first-*.parquet --budget 1024 --budget 4096",
        "vital eval repoexec full_context.parquet --repos RepoExec --run-code --model NAME --out run1",
        "vital eval help masked",
      ),
    );

  withCommonOptions(evaluate.command("masked", { isDefault: true }))
    .description("blank functions in a copy of your repos, and see how much of what they used each policy shows")
    .argument("[sources...]", "folders or git URLs (default: the repos of the store, or the working folder)")
    .action((sources: string[], flags: Flags, command: Command) =>
      run({ suite: "masked", sources, options: vitalOptionsOf(command) }, flags, command),
    );

  withCommonOptions(evaluate.command("repobench"))
    .description("RepoBench: is the snippet that the next line needs in the context?")
    .argument("<files...>", FILES)
    .action((files: string[], flags: Flags, command: Command) => run({ suite: "repobench", files }, flags, command));

  withModelOptions(withCommonOptions(evaluate.command("repoclassbench")))
    .description("RepoClassBench: do a class's dependencies reach the context, and how well does a model write it?")
    .argument("<files...>", FILES)
    .requiredOption("--repos <dir>", `holds the folders that each row's "file" starts with`)
    .addOption(
      new Option("--description <kind>", "which is the query").choices(["detailed", "sketchy"]).default("detailed"),
    )
    .action((files: string[], flags: RepoFlags, command: Command) =>
      run({ suite: "repoclassbench", files, repos: flags.repos, description: flags.description }, flags, command),
    );

  withModelOptions(withCommonOptions(evaluate.command("repoexec")))
    .description("RepoExec: do a function's dependencies reach the context, and does a model's body pass its tests?")
    .argument("<files...>", FILES)
    .requiredOption("--repos <dir>", "holds test-apps, and data_with_test_case")
    .option("--run-code", "run the tests and the model's code, in a bubblewrap sandbox; without it, nothing is run")
    .option("--python <path>", "an interpreter that has the projects' packages", "python3")
    .option("--timeout <seconds>", "for one run of a task's tests", toCount, 120)
    .option("--memory <MiB>", "for each process in the sandbox", toCount, 2048)
    .action((files: string[], flags: RepoFlags, command: Command) => {
      const { repos, runCode, python, timeout: seconds, memory: memoryMib } = flags;
      const sandbox = runCode ? { python, seconds, memoryMib } : undefined;
      return run({ suite: "repoexec", files, repos, sandbox }, flags, command);
    });
}

function eachOf<T extends string>(choices: readonly T[]): (value: string, earlier?: T[]) => T[] {
  return (value, earlier = []) => {
    if (!choices.includes(value as T)) throw new InvalidArgumentError(`Give one of: ${choices.join(", ")}.`);
    return [...earlier, value as T];
  };
}

function withCommonOptions(command: Command): Command {
  const eachCount = (value: string, earlier: number[] = []): number[] => [...earlier, toCount(value)];
  return command
    .option("--policy <name>", "may be repeated (default: all; with a model, fragments and graph)", eachOf(POLICIES))
    .option("--retriever <name>", "vital, or words for plain BM25; may be repeated", eachOf(RETRIEVERS))
    .option("--budget <tokens>", "may be repeated (default: 4096)", eachCount)
    .option("--object-cap <tokens>", "the most tokens for one object (default: each policy's own)", toCount)
    .addOption(encodingOption())
    .option("--tasks <count>", "how many to draw (default: 100 functions, or all rows)", toCount)
    .option("--seed <number>", "draws other tasks", toCount)
    .option("--out <dir>", "keeps each finished task, so that the same command resumes")
    .addOption(jsonOption());
}

async function run(subject: Subject, flags: Flags, command: Command): Promise<void> {
  const { policy: policies, retriever: retrievers, budget: budgets, objectCap, encoding, tasks, seed, out } = flags;
  const options = {
    policies,
    retrievers,
    budgets,
    objectCap,
    encoding,
    tasks,
    seed,
    out,
    model: modelOf(flags, command),
  };
  const { describeReport, evaluate } = await import("@vital/evaluation");
  const bar = new ProgressBar();
  let skips = 0;
  const onSkip: Options["onSkip"] = ({ task, reason }) => {
    bar.clear();
    if (++skips <= SKIPS_SHOWN || command.optsWithGlobals().verbose) note(`Skipped ${task}: ${reason}`);
    else if (skips === SKIPS_SHOWN + 1) note("More are skipped. --verbose or --json lists them all.");
  };
  const onProgress = (done: number, total: number): void =>
    bar.update({ repo: "tasks", phase: "evaluating", done, total });
  const signal = untilSignalled();
  const report = await evaluate(subject, { ...options, signal, onSkip, onProgress }).finally(() => bar.clear());
  await print(report, flags, describeReport);
}
