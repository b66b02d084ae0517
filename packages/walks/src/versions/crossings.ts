// Notes on the edges of a walk that lead into another version of a library than their caller installs.
import { ecosystemOf, splitTag } from "@vital/languages/profiles";
import {
  distinct,
  distinctBy,
  type Edge,
  type FileRef,
  fileId,
  folderOf,
  foldersUp,
  groupBy,
  isInFolder,
  type Ledger,
  MODULE_NAME,
  objectId,
  packageKey,
  parseId,
  type RepoRecord,
  type Snapshot,
} from "@vital/model";
import { someOf } from "@vital/text";
import type { Step, Unresolved } from "../results.ts";
import { compared, differing, isPinned, toIndexed, versionOf } from "./compare.ts";
import { librariesOf, type Overview, overviewsOf, type Published, usesOf, withName } from "./inventories.ts";
import type { PackageUse } from "./results.ts";
import { COMMIT, describeIndexed, describeInstalled, shortened } from "./words.ts";

const MOST_LIBRARIES_NOTED = 3;
const MOST_IMPORTS_READ = 200;

type Dependency = Pick<Edge, "from" | "to" | "kind">;

interface Crossing {
  caller: FileRef;
  /** The id of what it uses. */
  callee: string;
  library: Published;
}

/** The edges that a walk took. Where a call is dispatched, both the caller and the override depend on what it names. */
export const edgesAlong = (steps: Step[], direction: "in" | "out"): Dependency[] =>
  steps.flatMap(({ object, parent, via, kind }) => {
    const [from, to] = direction === "in" ? [object.id, parent] : [parent, object.id];
    return via ? [from, to].map((id) => ({ from: id, to: via, kind })) : { from, to, kind };
  });

/** The modules that the files of unresolved calls import. A call of what the indexed version lacks has no edge of its own. */
export async function importsBehind({ calls }: Unresolved, snapshot: Snapshot): Promise<Dependency[]> {
  const modules = distinct(calls.map(({ from }) => objectId(parseId(from), MODULE_NAME)));
  const walk = { direction: "out", kinds: ["imports"], limit: MOST_IMPORTS_READ } as const;
  const imports = modules.length > 0 ? await snapshot.neighbours(modules, walk) : [];
  return imports.filter(({ to }) => parseId(to).key === MODULE_NAME);
}

export async function notesOnVersions(edges: Dependency[], records: RepoRecord[], ledger: Ledger): Promise<string[]> {
  // A request reaches whatever is deployed, and no version is installed for it.
  const ends = edges
    .filter(({ kind }) => kind !== "requests")
    .map(({ from, to }) => ({ caller: parseId(from), place: parseId(to), callee: to }))
    .filter(({ caller, place }) => folderOf(fileId(caller)) !== folderOf(fileId(place)) && ecosystemOf(place.path));
  if (ends.length === 0) return [];
  const repos = distinct(ends.flatMap(({ caller, place }) => [caller.repo, place.repo]));
  const overviews = await overviewsOf(repos, ledger);
  const libraries = groupBy(
    records.flatMap((record) => librariesOf(record, overviews.get(record.name))),
    ({ ecosystem, repo, file }) => `${ecosystem} ${repo}/${folderOf(file)}`,
  );
  const librariesAt = ({ repo, path }: FileRef): Published[] =>
    foldersUp(folderOf(path))
      .map((folder) => libraries.get(`${ecosystemOf(path)?.name} ${repo}/${folder}`))
      .find(Boolean) ?? [];
  const crossings = ends.flatMap(({ caller, place, callee }) =>
    librariesAt(place).flatMap((library) => (librariesAt(caller).includes(library) ? [] : { caller, callee, library })),
  );
  const between = ends.filter(({ caller, place }) => caller.repo !== place.repo);
  return [...(await notesOnPins(crossings, overviews, ledger)), ...notesOnGaps(between, overviews)];
}

/** Those of the nearest project that states the library, up to the lock file that is over the caller. */
function usesFor({ caller, library }: Crossing, uses: PackageUse[], overview: Overview | undefined): PackageUse[] {
  // Within a repo, a project that does not ask for a release of a library builds with its folder.
  const own = uses.filter(
    ({ repo, ecosystem, isIndirect }) =>
      repo === caller.repo && ecosystem === library.ecosystem && !(isIndirect && repo === library.repo),
  );
  const locks = overview?.lockFiles.filter(({ ecosystem }) => ecosystem === library.ecosystem) ?? [];
  let found: PackageUse[] = [];
  for (const folder of foldersUp(folderOf(caller.path))) {
    found = withName(
      own.filter(({ project }) => project === folder),
      library.name,
    );
    if (found.length > 0 || locks.some(({ file }) => folderOf(file) === folder)) break;
  }
  return found;
}

