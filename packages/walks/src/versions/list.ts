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
import { admits, compared, differing, toIndexed, versionOf } from "./compare.ts";
import {
  ecosystemNamed,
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
  readonly libraries: Published[];
  readonly #byKey: Map<string, Published[]>;
  readonly #records: Map<string, RepoRecord>;

  constructor(records: RepoRecord[], overviews: Map<string, Overview>) {
    this.overviews = overviews;
    this.libraries = records
      .flatMap((record) => librariesOf(record, overviews.get(record.name)))
      .filter(({ file, name }) => !isSample(folderOf(file), name));
    this.#byKey = groupBy(this.libraries, ({ name }) => packageKey(name));
    this.#records = new Map(records.map((record) => [record.name, record]));
  }

  /** As for an import: the repo's own, or else the one that it has chosen, or else any. */
  #providersOf({ ecosystem, name, repo }: PackageUse): Published[] {
    const all = this.#byKey.get(packageKey(name)) ?? [];
    const offered = withName(
      all.filter((library) => library.ecosystem === ecosystem && !library.isPrivate),
      name,
    );
    const choices = this.#records.get(repo)?.providers?.choices ?? [];
    const chosen = choices.find(([key]) => packageKey(key) === packageKey(name))?.[1];
    return bestBy(offered, (library) => (library.repo === repo ? 2 : Number(library.repo === chosen)));
  }

  async compare(uses: PackageUse[]): Promise<PackageUse[]> {
    const results: PackageUse[] = [];
    for (const use of withoutRepeats(uses)) {
      const each = await Promise.all(this.#providersOf(use).map((library) => compared(use, library)));
      results.push(bestBy(each, ({ comparison }) => BEST_LAST.indexOf(comparison))[0] ?? use);
    }
    return results;
  }

  /** Without a repo's uses of its own folders. */
  async usesOfLibraries(repos: string[], ledger: Ledger): Promise<PackageUse[]> {
    const names = this.libraries.flatMap(({ name, isPrivate }) => (isPrivate ? [] : name));
    const uses = await this.compare([...(await usesOf(names, repos, ledger)).values()].flat());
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
    compareText(packageOf(a), packageOf(b)) ||
    Number(b.comparison === "differs") - Number(a.comparison === "differs") ||
    (ours && theirs ? compareVersions(ours, theirs) : Number(!ours) - Number(!theirs)) ||
    compareText(`${a.repo}\0${a.project}\0${a.file}`, `${b.repo}\0${b.project}\0${b.file}`)
  );
}

/** `name@1.2`, `name==1.2`, `name <2` and `group:artifact:1.2`. */
function readQuery(text: string): { name: string; wanted?: string } {
  const [, name = text, wanted] = /^(@?[^\s@<>=!~^]+?)(?:\s*@\s*|\s+|:(?=v?\d+\.)|(?=[<>=!~^]))(.+)$/s.exec(text) ?? [];
  return { name, wanted };
}

/** Undefined where it cannot be told, which must not hide a use. */
async function mayInstall(use: PackageUse, wanted: string): Promise<boolean | undefined> {
  const { ecosystem, declared, lockFile, isLocal } = use;
  const exact = /^[=v ]*(\d[\w.+-]*)$/.exec(wanted)?.[1];
  const version = versionOf(use);
  if (isLocal) return false;
  if (version && exact && !/\.x$/.test(exact)) {
    return compareVersions(version, exact) === 0 || version.replace(/^v/, "").startsWith(`${exact}.`);
  }
  // Whatever the ecosystem, people write `<2` and `>=1.2 <1.4`.
  const bounds = wanted.split(/[\s,]+(?=[<>])/).map((bound) => /^([<>])(=?) *(v?\d[\w.+-]*)$/.exec(bound));
  if (version && bounds.every(Boolean)) {
    return bounds.every((bound) => {
      const order = Math.sign(compareVersions(version, bound?.[3] ?? ""));
      return order === (bound?.[1] === "<" ? -1 : 1) || (order === 0 && bound?.[2] === "=");
    });
  }
  if (version) return admits(ecosystem, wanted, version);
  const isWhole = exact && ecosystemNamed(ecosystem).exactRange.test(`=${exact}`) && exact.split(".").length > 2;
  return isWhole && declared && !lockFile ? admits(ecosystem, declared, exact) : undefined;
}

export async function listVersions(query: VersionsQuery, records: RepoRecord[], ledger: Ledger): Promise<Versions> {
  const index = await open(records, ledger);
  const repos = records.map(({ name }) => name).filter((name) => query.repos?.includes(name) ?? true);
  const { name, wanted } = readQuery(query.package?.trim() ?? "");
  const isAsked = (item: PackageUse | Published): boolean =>
    isAlike(item, name) || item.name.toLowerCase() === name.toLowerCase();
  const all = name
    ? await index.compare([...(await usesOf([name], repos, ledger)).values()].flat().filter(isAsked))
    : await index.usesOfLibraries(repos, ledger);
  const uses: PackageUse[] = [];
  for (const use of all.filter(({ comparison }) => !query.only || comparison === query.only)) {
    if (!wanted || (await mayInstall(use, wanted)) !== false) uses.push(use);
  }
  const listed = uses.sort(inOrder).slice(0, query.limit);
  const libraries = name
    ? index.libraries.filter((library) => !library.isPrivate && isAsked(library)).map(toIndexed)
    : listed.flatMap(({ indexed }) => indexed ?? []);
  const hidden = all.length - uses.length;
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
  const uses = (await index.usesOfLibraries(repos, ledger)).filter(
    ({ repo, project, indexed, isIndirect }) => !isSample(project) && !(isIndirect && indexed?.repo === repo),
  );
  const byProject = groupBy(uses, (use) => JSON.stringify([use.repo, use.project, packageOf(use)]));
  const mismatches = [...byProject.values()].flatMap(differing).sort(inOrder);
  const directFirst = mismatches.toSorted((a, b) => Number(a.isIndirect ?? false) - Number(b.isIndirect ?? false));
  return {
    mismatches: directFirst.slice(0, MOST_LISTED).sort(inOrder),
    mismatchCount: mismatches.length,
    ...gapsIn(repos, index.overviews),
  };
}
