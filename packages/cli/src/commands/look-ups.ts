import type { SearchRequest, SearchResults, Shown } from "@vital/engine";
import type { Command } from "commander";
import { describeOrigin } from "../describe-provenance.ts";
import { indented, print } from "../output.ts";
import {
  collect,
  examples,
  type JsonFlag,
  jsonOption,
  limitOption,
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
    .description("find objects by name or by words")
    .argument("<query...>", "a name, or some words")
    .option("--repo <name>", "look only in this repo; may be repeated", collect)
    .option("--kind <kind>", "only a class, function, method, constant and so on; may be repeated", collect)
    .addOption(limitOption("objects to list", 20))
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
    .option("--from <line>", "the line to start at (default: its first)", toCount)
    .addOption(limitOption("lines to print", 300))
    .addOption(jsonOption())
    .addHelpText("after", examples("vital show Session.refresh", "vital show api/src/auth.py --from 300"))
    .action((target: string, flags: JsonFlag & { from?: number; limit?: number }, command: Command) =>
      withVital(command, async (vital) =>
        print(await vital.show({ target, from: flags.from, limit: flags.limit }), flags, describeShown),
      ),
    );
}

function describeHits({ hits }: SearchResults): string[] {
  if (hits.length === 0) return ["Nothing matches. Try other words, or a part of the name."];
  return hits.flatMap(({ object: { id, kind, line }, code }) => [
    `${id} (${kind}, line ${line})`,
    ...(kind === "module" ? [] : [`    ${code}`]),
  ]);
}

function describeShown(shown: Shown): string[] {
  const { object, text, lines } = shown;
  const width = String(lines[1]).length;
  return [
    object.id,
    ...indented([`${object.kind}, lines ${object.start}-${object.end}`, ...describeOrigin(shown)]),
    "",
    ...text.split("\n").map((line, index) => `${String(lines[0] + index).padStart(width)}  ${line}`.trimEnd()),
  ];
}
