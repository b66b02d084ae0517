import type { IndexedRepo } from "@vital/engine";
import type { Command } from "commander";
import { counted, repoAt, toJsonLine, write, writeLines } from "../output.ts";
import { ProgressBar } from "../progress-bar.ts";
import { collect, examples, type JsonFlag, jsonOption, withVital } from "../shared-options.ts";

const PATHS_LISTED = 5;

export function addIndex(program: Command): void {
  program
    .command("index")
    .summary("add or refresh repos")
    .description(
      "Adds or refreshes repos, parsing only what changed. With no argument, refreshes every repo, or adds this folder to a new store.",
    )
    .argument("[sources...]", "folders, each as PATH or NAME=PATH")
    .option(
      "--exclude <glob>",
      "leave out what this .gitignore pattern matches; may be repeated, and is remembered",
      collect,
    )
    .addOption(jsonOption())
    .addHelpText(
      "after",
      examples(
        "vital index",
        "vital index ../api web=../frontend",
        "vital index . --exclude 'vendor/' --exclude '*_pb2.py'",
      ),
    )
    .action((sources: string[], { exclude, json }: JsonFlag & { exclude?: string[] }, command: Command) =>
      withVital(command, async (vital) => {
        const bar = new ProgressBar();
        const report = await vital
          .index({ sources, exclude, onProgress: (progress) => bar.update(progress) })
          .finally(() => bar.clear());
        const listed = command.optsWithGlobals().verbose ? Infinity : PATHS_LISTED;
        await (json ? write(toJsonLine(report)) : writeLines(report.repos.flatMap((repo) => summary(repo, listed))));
      }),
    );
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
      ? [`  not read: ${counted(unsupported, "file")} other than Python, TypeScript and JavaScript`]
      : []),
  ];
}
