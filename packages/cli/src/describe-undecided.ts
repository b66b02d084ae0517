import type { UndecidedPackage } from "@vital/engine";

const PACKAGES_LISTED = 20;

function describe({ ecosystem, name, offeredBy, importedBy, unmetChoices }: UndecidedPackage): string {
  const unmet = unmetChoices.length > 0 ? `; not offered by the chosen ${unmetChoices.join(", ")}` : "";
  return `  ${name} (${ecosystem}): offered by ${offeredBy.join(", ")}; imported by ${importedBy.join(", ")}${unmet}`;
}

export function describeUndecided(packages: UndecidedPackage[], isVerbose: boolean): string[] {
  const [first] = packages;
  if (!first) return [];
  const listed = isVerbose ? packages : packages.slice(0, PACKAGES_LISTED);
  const unlisted = packages.length - listed.length;
  const example = `{ "providers": { ${JSON.stringify(first.name)}: ${JSON.stringify(first.offeredBy[0])} } }`;
  return [
    "Imports of these packages have no edges, because several repos offer each:",
    ...listed.map(describe),
    ...(unlisted > 0 ? [`  and ${unlisted} more (--verbose lists all)`] : []),
    `Choose a repo for each in vital.config.json, and run "vital index". For example: ${example}`,
  ];
}
