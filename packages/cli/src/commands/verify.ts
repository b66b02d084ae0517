import { counted, linesText } from "@vital/describe";
import { type Context, type Verification, VitalError } from "@vital/engine";
import { checkStore, readJsonValues } from "@vital/engine/transport";
import type { JsonFlag } from "../flags.ts";
import { atLine, nameOf, readText } from "../input.ts";
import { print } from "../output.ts";
import type { VitalCommand } from "../vital-command.ts";

const STATUSES = ["current", "moved", "changed", "gone", "unindexed"] as const;

export function addVerify(program: VitalCommand): void {
  program
    .command("verify")
    .summary("check whether a saved context is still up to date")
    .description("Says which items of a saved context are still current, have moved, have changed or are gone.")
    .argument("[file]", "the saved output of context --json or allocate --json, or - for standard input", "-")
    .queryOptions()
    .examples("vital verify context.json", "vital index && vital verify context.json --json")
    .vitalAction(async (vital, file: string, flags: JsonFlag, command: VitalCommand) => {
      const text = await readText(file);
      if (!text.trimStart().startsWith("{")) {
        throw new VitalError("usage", `${nameOf(file)} holds no saved context. Save one with "vital context --json".`);
      }
      const saved = readJsonValues(text, nameOf(file));
      // First, or the error for a missing store would name a line of the input.
      await checkStore({ ...command.vitalOptions, refresh: command.opts().refresh });
      for (const line of saved) {
        await print(await atLine(line, (context) => vital.verify({ context: context as Context })), flags, describe);
      }
    });
}

function describe({ items }: Verification): string[] {
  const tally = STATUSES.flatMap((status) => {
    const { length } = items.filter((item) => item.status === status);
    return length > 0 ? `${length} ${status}` : [];
  });
  return [
    ...items.map(({ id, status, object }) => {
      const place = object && `${object.id === id ? "" : `${object.id}, `}${linesText([object.start, object.end])}`;
      return `${status.padEnd(9)} ${id}${place && status !== "current" ? ` -> ${place}` : ""}`;
    }),
    `${counted(items.length, "item")}${tally.length > 0 ? `: ${tally.join(", ")}` : ""}`,
  ];
}
