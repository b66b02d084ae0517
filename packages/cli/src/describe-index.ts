// What `index` and `status` both say about what the index lacks.
import { firstOf, indented } from "@vital/describe";
import type { IndexedRepo, UndecidedPackage } from "@vital/engine";
import { groupBy } from "@vital/engine/transport";

const PATHS_LISTED = 5;
const PACKAGES_LISTED = 20;

const listed = (lines: string[], most: number, isVerbose: boolean): string[] =>
  indented(isVerbose ? lines : firstOf(lines, most, " (--verbose lists all)"));

export const pathsUnder = (heading: string, paths: string[], isVerbose: boolean): string[] =>
  paths.length > 0 ? indented([heading, ...listed(paths, PATHS_LISTED, isVerbose)]) : [];

export const describeSkipped = (skipped: IndexedRepo["skipped"], isVerbose: boolean): string[] =>
  [...groupBy(skipped, ({ reason }) => reason)].flatMap(([reason, files]) => {
    const paths = files.map(({ path }) => path);
    return pathsUnder(`skipped, ${reason}`, paths, isVerbose);
  });

function describePackage({ ecosystem, name, offeredBy, importedBy, unmetChoices }: UndecidedPackage): string {
  const unmet = unmetChoices.length > 0 ? `; not offered by the chosen ${unmetChoices.join(", ")}` : "";
  return `${name} (${ecosystem}): offered by ${offeredBy.join(", ")}; imported by ${importedBy.join(", ")}${unmet}`;
}

export function describeUndecided(packages: UndecidedPackage[], isVerbose: boolean): string[] {
  const [first] = packages;
  if (!first) return [];
  const example = `{ "providers": { ${JSON.stringify(first.name)}: ${JSON.stringify(first.offeredBy[0])} } }`;
  return [
    "Imports of these packages have no edges, because several repos offer each:",
    ...listed(packages.map(describePackage), PACKAGES_LISTED, isVerbose),
    `Choose a repo for each in vital.config.json, and run "vital index". For example: ${example}`,
  ];
}
