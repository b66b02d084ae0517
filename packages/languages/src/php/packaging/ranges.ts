// Composer's ranges are npm's, but that `~1.2` admits 1.9, and that `1.2` alone is 1.2.0.
import type { Admits } from "../../profiles/ecosystem.ts";
import { compareVersions } from "../../profiles/version-order.ts";
import { admits as admitsSemantic } from "../../projects/semantic-ranges.ts";

function meets(bound: string, version: string): boolean | undefined {
  const excluded = /^(?:!=|<>)(.*)/.exec(bound)?.[1];
  if (excluded) return compareVersions(excluded, version) !== 0;
  const translated = bound
    .replace(/^~v?(\d+)\.(\d+)$/, (_, major, minor) => `>=${major}.${minor} <${Number(major) + 1}`)
    .replace(/^(==?|>|<=|)v?(\d+(?:\.\d+)?)$/, (_, operator, short) => operator.replace("==", "") + padded(short))
    .replace(/^==/, "");
  return admitsSemantic(translated, version);
}

const padded = (version: string): string => [...version.split("."), "0", "0"].slice(0, 3).join(".");

export const admits: Admits = (range, version) => {
  const choices = range.replace(/@\w+|-dev\b/g, "").split(/\|+/);
  const answers = choices.map((choice) => {
    if (choice.includes(" - ")) return admitsSemantic(choice, version);
    const bounds = choice.replace(/([<>=!~^]) +/g, "$1").match(/[^\s,]+/g) ?? ["*"];
    const met = bounds.map((bound) => meets(bound, version));
    return met.includes(undefined) ? undefined : met.every(Boolean);
  });
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
};
