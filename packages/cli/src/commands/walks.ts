import { describeCalls, describeImpact, describeNeighbours, describePath } from "@vital/describe";
import { VitalError } from "@vital/engine";
import { type Command, Option } from "commander";
import { readText } from "../input.ts";
import { print } from "../output.ts";
import {
  examples,
  type JsonFlag,
  jsonOption,
  limitOption,
  refreshOption,
  TARGET_HELP,
  toCount,
  withVital,
} from "../shared-options.ts";

interface Flags extends JsonFlag {
  depth?: number;
  limit?: number;
  diff?: string;
}

const CALLS = { callers: "list what calls an object", callees: "list what an object calls" };

const depthOption = (fallback: number): Option =>
  new Option("--depth <steps>", `how many edges to follow, at most (default: ${fallback})`).argParser(toCount);

export function addWalks(program: Command): void {
  for (const name of ["callers", "callees"] as const) {
    program
      .command(name)
      .description(`${CALLS[name]}, with the lines of the calls`)
      .argument("<target>", TARGET_HELP)
      .addOption(depthOption(1))
      .addOption(limitOption("objects to list", 50))
      .addOption(refreshOption())
      .addOption(jsonOption())
      .addHelpText("after", examples(`vital ${name} Session.refresh`, `vital ${name} REPO/PATH:LINE --depth 3`))
      .action((target: string, flags: Flags, command: Command) =>
        withVital(command, async (vital) => {
          const walked = await vital[name]({ target, depth: flags.depth, limit: flags.limit });
          await print(walked, flags, () => describeCalls(walked, name));
        }),
      );
  }

  program
    .command("path")
    .description("find the shortest chain of calls from one object to another")
    .argument("<from>", TARGET_HELP)
    .argument("<to>", "the object to reach, written in the same way")
    .addOption(depthOption(12))
    .addOption(refreshOption())
    .addOption(jsonOption())
    .addHelpText("after", examples("vital path checkout Gateway.charge"))
    .action((from: string, to: string, flags: Flags, command: Command) =>
      withVital(command, async (vital) =>
        print(await vital.path({ from, to, depth: flags.depth }), flags, describePath),
      ),
    );

  program
    .command("neighbours")
    .description("list the objects that are directly linked to an object, by any kind of edge")
    .argument("<target>", TARGET_HELP)
    .addOption(limitOption("objects to list", 50))
    .addOption(refreshOption())
    .addOption(jsonOption())
    .addHelpText("after", examples("vital neighbours Session"))
    .action((target: string, flags: Flags, command: Command) =>
      withVital(command, async (vital) =>
        print(await vital.neighbours({ target, limit: flags.limit }), flags, describeNeighbours),
      ),
    );

  program
    .command("impact")
    .description("list what depends on an object or a change, and the tests that reach it")
    .argument("[target]", TARGET_HELP)
    .option("--diff <file>", "a file with a unified diff, or - for standard input")
    .addOption(depthOption(6))
    .addOption(limitOption("dependents, and of tests, to list", 50))
    .addOption(refreshOption())
    .addOption(jsonOption())
    .addHelpText("after", examples("vital impact Session.refresh", "git diff main | vital impact --diff -"))
    .action((target: string | undefined, flags: Flags, command: Command) =>
      withVital(command, async (vital) => {
        if ((target === undefined) === (flags.diff === undefined)) {
          throw new VitalError("usage", "Give either a target or --diff FILE. For standard input, give --diff -.");
        }
        const diff = flags.diff === undefined ? undefined : await readText(flags.diff);
        await print(
          await vital.impact({ target, diff, depth: flags.depth, limit: flags.limit }),
          flags,
          describeImpact,
        );
      }),
    );
}
