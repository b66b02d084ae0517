// Reads a name as the users of each language write it.
import { replaceBrackets, squeezed } from "@vital/text";

export interface WrittenName {
  /** Outermost first. */
  parts: string[];
  /** With their brackets, if any were written. */
  parameters: string;
}

/** C++'s and Ruby's operators, whose marks separate nothing. */
const OPERATOR = /(?<!\w)operator(?:\(\)|[^\w(.]+)$|(?<=[#.])(?:\[\]=?|[-+*%<=>!~^&|]+)$/;
/** A variable says nothing of its class, and these nothing of a module. */
const NO_QUALIFIER = /^.*->|^(?:(?:crate|self|super|static|parent|global)::)+|^(?:::|\\)/s;

export function readName(target: string): WrittenName {
  // Kotlin quotes a name that has spaces.
  const [, before = "", quoted] = /^([^`]*)`([^`]+)`$/.exec(target) ?? [];
  if (quoted !== undefined && /\s/.test(quoted))
    return { parts: [...readName(before).parts.filter(Boolean), quoted], parameters: "" };
  const whole = squeezed(target);
  const [, name = "", parameters = ""] = whole.endsWith("operator()")
    ? [whole, whole]
    : (/^(.*?)(?:(\([^()]*\))(?:const)?)?$/s.exec(whole) ?? []);
  const operator = OPERATOR.exec(name)?.[0] ?? "";
  const qualified = name
    .slice(0, name.length - operator.length)
    .replace(NO_QUALIFIER, "")
    .replaceAll("::<", "<");
  // Type arguments follow a name. An anonymous class, `<Runnable>`, is one.
  const plain = replaceBrackets(qualified, "<>", (start, end) =>
    /\w/.test(qualified[start - 1] ?? "") ? "" : qualified.slice(start, end),
  );
  // After a dot, or at the start, `#` is JavaScript's mark of what is private.
  return { parts: `${plain.replace(/::\$?|\\|(?<=[^.])#/g, ".")}${operator}`.split("."), parameters };
}
