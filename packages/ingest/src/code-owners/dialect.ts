// Decides which of a repo's CODEOWNERS files counts, and by which forge's rules.
import type { ForgeName } from "@vital/git/forges";
import { ROLE } from "./gitlab.ts";
import { linesOf, splitRule } from "./lines.ts";
import { type Dialect, LOCATIONS } from "./locations.ts";

const OF_FORGE: Record<ForgeName, Dialect | undefined> = {
  github: "github",
  gitlab: "gitlab",
  gitea: "gitea",
  bitbucket: "bitbucket",
  "bitbucket-cloud": "bitbucket",
  "azure-devops": undefined,
};

const DIALECTS = Object.keys(LOCATIONS) as Dialect[];

/** `paths` are the files that exist. With no dialect, only the file's content can tell. */
export function chooseFile(
  paths: string[],
  forge: ForgeName | undefined,
): { path: string; dialect?: Dialect } | undefined {
  const foundBy = (dialect: Dialect): string[] => LOCATIONS[dialect].filter((path) => paths.includes(path));
  const own = forge && OF_FORGE[forge];
  // A mirror has its file in the folder of another forge.
  const dialect =
    own && foundBy(own).length > 0 ? own : DIALECTS.find((other) => foundBy(other).some((path) => path[0] === "."));
  const [path] = foundBy(dialect ?? "github");
  return path === undefined ? undefined : { path, dialect };
}

const SECTION = /^\^?\[[^\]]+\](?:\[\d*\])?(?:\s|$)/;
const SUBGROUP = /^@[^/]+\/[^/]+\//;
const BITBUCKET_OWNER = /^@@|^@"|^@[^:]+:(?:random|least_busy|all)\b/;
const REGULAR_EXPRESSION = /\\\.|^!?\.\*|\/\.\*|\.\+|\$$|\|/;
/** In a regular expression, a `*` repeats what comes before it. */
const ONLY_A_GLOB = /(?:^|[/*])\*|\/$/;

/** By what only one forge's files have. */
export function dialectOfText(text: string): Dialect {
  const lines = linesOf(text);
  const rules = lines.map(splitRule);
  const patterns = rules.map(([pattern]) => pattern);
  const words = rules.flatMap(([, rest]) => rest.split("#", 1)[0]?.split(/\s+/) ?? []);
  if (lines.some((line) => SECTION.test(line))) return "gitlab";
  const hasGroups = patterns.some((pattern) => pattern.startsWith("@@@"));
  if (hasGroups || words.some((word) => BITBUCKET_OWNER.test(word) && !ROLE.test(word))) return "bitbucket";
  const any = (form: RegExp): boolean => patterns.some((pattern) => form.test(pattern));
  if (any(REGULAR_EXPRESSION) && !any(ONLY_A_GLOB)) return "gitea";
  return any(/^!/) || words.some((word) => ROLE.test(word) || SUBGROUP.test(word)) ? "gitlab" : "github";
}
