import { describeVersions } from "@vital/describe";
import type { VersionsRequest } from "@vital/engine";
import { Option } from "commander";
import { collect, type JsonFlag } from "../flags.ts";
import { print } from "../output.ts";
import type { VitalCommand } from "../vital-command.ts";

interface Flags extends JsonFlag, Pick<VersionsRequest, "only" | "limit"> {
  repo?: string[];
}

export function addVersions(program: VitalCommand): void {
  program
    .command("versions")
    .description("list the repos that use a package, at which versions, and whether that is the indexed one")
    .argument("[package...]", "its name, and any version or range; by default, every indexed library")
    .option("--repo <name>", "list only this repo's uses; may be repeated", collect)
    .addOption(new Option("--only <uses>", "only those that differ from the indexed version").choices(["differs"]))
    .limitOption("uses", 50)
    .queryOptions()
    .examples(
      "vital versions lodash",
      "vital versions lodash@4.17.20",
      "vital versions 'log4j-core <2.17'",
      "vital versions --only differs",
    )
    .vitalAction(async (vital, words: string[], flags: Flags, command: VitalCommand) => {
      const { repo: repos, only, limit } = flags;
      const versions = await vital.versions({ package: words.join(" ").trim() || undefined, repos, only, limit });
      await print(versions, flags, () => describeVersions(versions, command.isVerbose));
    });
}
