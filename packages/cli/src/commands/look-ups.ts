import { describeHits, describeShown } from "@vital/describe";
import type { SearchRequest } from "@vital/engine";
import type { Command } from "commander";
import { print } from "../output.ts";
import {
  collect,
  examples,
  type JsonFlag,
  jsonOption,
  limitOption,
  refreshOption,
  TARGET_HELP,
  toCount,
  withVital,
} from "../shared-options.ts";

interface SearchFlags extends JsonFlag {
  repo?: string[];
  kind?: SearchRequest["kinds"];
  limit?: number;
}

export function addLookUps(program: Command): void {
  program
    .command("search")
    .description("find functions, classes and other objects by name or by words")
    .argument("<query...>", "a name, or some words")
    .option("--repo <name>", "look only in this repo; may be repeated", collect)
    .option(
      "--kind <kind>",
      "list only this kind of object, such as class, function or method; may be repeated",
      collect,
    )
    .addOption(limitOption("objects to list", 20))
    .addOption(refreshOption())
    .addOption(jsonOption())
    .addHelpText("after", examples("vital search Session.refresh", "vital search signed cookie --kind class"))
    .action((words: string[], flags: SearchFlags, command: Command) =>
      withVital(command, async (vital) => {
        const { repo: repos, kind: kinds, limit } = flags;
        await print(await vital.search({ query: words.join(" "), repos, kinds, limit }), flags, describeHits);
      }),
    );

  program
    .command("show")
    .description("print an object's code, and where it comes from")
    .argument("<target>", TARGET_HELP)
    .option("--from <line>", "the line to start at (default: the object's first)", toCount)
    .addOption(limitOption("lines to print", 300))
    .addOption(refreshOption())
    .addOption(jsonOption())
    .addHelpText("after", examples("vital show Session.refresh", "vital show REPO/PATH --from 300"))
    .action((target: string, flags: JsonFlag & { from?: number; limit?: number }, command: Command) =>
      withVital(command, async (vital) =>
        print(await vital.show({ target, from: flags.from, limit: flags.limit }), flags, describeShown),
      ),
    );
}
