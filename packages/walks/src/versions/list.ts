// Which repos use a package, at which versions, and where that is not the indexed one.
import { compareVersions, ECOSYSTEMS, isSample } from "@vital/languages/profiles";
import {
  bestBy,
  compareText,
  distinctBy,
  folderOf,
  groupBy,
  type Ledger,
  packageKey,
  type RepoRecord,
} from "@vital/model";
import { cutNote } from "../steps.ts";
import { compared, differing, toIndexed, versionOf } from "./compare.ts";
import {
  gapsIn,
  isAlike,
  librariesOf,
  MOST_LISTED,
  type Overview,
  overviewsOf,
  type Published,
  spellingOf,
  usesOf,
  withName,
  withoutRepeats,
} from "./inventories.ts";
import { mayInstall, readQuery } from "./query.ts";
import type { Mismatches, PackageUse, Versions } from "./results.ts";

export interface VersionsQuery {
  /** A name, which a version or a range may follow. */
  package?: string;
  /** The repos whose uses are listed. */
  repos?: string[];
  only?: "differs";
  limit: number;
}

/** Of several repos that publish a library, the one that fits best is meant. */
const BEST_LAST: PackageUse["comparison"][] = ["differs", "unknown", "admitted", "same", "local"];

/** Finds the library that a use of a package means. */
class IndexedLibraries {
  readonly overviews: Map<string, Overview>;
  readonly #libraries: Published[];
  readonly #byKey: Map<string, Published[]>;
  readonly #records: Map<string, RepoRecord>;

  constructor(records: RepoRecord[], overviews: Map<string, Overview>) {
    this.overviews = overviews;
    this.#libraries = records
      .flatMap((record) => librariesOf(record, overviews.get(record.name)))
      .filter(({ file, name, isPrivate }) => !isPrivate && !isSample(folderOf(file), name));
    this.#byKey = groupBy(this.#libraries, ({ name }) => packageKey(name));
    this.#records = new Map(records.map((record) => [record.name, record]));
  }

  /** As for an import: the repo's own, or else the one that it has chosen, or else any. */
  #providersOf({ ecosystem, name, repo }: PackageUse): Published[] {
    const all = this.#byKey.get(packageKey(name)) ?? [];
    const offered = withName(
      all.filter((library) => library.ecosystem === ecosystem),
      name,
    );
    const choices = this.#records.get(repo)?.providers?.choices ?? [];
    const chosen = choices.find(([key]) => packageKey(key) === packageKey(name))?.[1];
    return bestBy(offered, (library) => (library.repo === repo ? 2 : Number(library.repo === chosen)));
  }

  async #compare(uses: PackageUse[]): Promise<PackageUse[]> {
    const results: PackageUse[] = [];
    for (const use of withoutRepeats(uses)) {
      const each = await Promise.all(this.#providersOf(use).map((library) => compared(use, library)));
      results.push(bestBy(each, ({ comparison }) => BEST_LAST.indexOf(comparison))[0] ?? use);
    }
    return results;
  }

  /** The package of this name, or else the libraries of the repo of this name. With no name, all libraries. */
  async find(name: string, repos: string[], ledger: Ledger): Promise<{ libraries: Published[]; uses: PackageUse[] }> {
    const isAsked = (item: PackageUse | Published): boolean =>
      isAlike(item, name) || item.name.toLowerCase() === name.toLowerCase();
    const libraries = this.#libraries.filter(isAsked);
    const uses = name ? [...(await usesOf([name], repos, ledger)).values()].flat().filter(isAsked) : [];
    if (libraries.length + uses.length > 0) return { libraries, uses: await this.#compare(uses) };
    const published = this.#libraries.filter(({ repo }) => !name || repo === name);
    return { libraries: published, uses: await this.#usesOf(published, repos, ledger) };
  }

  /** Without a repo's uses of its own folders. */
  async #usesOf(libraries: Published[], repos: string[], ledger: Ledger): Promise<PackageUse[]> {
    const names = libraries.map(({ name }) => name);
    const uses = await this.#compare([...(await usesOf(names, repos, ledger)).values()].flat());
    return uses.filter(({ repo, indexed, comparison }) => indexed && (indexed.repo !== repo || comparison !== "local"));
  }
}

