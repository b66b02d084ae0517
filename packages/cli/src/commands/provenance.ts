import { describeProvenance } from "@vital/describe";
import { VitalError } from "@vital/engine";
import { collect, type JsonFlag } from "../flags.ts";
import { readText } from "../input.ts";
import { print } from "../output.ts";
import type { VitalCommand } from "../vital-command.ts";

interface Flags extends JsonFlag {
  text?: string;
  history?: boolean;
  ref?: string[];
  repo?: string[];
  limit?: number;
}

export function addProvenance(program: VitalCommand): void {
  program
    .command("provenance")
    .summary("say where a line, snippet, stack trace or diff comes from")
    .description(
      "Says which object, region, repo and commit some code belongs to, and how sure that is. A trace is answered frame by frame, and a diff hunk by hunk.",
    )
    .targetArgument("[target]")
    .option("--text <file>", "a file with a snippet, a stack trace or a unified diff, or - for standard input")
    .option("--history", "add each line's commit and pull request, and the object's first tag, changes and copies")
    .option("--ref <rev>", "answer for this tag, branch or commit; REPO=REV for one repo; may be repeated", collect)
    .option("--repo <name>", "look only in this repo; may be repeated", collect)
    .limitOption("places to list for one snippet, frame or name", 20)
    .queryOptions()
    .examples(
      "vital provenance REPO/PATH:LINE",
      "vital provenance Session.refresh --history",
      "vital provenance --text crash.log",
      "vital provenance --text crash.log --ref v2.3.3",
      "git diff | vital provenance --text -",
    )
    .vitalAction(async (vital, target: string | undefined, flags: Flags) => {
      const { history, ref, repo: repos, limit } = flags;
      if ((target === undefined) === (flags.text === undefined)) {
        throw new VitalError("usage", "Give either a target or --text FILE. For standard input, give --text -.");
      }
      const text = flags.text === undefined ? undefined : await readText(flags.text);
      await print(await vital.provenance({ target, text, history, ref, repos, limit }), flags, describeProvenance);
    });
}