async function notesOnPins(crossings: Crossing[], overviews: Map<string, Overview>, ledger: Ledger): Promise<string[]> {
  const distinctCrossings = distinctBy(crossings, ({ caller, library }) =>
    JSON.stringify([folderOf(fileId(caller)), fileId({ repo: library.repo, path: library.file })]),
  );
  const names = distinctCrossings.map(({ library }) => library.name);
  const uses = await usesOf(names, distinct(crossings.map(({ caller }) => caller.repo)), ledger);
  const mismatches: (Crossing & { use: PackageUse })[] = [];
  for (const crossing of distinctCrossings) {
    const { caller, library } = crossing;
    const own = usesFor(crossing, uses.get(packageKey(library.name)) ?? [], overviews.get(caller.repo));
    const results = await Promise.all(own.map((use) => compared(use, library)));
    mismatches.push(...differing(results).map((use) => ({ ...crossing, use })));
  }
  const byLibrary = [...groupBy(mismatches, ({ library }) => library)];
  const others = byLibrary.slice(MOST_LIBRARIES_NOTED).map(([{ name }]) => name);
  return [
    ...byLibrary.slice(0, MOST_LIBRARIES_NOTED).map(([library, own]) => noteOn(library, own)),
    ...(others.length > 0 ? [`Versions also differ for ${someOf(others)}. "vital versions" lists them.`] : []),
  ];
}

const pinningFile = ({ repo, file, lockFile }: PackageUse): string => fileId({ repo, path: lockFile ?? file });

function noteOn(library: Published, mismatches: (Crossing & { use: PackageUse })[]): string {
  const pins = [...groupBy(mismatches, ({ use }) => describeInstalled(use))].map(
    ([installed, own]) => `${installed} (${someOf(distinct(own.map(({ use }) => pinningFile(use))))})`,
  );
  const { callee, use } =
    mismatches.find((each) => isPinned(each.use)) ?? (mismatches[0] as Crossing & { use: PackageUse });
  const command = `vital show ${quoted(callee)} --ref ${quoted(revisionFor(use, library))}`;
  const indexed =
    describeIndexed(toIndexed(library)) +
    (COMMIT.test(use.revision ?? "") && library.commit ? ` at commit ${shortened(library.commit)}` : "");
  return `Another version: ${library.name} is indexed as ${indexed}, but pinned to ${someOf(pins)}. For the pinned code, run "${command}".`;
}

const quoted = (word: string): string => (/^[\w@./#:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A bare version will do, unless the library's tags have a label. */
function revisionFor(use: PackageUse, { release: { tag = "" } }: Published): string {
  const version = versionOf(use)?.replace(/^v|\+incompatible$/g, "");
  if (use.revision || !version) return shortened(use.revision ?? "TAG");
  const { label = "", version: tagged = "" } = splitTag(tag) ?? {};
  return label ? tag.slice(0, -tagged.length) + version : version;
}

function notesOnGaps(ends: { caller: FileRef; place: FileRef }[], overviews: Map<string, Overview>): string[] {
  const files = distinctBy(
    ends.flatMap(({ caller, place }) => [caller, place]),
    (file) => folderOf(fileId(file)),
  );
  const unseen = distinct(files.map(({ repo }) => repo)).filter((repo) => !overviews.has(repo));
  const unread = distinct(
    files.flatMap(({ repo, path }) =>
      (overviews.get(repo)?.unread ?? [])
        .filter(({ ecosystem, file }) => ecosystem === ecosystemOf(path)?.name && isInFolder(path, folderOf(file)))
        .map(({ file, reason }) => `${repo}/${file} (${reason})`),
    ),
  );
  return [
    ...(unseen.length > 0
      ? [`Pinned versions were not compared, since an earlier release indexed ${someOf(unseen)}. Run "vital index".`]
      : []),
    ...(unread.length > 0 ? [`A pinned version may differ, since Vital could not read ${someOf(unread)}.`] : []),
  ];
}