async function open(records: RepoRecord[], ledger: Ledger): Promise<IndexedLibraries> {
  const names = records.map(({ name }) => name);
  return new IndexedLibraries(records, await overviewsOf(names, ledger));
}

const packageOf = (use: PackageUse): string => `${spellingOf(use.indexed ?? use)} ${use.ecosystem}`;

function inOrder(a: PackageUse, b: PackageUse): number {
  const [ours, theirs] = [versionOf(a), versionOf(b)];
  return (
    Number(b.comparison === "differs") - Number(a.comparison === "differs") ||
    (ours && theirs ? compareVersions(ours, theirs) : Number(!ours) - Number(!theirs)) ||
    compareText(`${a.repo}\0${a.project}\0${a.file}`, `${b.repo}\0${b.project}\0${b.file}`)
  );
}

/** The first uses, by package. A large workspace has too many to sort them all. */
function firstOf(uses: PackageUse[], most: number): PackageUse[] {
  let first: PackageUse[] = [];
  for (const [, own] of [...groupBy(uses, packageOf)].sort(([a], [b]) => compareText(a, b))) {
    if (first.length < most) first = first.concat(own.sort(inOrder));
  }
  return first.slice(0, most);
}

export async function listVersions(query: VersionsQuery, records: RepoRecord[], ledger: Ledger): Promise<Versions> {
  const index = await open(records, ledger);
  const repos = records.map(({ name }) => name).filter((name) => query.repos?.includes(name) ?? true);
  const { name, wanted } = readQuery(query.package?.trim() ?? "");
  const { uses: all, libraries: asked } = await index.find(name, repos, ledger);
  const candidates = all.filter(({ comparison }) => !query.only || comparison === query.only);
  const uses: PackageUse[] = [];
  for (const use of candidates) if (!wanted || (await mayInstall(use, wanted))) uses.push(use);
  const listed = firstOf(uses, query.limit);
  const libraries = name ? asked.map(toIndexed) : listed.flatMap(({ indexed }) => indexed ?? []);
  const hidden = candidates.length - uses.length;
  const ecosystems = ECOSYSTEMS.map((ecosystem) => ecosystem.name).sort();
  return {
    libraries: distinctBy(libraries, ({ repo, file }) => `${repo}/${file}`),
    uses: listed,
    total: uses.length,
    ...gapsIn(repos, index.overviews),
    cut: cutNote(query.limit, uses.length, "uses"),
    notes: [
      ...(wanted && hidden > 0 ? [`${hidden} other ${hidden === 1 ? "use does" : "uses do"} not fit ${wanted}.`] : []),
      ...(name && all.length === 0
        ? [`Only the manifests and lock files of ${ecosystems.join(", ")} are read. Give the name that they use.`]
        : []),
    ],
  };
}

/** Examples and fixtures are left out, and so is a repo's own library where only a lock file has an old release of it. */
export async function findMismatches(records: RepoRecord[], ledger: Ledger): Promise<Mismatches> {
  const index = await open(records, ledger);
  const repos = records.map(({ name }) => name);
  const uses = (await index.find("", repos, ledger)).uses.filter(
    ({ repo, project, indexed, isIndirect }) => !isSample(project) && !(isIndirect && indexed?.repo === repo),
  );
  const byProject = groupBy(uses, (use) => JSON.stringify([use.repo, use.project, packageOf(use)]));
  const mismatches = [...byProject.values()].flatMap(differing);
  const ofKind = (isIndirect: true | undefined): PackageUse[] =>
    mismatches.filter((use) => use.isIndirect === isIndirect);
  const direct = firstOf(ofKind(undefined), MOST_LISTED);
  return {
    mismatches: [...direct, ...firstOf(ofKind(true), MOST_LISTED - direct.length)],
    mismatchCount: mismatches.length,
    ...gapsIn(repos, index.overviews, (file) => !isSample(folderOf(file))),
  };
}
