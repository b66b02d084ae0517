// GitHub's CODEOWNERS: most of .gitignore's patterns. A line with any error is skipped whole.
import type { OwnerGlob, OwnerSection } from "@vital/model";
import { isEmail, linesOf, splitRule } from "./lines.ts";

const USER_OR_TEAM = /^@[\w-]+(?:\/[\w.-]+)?$/;

const isOwner = (word: string): boolean => USER_OR_TEAM.test(word) || isEmail(word);

/** There is no negation, range or escaped leading `#`, and a bracket must be escaped. */
const isValid = (pattern: string): boolean =>
  !/^(?:!|\\#|\/$)/.test(pattern) && !/[[\]]|\*{3}/.test(pattern.replace(/\\./g, "_"));

function globOf(pattern: string): OwnerGlob {
  const name = pattern.replace(/^\/|\/$/g, "");
  const start = pattern.startsWith("/") || name.includes("/") ? name : `**/${name}`;
  if (pattern.endsWith("/") || start.endsWith("/**")) return `${start}/*/**`;
  // Unlike in .gitignore, `docs/*` does not reach into the folders that it matches.
  return `/${start}`.endsWith("/*") ? start : `${start}/**`;
}

export function readGitHub(text: string): OwnerSection[] {
  const rules = linesOf(text).flatMap((line): OwnerSection["rules"] => {
    const [pattern, rest] = splitRule(line);
    const owners = rest.split("#", 1)[0]?.match(/\S+/g) ?? [];
    return isValid(pattern) && owners.every(isOwner) ? [[globOf(pattern), owners.join(" ")]] : [];
  });
  return [{ rules, excluded: [] }];
}
