#!/usr/bin/env node
import { createRequire } from "node:module";
import { VitalError } from "@vital/engine";
import { messageOf } from "@vital/engine/transport";
import { Command, CommanderError } from "commander";
import { addAllocate } from "./commands/allocate.ts";
import { addContext } from "./commands/context.ts";
import { addIndex } from "./commands/index-repos.ts";
import { addProvenance } from "./commands/provenance.ts";
import { addUpkeep } from "./commands/upkeep.ts";
import { note } from "./output.ts";
import { examples } from "./shared-options.ts";

const EXIT = { failure: 1, usage: 2 };

function buildProgram(): Command {
  const program = new Command("vital")
    .description("Indexes code into a program graph, and serves the most useful context that fits a token budget.")
    .version(createRequire(import.meta.url)("../../package.json").version)
    .option("--store <dir>", "the store's folder (default: $VITAL_STORE, or the nearest .vital)")
    .option("--verbose", "print stack traces with errors, and every skipped file")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      outputError: (message) =>
        note(
          `vital: ${message
            .replace(/^error: /, "")
            .trim()
            .replaceAll("\n", " ")} (see --help)`,
        ),
    })
    .exitOverride()
    .addHelpText(
      "after",
      examples(
        "vital index ~/code/api ~/code/web",
        'vital context "how are failed payments retried?"',
        "vital help context",
      ),
    );
  for (const add of [addIndex, addContext, addAllocate, addProvenance, addUpkeep]) add(program);
  return program;
}

function exitCodeOf(error: unknown, isVerbose: boolean): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.usage;
  const message = messageOf(error);
  note(
    `vital: ${message}${error instanceof VitalError || isVerbose ? "" : " (unexpected; run again with --verbose for details)"}`,
  );
  if (isVerbose) console.error(error);
  return error instanceof VitalError ? EXIT[error.kind] : EXIT.failure;
}

// A reader that has seen enough, such as `head`, is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE" && stream === process.stdout) note(`vital: cannot write the output: ${error.message}`);
    if (stream === process.stdout) process.exit(error.code === "EPIPE" ? 0 : EXIT.failure);
  });
}

const program = buildProgram();
try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = exitCodeOf(error, Boolean(program.opts().verbose));
}
