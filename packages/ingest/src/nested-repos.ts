// Submodules and other checkouts inside a repo's folder are repos of their own, which come and go with it.
import { join } from "node:path";
import { distinct, groupBy, type RepoRecord, type StoredSkip } from "@vital/model";
import { reasonNotToNest } from "./discover/nested-checkouts.ts";
import { patternsInside, type Selection } from "./discover/patterns.ts";
import { REMOVED, storedSkip } from "./discover/skip-reasons.ts";
import { isFolderHere } from "./on-disk.ts";
import { ownSettings, type RepoRequest, type RepoSettings, refreshOf } from "./request.ts";

/** A name starts every id, and can be typed as `NAME=SOURCE`. */
const UNFIT_IN_NAME = /[\p{Cc}\p{Zl}\p{Zp}=\\]|^\s+$/gu;

export const selectionInside = ({ excludes, includes = [], maxFileBytes }: Selection, folder: string): Selection => ({
  excludes: patternsInside(excludes, folder),
  includes: patternsInside(includes, folder),
  maxFileBytes,
});

export interface Nesting extends Pick<RepoRecord, "nested" | "leftOut"> {
  /** The repos that follow this one. A checkout that was asked for by its own path is not among them. */
  children: RepoSettings[];
  skipped: StoredSkip[];
}

/** Decides which repo each of a folder's checkouts is. `known` are all the repos that the store has, or is about to. */
export function nestingOf(
  parent: RepoSettings,
  checkouts: string[],
  known: RepoSettings[],
  removed: string[] = [],
): Nesting {
  const bySource = groupBy(checkouts.length > 0 ? known : [], ({ source }) => source);
  const holderOf = (path: string): RepoSettings | undefined => {
    const holders = bySource.get(join(parent.source, path));
    return holders?.find(({ ref }) => !ref) ?? holders?.[0];
  };
  const leftOut = checkouts.filter((path) => removed.includes(path) && !holderOf(path));
  const wanted = checkouts.filter((path) => !leftOut.includes(path));
  const newNames = namesFor(
    wanted.filter((path) => !holderOf(path)),
    parent.name,
    known,
  );
  const nested = wanted.map((path): [string, string] => [path, holderOf(path)?.name ?? (newNames.get(path) as string)]);
  const children = nested
    .filter(([path]) => !holderOf(path) || holderOf(path)?.parent)
    .map(([path, name]) =>
      ownSettings({
        ...parent,
        ...selectionInside(parent, path),
        name,
        source: join(parent.source, path),
        parent: parent.name,
      }),
    );
  const skipped = leftOut.map((path) => storedSkip({ path: `${path}/`, reason: REMOVED }));
  return { children, skipped, ...(nested.length > 0 && { nested }), ...(leftOut.length > 0 && { leftOut }) };
}

/** Each is named after its folder, with as many of the folders above as it takes to tell it from the others. */
function namesFor(paths: string[], parent: string, known: RepoSettings[]): Map<string, string> {
  const choicesOf = (path: string): string[] => {
    const parts = [parent, ...path.split("/")].map((part) => part.replace(UNFIT_IN_NAME, "_"));
    return parts.map((_, index) => parts.slice(-1 - index).join("-"));
  };
  const rivals = groupBy(paths.flatMap(choicesOf), (name) => name);
  const taken = new Set(known.map(({ name }) => name));
  return new Map(
    paths.map((path) => {
      const choices = choicesOf(path);
      const best =
        choices.find((name) => !taken.has(name) && rivals.get(name)?.length === 1) ?? (choices.at(-1) as string);
      let name = best;
      for (let number = 2; taken.has(name); number++) name = `${best}-${number}`;
      taken.add(name);
      return [path, name];
    }),
  );
}

/** The repos that were found inside these, at any depth. */
export function descendantsOf<T extends RepoSettings>(names: string[], repos: T[]): T[] {
  const parents = new Set(names);
  const children = repos.filter(({ parent }) => parent !== undefined && parents.has(parent));
  return children.length > 0
    ? [
        ...children,
        ...descendantsOf(
          children.map(({ name }) => name),
          repos,
        ),
      ]
    : [];
}

/** Adds the refreshes of the repos around those that have gone, or that these requests rename, move or bring back. */
export function withOuterRepos(requests: RepoRequest[], records: RepoRecord[]): RepoRequest[] {
  const byName = new Map(records.map((record) => [record.name, record]));
  // One that is no longer a checkout cannot be refreshed. Its parent's refresh removes it, and takes any files left.
  const standIn = (record: RepoRecord | undefined): RepoRecord | undefined => {
    const parent = byName.get(record?.parent ?? "");
    return record && parent && reasonNotToNest(record.source) ? (standIn(parent) ?? parent) : undefined;
  };
  const standIns = requests.map(({ name, isImplied }) => (isImplied ? standIn(byName.get(name)) : undefined));
  const kept = requests.filter((_, index) => !standIns[index]);
  const given = kept.filter(({ isImplied }) => !isImplied);
  const disturbed = records.filter((outer) => given.some((request) => changesNesting(request, outer)));
  const added = distinct([...standIns, ...disturbed]).flatMap((record) =>
    !record || kept.some(({ name }) => name === record.name) ? [] : refreshOf(record),
  );
  return [...kept, ...added];
}

function changesNesting({ name, source }: RepoRequest, outer: RepoRecord): boolean {
  const isAt = (path: string): boolean => join(outer.source, path) === source;
  const { nested = [], leftOut = [] } = outer;
  const isChanged = leftOut.some(isAt) || nested.some(([path, repo]) => isAt(path) !== (repo === name));
  return isChanged && isFolderHere(outer.source);
}
