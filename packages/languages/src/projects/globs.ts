/** Whether a path fits a pattern with `*`, `**` and `{a,b}`. No regular expression is made of it, as that could take any time. */
export function fitsGlob(path: string, pattern: string): boolean {
  const [names, parts] = [path, pattern].map((text) => text.split("/").filter(Boolean)) as [string[], string[]];
  return fits(names, parts, "**", (name, part) => choicesOf(part).some((choice) => fitsName(name, choice)));
}

function choicesOf(part: string): string[] {
  const [before = "", choices, after = ""] = part.split(/[{}]/);
  return choices?.split(",").map((choice) => before + choice + after) ?? [part];
}

const fitsName = (name: string, part: string): boolean =>
  name === part || (/[*?]/.test(part) && fits([...name], [...part], "*", (a, b) => a === b || b === "?"));

/** After a mismatch, only the last wildcard needs to take one more item. */
function fits(
  items: string[],
  parts: string[],
  wildcard: string,
  isSame: (item: string, part: string) => boolean,
): boolean {
  let [item, part] = [0, 0];
  let retry: { item: number; part: number } | undefined;
  while (item < items.length) {
    if (parts[part] === wildcard) retry = { item, part: ++part };
    else if (part < parts.length && isSame(items[item] ?? "", parts[part] ?? "")) [item, part] = [item + 1, part + 1];
    else if (retry) [item, part] = [++retry.item, retry.part];
    else return false;
  }
  return parts.slice(part).every((rest) => rest === wildcard);
}
