import { counted } from "@vital/describe";
import type { Context } from "@vital/engine";
import { note, toJsonLine, write } from "./output.ts";
import type { JsonFlag } from "./shared-options.ts";

const OMISSIONS_LISTED = 15;

/** Standard output holds only what the model should read; the explanation goes to standard error. */
export async function printContext(context: Context, { json }: JsonFlag): Promise<void> {
  await write(json ? toJsonLine(context) : context.text);
  for (const warning of context.warnings ?? []) note(`vital: ${warning}`);
  if (!json && context.omitted) for (const line of explanation(context)) note(line);
}

function explanation({ tokens, budget, items, omitted = [] }: Context): string[] {
  const unlisted = omitted.length - OMISSIONS_LISTED;
  return [
    "",
    `Shown: ${counted(items.length, "item")}, ${tokens} of ${budget} tokens`,
    ...items.flatMap(({ object, role, view, tokens: size, reasons = [] }) => [
      `  ${object.id} (${role}, ${view}, ${size} tokens)`,
      `      ${reasons.join("; ")}`,
    ]),
    `Left out: ${omitted.length}`,
    ...omitted.slice(0, OMISSIONS_LISTED).map(({ object, reason }) => `  ${object.id}: ${reason}`),
    ...(unlisted > 0 ? [`  and ${unlisted} more (--json lists all)`] : []),
  ];
}
