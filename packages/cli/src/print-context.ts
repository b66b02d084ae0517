import { counted, firstOf, indented } from "@vital/describe";
import type { Context } from "@vital/engine";
import type { JsonFlag } from "./flags.ts";
import { note, toJsonLine, write } from "./output.ts";

const OMISSIONS_LISTED = 15;

/** Standard output holds only what the model should read; the explanation goes to standard error. */
export async function printContext(context: Context, { json }: JsonFlag): Promise<void> {
  await write(json ? toJsonLine(context) : context.text);
  for (const warning of context.warnings ?? []) note(`vital: ${warning}`);
  if (!json && context.omitted) for (const line of explanation(context)) note(line);
}

function explanation({ tokens, budget, items, omitted = [] }: Context): string[] {
  const omissions = omitted.map(({ object, reason }) => `${object.id}: ${reason}`);
  return [
    "",
    `Shown: ${counted(items.length, "item")}, ${tokens} of ${budget} tokens`,
    ...items.flatMap(({ object, role, view, tokens: size, reasons = [] }) => [
      `  ${object.id} (${role}, ${view}, ${size} tokens)`,
      `      ${reasons.join("; ")}`,
    ]),
    `Left out: ${omitted.length}`,
    ...indented(firstOf(omissions, OMISSIONS_LISTED, " (--json lists all)")),
  ];
}
