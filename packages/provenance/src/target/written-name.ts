// Reads a name as the users of each language write it.
import { bestBy } from "@vital/model";
import { replaceBrackets, squeezed } from "@vital/text";
import { ALL_RULES } from "../language-rules.ts";

export interface WrittenName {
  /** Outermost first. */
  parts: string[];
  /** With their brackets, if any were written. */
  parameters: string;
}

const OPERATORS = ALL_RULES.flatMap(({ typed }) => typed?.operator ?? []);
const RELATIVE = ALL_RULES.flatMap(({ typed }) => typed?.relativeQualifiers ?? []).join("|");
/** A variable says nothing of its class, and the rest nothing of a namespace. */
const NO_QUALIFIER = new RegExp(String.raw`^.*->|^(?:(?:${RELATIVE})::)+|^(?:::|\\)`, "s");

function operatorIn(name: string): string {
  const found = OPERATORS.map((pattern) => pattern.exec(name)?.[0] ?? "");
  return bestBy(found, ({ length }) => length)[0] ?? "";
}

export function readName(target: string): WrittenName {
  // A name that has spaces is quoted.
  const [, before = "", quoted] = /^([^`]*)`([^`]+)`$/.exec(target) ?? [];
  if (quoted !== undefined && /\s/.test(quoted))
    return { parts: [...readName(before).parts.filter(Boolean), quoted], parameters: "" };
  const whole = squeezed(target);
  const [, name = "", parameters = ""] = operatorIn(whole)
    ? [whole, whole]
    : (/^(.*?)(?:(\([^()]*\))(?:const)?)?$/s.exec(whole) ?? []);
  const operator = operatorIn(name);
  const qualified = name
    .slice(0, name.length - operator.length)
    .replace(NO_QUALIFIER, "")
    .replaceAll("::<", "<");
  // Type arguments follow a name. An anonymous class, `<Runnable>`, is one.
  const plain = replaceBrackets(qualified, "<>", (start, end) =>
    /\w/.test(qualified[start - 1] ?? "") ? "" : qualified.slice(start, end),
  );
  // After a dot, or at the start, `#` is part of a private member's name.
  return { parts: `${plain.replace(/::\$?|\\|(?<=[^.])#/g, ".")}${operator}`.split("."), parameters };
}
