// PEP 440's ranges, and what Poetry adds to them.
import { satisfies, valid, validRange } from "@renovatebot/pep440";
import type { Admits } from "../../profiles/ecosystem.ts";

function toStandard(bound: string): string {
  if (bound === "*") return ">=0.dev0";
  const [, operator, version = ""] = /^(\^|~|=?)(\d.*)/.exec(bound) ?? [];
  if (operator === undefined) return bound;
  if (operator === "" || operator === "=") return `==${version}`;
  const numbers = (/^[\d.]*\d/.exec(version)?.[0] ?? "").split(".").map(Number);
  const first = operator === "~" ? 1 : numbers.findIndex((number) => number > 0);
  const raised = first < 0 || first >= numbers.length ? numbers.length - 1 : first;
  return `>=${version},<${[...numbers.slice(0, raised), (numbers[raised] ?? 0) + 1].join(".")}`;
}

export const admits: Admits = (range, version) => {
  const choices = range.split(/\|+/).map((choice) => {
    const bounds = choice.replace(/([<>=~^]) +/g, "$1").match(/[^\s,]+/g) ?? [];
    return bounds.map(toStandard).join(",");
  });
  if (!valid(version) || !choices.every((choice) => validRange(choice))) return undefined;
  return choices.some((choice) => satisfies(version, choice, { prereleases: true }));
};
