import { type IndexedRepo, type Vital, VitalError } from "@vital/engine";
import type { Command } from "commander";
import { describeUndecided } from "../describe-undecided.ts";
import { counted, note, print, repoAt } from "../output.ts";
import { ProgressBar } from "../progress-bar.ts";
import { collect, examples, type JsonFlag, jsonOption, withVital } from "../shared-options.ts";

import { printQueued } from "./queue.ts";

const PATHS_LISTED = 5;

interface Flags extends JsonFlag {
  exclude?: string[];
  ref?: string;
  every?: string;
  queue?: boolean;
  wait: boolean;
}

export function addIndex(program: Command): void {
  program
    .command("index")
    .summary("add or refresh repos")
    .description(
      "Adds or refreshes repos, parsing only what changed. With no argument, takes every repo of vital.config.json and of the store, or else this folder.",
    )
    .argument("[sources...]", "folders or git URLs, each alone or as NAME=SOURCE")
    .option(
      "--exclude <glob>",
      "leave out what this .gitignore pattern matches; may be repeated, and is remembered",
      collect,
    )
    .option("--ref <rev>", "index this branch, tag or commit; is remembered, and '' clears it")
    .option("--queue", "have workers do it, and follow their progress; needs Neo4j and $REDIS_URL")
    .option("--no-wait", "with --queue: return as soon as it is queued")
    .option("--every <time>", "with --queue: refresh on a schedule, such as 15m or 6h; never ends it")
    .addOption(jsonOption())
    .addHelpText(
      "after",
      examples(
        "vital index",
        "vital index ../api web=../frontend",
        "vital index . --exclude 'vendor/' --exclude '*_pb2.py'",
        "vital index https://github.com/pallets/flask --ref 3.1.0",
        "vital index --queue git@github.com:pallets/flask.git --every 15m --store neo4j://localhost",
      ),
    )
    .action((sources: string[], flags: Flags, command: Command) =>
      withVital(command, (vital) => index(sources, flags, command.optsWithGlobals().verbose, vital)),
    );
}

async function index(sources: string[], flags: Flags, isVerbose: boolean, vital: Vital): Promise<void> {
  const { exclude, ref, every, queue, wait } = flags;
  if (!wait && !queue) throw new VitalError("usage", "Only a queued index can be left running. Add --queue.");
  const bar = new ProgressBar();
  const onNotice = (message: string): void => {
    bar.clear();
    note(message);
  };
  const request = { sources, exclude, ref, every, onNotice };
  if (!wait) return printQueued(await vital.enqueue(request), flags);
  const report = await vital
    .index({ ...request, queue, onProgress: (progress) => bar.update(progress) })
    .finally(() => bar.clear());
  const listed = isVerbose ? Infinity : PATHS_LISTED;
  await print(report, flags, () => [
    ...report.repos.flatMap((repo) => summary(repo, listed)),
    ...describeUndecided(report.undecided, isVerbose),
  ]);
}

function summary(
  { name, commit, files, parsed, removed, objects, skipped, unsupported }: IndexedRepo,
  listed: number,
): string[] {
  const changes = `${parsed.toLocaleString("en-US")} parsed${removed > 0 ? `, ${removed} removed` : ""}`;
  const reasons = [...new Set(skipped.map(({ reason }) => reason))];
  return [
    `${repoAt(name, commit)}: ${counted(files, "file")} (${changes}), ${counted(objects, "object")}`,
    ...reasons.flatMap((reason) => {
      const paths = skipped.filter((file) => file.reason === reason).map(({ path }) => `    ${path}`);
      const more = paths.length > listed ? [`    and ${paths.length - listed} more (--verbose lists all)`] : [];
      return [`  skipped, ${reason}`, ...paths.slice(0, listed), ...more];
    }),
    ...(unsupported > 0
      ? [`  not read: ${counted(unsupported, "file")} other than Python, TypeScript, JavaScript, Java and Go`]
      : []),
  ];
}
