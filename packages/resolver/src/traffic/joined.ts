import { type Formula, hole } from "@vital/model";
import { type Item, listItem, textItem } from "./item.ts";

const BASE = /(url|uri|host|origin|address)$/i;

/** Lists that are added give a list. */
export function joined(formulas: readonly Formula[], parts: Item[]): Item {
  if (parts.some(({ kind }) => kind === "list"))
    return listItem(() => parts.flatMap((part) => (part.kind === "list" ? part.items() : part)));
  return textItem(
    parts.reduce((before, part, index) => before + textOf(part, formulas[index], before, parts[index + 1]), ""),
  );
}

/** What a field holds at first may be a mere placeholder: nothing for a whole segment, or a word for a base URL. */
function textOf({ text, name }: Item, formula: Formula | undefined, before: string, next: Item | undefined): string {
  const isWord = !before && next !== undefined && /^[\w-]+$/.test(text);
  if (isWord && (BASE.test(name || nameOf(formula)) || BASE.test(firstArgument(formula)))) return hole(text);
  const isSegment = before.endsWith("/") && /^($|[/?])/.test(next?.text ?? "");
  return text === "" && isSegment && isMember(formula) ? hole(name) : text;
}

const nameOf = (formula: Formula | undefined): string => (formula?.[0] === "member" ? formula[2] : "");

const isMember = (formula: Formula | undefined): boolean =>
  formula?.[0] === "member" || (formula?.[0] === "name" && isMember(formula[3]));

/** The key that a getter of settings is given. */
function firstArgument(formula: Formula | undefined): string {
  const [first] = formula?.[0] === "call" ? formula[1].values : [];
  return first?.[0] === "text" ? first[1] : "";
}
