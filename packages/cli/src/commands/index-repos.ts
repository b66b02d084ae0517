import { counted, withCommas } from "@vital/describe";
import { type IndexedRepo, type IndexReport, type Progress, type Vital, VitalError } from "@vital/engine";
import { Option } from "commander";
import { describeSkipped, describeUndecided } from "../describe-index.ts";
import { collect, type JsonFlag } from "../flags.ts";
import { note, print, repoAt } from "../output.ts";
import { ProgressBar } from "../progress-bar.ts";
import { untilSignalled } from "../until-signalled.ts";
import type { VitalCommand } from "../vital-command.ts";
import { printQueued } from "./queue.ts";

interface Flags extends JsonFlag {
  exclude?: string[];
  include?: string[];
  maxFileSize?: string;
  ref?: string;
  every?: string;
  queue?: boolean;
  wait: boolean;
  watch?: boolean;
}

export function addIndex(program: VitalCommand): void {
  const watch = new Option("--watch", "keep running, and update the index after each edit, branch switch or pull");
  program
    .command("index")
    .summary("add repos to the index, or update them")
    .description(
      "Adds repos to the index, or updates them, parsing only the files that changed. With no argument, it updates every repo in vital.config.json and in the index. If there are none, it indexes this folder. Submodules and other checkouts inside a folder become repos of their own.",
    )
    .argument("[sources...]", "folders or git URLs; write NAME=SOURCE to choose a repo's name")
    .option(
      "--exclude <glob>",
      "skip the files that match this .gitignore pattern; may be repeated; remembered for later runs",
      collect,
    )
    .option(
      "--include <glob>",
      "index the files that match this pattern, though git ignores them; may be repeated; remembered for later runs",
      collect,
    )
    .option(
      "--max-file-size <size>",
      "index files up to this size, such as 8MB (default: 2MB); remembered for later runs, until you give ''",
    )
    .option("--ref <rev>", "index this branch, tag or commit; remembered for later runs, until you give ''")
    .addOption(watch.conflicts(["queue", "every"]))
    .option("--queue", "queue the work for workers, and show their progress; needs Neo4j and $REDIS_URL")
    .option("--no-wait", "with --queue: return as soon as it is queued")
    .option("--every <time>", "with --queue: refresh on a schedule, such as 15m or 6h; 'never' cancels the schedule")
    .jsonOption()
    .examples(
      "vital index",
      "vital index --watch",
      "vital index ../api web=../frontend",
      "vital index . --exclude 'vendor/' --exclude '*.generated.*'",
      "vital index . --include 'src/generated/' --max-file-size 8MB",
      "vital index https://github.com/pallets/flask --ref 3.1.0",
      "vital index --queue git@github.com:pallets/flask.git --every 15m --store neo4j://localhost",
    )
    .vitalAction(index);
}

async function index(vital: Vital, sources: string[], flags: Flags, { isVerbose }: VitalCommand): Promise<void> {
  const { exclude, include, maxFileSize, ref, every, queue, wait } = flags;
  if (!wait && !queue) throw new VitalError("usage", "Only a queued index can be left running. Add --queue.");
  const bar = new ProgressBar();
  const onNotice = (message: string): void => {
    bar.clear();
    note(message);
  };
  const onProgress = (progress: Progress): void => bar.update(progress);
  const request = { sources, exclude, include, maxFileSize, ref, onNotice };
  if (!wait) return printQueued(await vital.enqueue({ ...request, every }), flags);
  if (!flags.watch) {
    const printReport = (report: IndexReport): Promise<void> => print(report, flags, () => describe(report, isVerbose));
    const indexing = vital.index({ ...request, every, queue, onProgress }).finally(() => bar.clear());
    return indexing.then(printReport, async (error) => {
      if (error instanceof VitalError && error.report) await printReport(error.report);
      throw error;
    });
  }
  let reports = 0;
  const onReport = (report: IndexReport): void => {
    bar.clear();
    const lines =
      reports++ === 0 ? describe(report, isVerbose) : [...report.repos.map(headline), ...describeRemoved(report)];
    // If the output is closed, the index is still kept up to date.
    print(report, flags, () => lines).catch(() => {});
  };
  await vital.watch({ ...request, signal: untilSignalled(), onProgress, onReport }).finally(() => bar.clear());
}

const describe = (report: IndexReport, isVerbose: boolean): string[] => [
  ...report.repos.flatMap((repo) => summary(repo, isVerbose)),
  ...describeRemoved(report),
  ...describeUndecided(report.undecided, isVerbose),
  ...describeUnknownServices(report),
];

const describeUnknownServices = ({ unknownServices: names }: IndexReport): string[] =>
  names
    ? [
        `"services" in vital.config.json names repos that are not in the index: ${names.join(", ")}. Index them, or correct their names.`,
      ]
    : [];

const describeRemoved = ({ removedRepos = [] }: IndexReport): string[] =>
  removedRepos.map((name) => `${name}: removed, because its checkout is gone, excluded or has another name`);

function headline({ name, parent, commit, files, parsed, copiedFrom, removed, objects }: IndexedRepo): string {
  const copied = copiedFrom ? `, ${withCommas(files - parsed)} copied from the index of ${copiedFrom}` : "";
  const changes = `${withCommas(parsed)} parsed${copied}${removed > 0 ? `, ${removed} removed` : ""}`;
  return `${repoAt(name, commit)}${parent ? `, in ${parent}` : ""}: ${counted(files, "file")} (${changes}), ${counted(objects, "object")}`;
}

function summary(repo: IndexedRepo, isVerbose: boolean): string[] {
  const { skipped, unsupported } = repo;
  return [
    headline(repo),
    ...describeSkipped(skipped, isVerbose),
    ...(unsupported > 0
      ? [`  not read: ${counted(unsupported, "file")} with no text to index (images, archives, logs and the like)`]
      : []),
  ];
}
