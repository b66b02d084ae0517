// Packages that several repos offer: what a change of choice touches, and which ones nobody has settled.
import { compareText, distinct, groupBy, type Ledger, type RepoRecord, type UndecidedPackage } from "@vital/model";
import { keys } from "@vital/resolver";

type Chooser = Pick<RepoRecord, "providers">;

export const choicesOf = (repo: Chooser | undefined): Map<string, string> => new Map(repo?.providers?.choices);

/**
 * The keys of the packages for which a repo has changed its choice. `records` may predate the write, because a package
 * that it adds changes its own key.
 */
export function changedChoiceKeys(before: Chooser | undefined, after: Chooser, records: RepoRecord[]): string[] {
  const [old, current] = [choicesOf(before), choicesOf(after)];
  const changed = records.flatMap(({ packages }) => packages).filter(({ name }) => old.get(name) !== current.get(name));
  return distinct(changed.map(({ ecosystem, name }) => keys.providers(ecosystem, name)));
}

export function unknownServices(records: RepoRecord[]): string[] {
  const chosen = records.flatMap(({ services }) => services?.choices ?? []).map(([, to]) => to.split("/")[0] ?? "");
  return distinct(chosen)
    .filter((name) => name && !records.some((record) => record.name === name))
    .sort(compareText);
}

/** In order of ecosystem and name. */
export async function undecidedPackages(ledger: Ledger): Promise<UndecidedPackage[]> {
  const records = await ledger.repoRecords();
  const choices = new Map(records.map((record) => [record.name, choicesOf(record)]));
  const ambiguous = ambiguousPackages(records);
  const importers = await ledger.reposReading([...ambiguous.keys()]);
  return [...ambiguous]
    .flatMap(([key, offer]) => {
      const importedBy = importers.get(key)?.sort(compareText) ?? [];
      const unmetChoices = distinct(importedBy.flatMap((repo) => choices.get(repo)?.get(offer.name) ?? []));
      return importedBy.length > 0 ? { ...offer, importedBy, unmetChoices } : [];
    })
    .sort((a, b) => compareText(a.ecosystem, b.ecosystem) || compareText(a.name, b.name));
}

type Offer = Pick<UndecidedPackage, "ecosystem" | "name" | "offeredBy">;

/** Those that two or more repos offer, by the key that a file reads if it cannot tell whose it needs. */
function ambiguousPackages(records: RepoRecord[]): Map<string, Offer> {
  const offers = records.flatMap(({ name: repo, packages }) => packages.map((offer) => ({ ...offer, repo })));
  const ambiguous = new Map<string, Offer>();
  for (const [key, sameName] of groupBy(offers, ({ ecosystem, name }) => keys.undecided(ecosystem, name))) {
    const [first] = sameName;
    const offeredBy = distinct(sameName.map(({ repo }) => repo));
    if (first && offeredBy.length > 1) ambiguous.set(key, { ecosystem: first.ecosystem, name: first.name, offeredBy });
  }
  return ambiguous;
}
