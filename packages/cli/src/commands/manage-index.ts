import { counted, describeMismatches } from "@vital/describe";
import type { Status, Vital } from "@vital/engine";
import { Option } from "commander";
import { describeSkipped, describeUndecided, pathsUnder } from "../describe-index.ts";
import type { JsonFlag } from "../flags.ts";
import { note, print, repoAt, toJsonLine, write } from "../output.ts";
import type { VitalCommand } from "../vital-command.ts";
import { describeQueue } from "./queue.ts";

const FORMATS = ["jsonl", "graphml", "gexf"] as const;
const EXPORT_CHUNK = 64 * 1024;

export function addIndexManagement(program: VitalCommand): void {
  program
    .command("export")
    .description("print the whole graph as JSON Lines, GraphML or GEXF")
    .addOption(new Option("--format <name>", "the output format; jsonl by default").choices(FORMATS))
    .refreshOption()
    .addOption(new Option("--json").hideHelp())
    .examples(
      "vital export > graph.jsonl",
      "vital export --format gexf > graph.gexf",
      `vital export | jq -c 'select(.kind == "calls")'`,
    )
    .vitalAction(async (vital, { format = "jsonl" }: { format?: (typeof FORMATS)[number] }) => {
      for (const warning of (await vital.status({ queue: false })).notes ?? []) note(`vital: ${warning}`);
      await (format === "jsonl" ? printRows(vital) : write(await vital.exportGraph({ format })));
    });

  program
    .command("status")
    .description("list the indexed repos, their skipped or changed files, versions that differ, and any queued work")
    .queryOptions()
    .examples("vital status", "vital status --store ~/indexes/work --json")
    .vitalAction(async (vital, { json }: JsonFlag, command: VitalCommand) => {
      const status = await vital.status();
      await print(status, { json }, () => describe(status, command.isVerbose));
    });

  program
    .command("remove")
    .description("remove a repo from the index and the queue; its files are not touched")
    .argument("<repo>", 'its name, as "vital status" lists it')
    .jsonOption()
    .examples("vital remove web")
    .vitalAction(async (vital, repo: string, { json }: JsonFlag) => {
      const result = await vital.remove({ repo });
      await print(result, { json }, () => [`Removed ${[repo, ...(result.nested ?? [])].join(", ")} from the index.`]);
    });
}

async function printRows(vital: Vital): Promise<void> {
  let chunk = "";
  for await (const row of vital.export()) {
    chunk += toJsonLine(row);
    if (chunk.length < EXPORT_CHUNK) continue;
    await write(chunk);
    chunk = "";
  }
  await write(chunk);
}

function describe({ store, workspace, repos, undecided, versions, queue }: Status, isVerbose: boolean): string[] {
  const lines = repos.flatMap(({ name, parent, source, commit, files, objects, skipped, halfParsed }) => [
    `${repoAt(name, commit)}${parent ? `, in ${parent}` : ""}: ${counted(files, "file")}, ${counted(objects, "object")}, from ${source}`,
    ...describeSkipped(skipped, isVerbose),
    ...pathsUnder("half-parsed, so some edges may be missing", halfParsed, isVerbose),
  ]);
  return [
    `Store: ${store}${workspace ? `, workspace ${workspace}` : ""}`,
    ...(lines.length > 0 ? lines : ['No repos. Add one with "vital index PATH".']),
    ...describeUndecided(undecided, isVerbose),
    ...describeMismatches(versions, isVerbose),
    ...(queue ? describeQueue(queue) : []),
  ];
}
