import type { Provenance } from "@vital/engine";
import type { Command } from "commander";
import { toJsonLine, write, writeLines } from "../output.ts";
import { examples, type JsonFlag, jsonOption, withVital } from "../shared-options.ts";

export function addProvenance(program: Command): void {
  program
    .command("provenance")
    .summary("say which object, region and commit a place belongs to")
    .description("Says which object, region, repo and commit a place belongs to. The innermost object comes first.")
    .argument("<location>", "REPO/PATH:LINE[-END], or a file's path with the same suffix")
    .addOption(jsonOption())
    .addHelpText(
      "after",
      examples("vital provenance api/src/auth.py:42", "vital provenance ./src/auth.py:40-75 --json"),
    )
    .action((target: string, { json }: JsonFlag, command: Command) =>
      withVital(command, async (vital) => {
        const provenance = await vital.provenance({ target });
        await (json ? write(toJsonLine(provenance)) : writeLines(provenance.matches.flatMap(describe)));
      }),
    );
}

function describe({ object, region, commit, dirty, url }: Provenance["matches"][number]): string[] {
  return [
    object.id,
    `  ${object.kind}, lines ${object.start}-${object.end}`,
    `  region: ${region}`,
    `  commit: ${commit ?? "none"}${dirty ? " (the file differs from it)" : ""}`,
    ...(url ? [`  link:   ${url}`] : []),
  ];
}
