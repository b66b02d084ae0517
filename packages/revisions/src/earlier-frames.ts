// Places the frames of a trace that is from an earlier version of a repo than the indexed one.
import { type Removal, removalsIn } from "@vital/git/revisions";
import { bestBy, distinct, type FileRef, type RepoRecord, shortName } from "@vital/model";
import { type Lookup, objectsOf } from "@vital/provenance";
import {
  deployedPathOf,
  findFiles,
  fitScore,
  isLost,
  type LocatedFrame,
  locateFrames,
  namesOf,
  reposOfFrame,
} from "@vital/provenance/locating";
import type { RevisionFit } from "@vital/provenance/results";
import { someOf } from "@vital/text";
import { carryForward } from "./carry-forward.ts";
import { type FitSearch, findFitting, type PlacedFrame } from "./fitting-revisions.ts";
import type { GitRepo } from "./git-repo.ts";
import { lastRevisionsWith, MOST_COMMITS_SEARCHED } from "./last-revisions.ts";
import type { Revision } from "./repo-at-commit.ts";
import { RevisionView } from "./revision-view.ts";

/** Each costs a search of its file's history. */
const MOST_SEARCHES = 8;

export interface EarlierFrames {
  parts: LocatedFrame[];
  fit?: RevisionFit;
  notes: string[];
}

export async function followFrames(located: LocatedFrame[], repo: GitRepo, lookup: Lookup): Promise<EarlierFrames> {
  const { name } = repo.record;
  const records = await lookup.records();
  const placed = await placeIn(located, repo, records, lookup);
  const isDoubtful = (part: LocatedFrame): boolean => part.driftedIn?.repo === name || isLost(part, records);
  if (!located.some((part, index) => placed[index] && isDoubtful(part))) return { parts: located, notes: [] };

  const search = await findFitting(
    placed.flatMap((own) => own ?? []),
    repo,
  );
  const [newest] = search.best?.revisions ?? [];
  let parts = newest
    ? await relocated(located, (index) => placed[index] !== undefined, { repo, ...newest }, lookup)
    : located;
  const isStillLost = (at: number): boolean => {
    const part = parts[at] as LocatedFrame;
    return !part.gone && isLost(part, records) && !isAmongSameNames(part);
  };
  let room = MOST_SEARCHES;
  for (const [index, own] of placed.entries()) {
    if (!own || !isStillLost(index) || room-- <= 0) continue;
    const wanted = { text: namesOf(own.frame)[0]?.words.at(-1), paths: own.fits.map(({ path }) => path) };
    for await (const revision of lastRevisionsWith(wanted, repo)) {
      parts = await relocated(parts, (at) => placed[at] !== undefined && isStillLost(at), revision, lookup);
      if (!isStillLost(index)) break;
    }
  }
  const isDrifted = newest !== undefined || located.some(({ driftedIn }) => driftedIn?.repo === name);
  return { parts, ...(isDrifted ? describeFit(search, name, !(await repo.gap())) : { notes: [] }) };
}

/** Its function is still there, so no commit that removed one can tell which it is. */
const isAmongSameNames = ({ frame, matches }: LocatedFrame): boolean =>
  objectsOf(matches).some(({ name }) => shortName(name) === namesOf(frame)[0]?.words.at(-1));

/** For each frame that may be of the repo: the files that it fits best, of those that the repo has or had. */
async function placeIn(
  located: LocatedFrame[],
  repo: GitRepo,
  records: RepoRecord[],
  lookup: Lookup,
): Promise<(PlacedFrame | undefined)[]> {
  const { name, prefix } = repo.record;
  const mayBeOwn = (part: LocatedFrame): boolean =>
    reposOfFrame(part).includes(name) || (reposOfFrame(part).length === 0 && isLost(part, records));
  const frames = located.map(({ frame }) => frame);
  const names = distinct(located.filter(mayBeOwn).flatMap(({ frame }) => deployedPathOf(frame).names));
  const deletions: Removal[] = [];
  if (names.length > 0) {
    const search = { names, most: MOST_COMMITS_SEARCHED.forPaths };
    for await (const deletion of removalsIn(repo.reader.folder, repo.reader.head, prefix, search))
      deletions.push(deletion);
  }
  const former = deletions.map(({ path }): FileRef => ({ repo: name, path }));
  const inward = frames[0]?.innermost === "first" ? -1 : 1;
  return (await findFiles(frames, lookup, former)).map(({ fits: all }, index) => {
    const own = all.filter((fit) => fit.repo === name && !fit.isBuilt);
    const sure = own.filter(({ isSure }) => isSure);
    const fits = sure.length > 0 ? sure : bestBy(own, fitScore);
    const part = located[index] as LocatedFrame;
    return mayBeOwn(part) && fits.length > 0 ? { frame: part.frame, fits, callee: frames[index + inward] } : undefined;
  });
}

/** Locates the trace at a revision, and takes the answers for some frames from there. */
async function relocated(
  parts: LocatedFrame[],
  isWanted: (index: number) => boolean,
  revision: Revision,
  lookup: Lookup,
): Promise<LocatedFrame[]> {
  const view = await RevisionView.open([revision], lookup);
  const then = await locateFrames(
    parts.map(({ frame }) => frame),
    view.lookup,
  );
  const answers: LocatedFrame[] = [];
  for (const [index, part] of parts.entries()) {
    const old = then[index]?.matches.filter(({ confidence }) => confidence !== "possible") ?? [];
    const isOwn = old.length > 0 && objectsOf(old).every(({ repo }) => repo === revision.repo.record.name);
    const carried = isOwn && isWanted(index) ? await carryForward(old, revision, view) : undefined;
    const isSame = carried && placeOf(carried) === placeOf(part);
    const isSettled = part.matches[0]?.confidence === "exact" && (isSame || part.frame.source !== undefined);
    // The quoted code may have been moved out of a function that is still there, or gone with another.
    const isQuoted = part.matches[0]?.confidence === "likely" && carried?.matches.length === 0 && part.frame.source;
    answers.push(carried && !isSettled && !isQuoted ? { ...part, ...carried } : part);
  }
  return answers;
}

const placeOf = ({ matches }: Pick<LocatedFrame, "matches">): string =>
  matches.flatMap(({ spans }) => spans.map(({ object, lines }) => `${object.id}:${lines}`)).join();

export const misfitIn = (repo: string): string => `The frames do not fit the lines of ${repo} as it is indexed`;

function describeFit({ best, frames, tags }: FitSearch, repo: string, isWhole: boolean): Omit<EarlierFrames, "parts"> {
  const misfit = misfitIn(repo);
  const [newest] = best?.revisions ?? [];
  if (!best || !newest) {
    const tried = tags.tried === 0 ? "" : tags.areAll ? "its tags or " : "the tags that were tried or ";
    const others = isWhole ? `, nor ${tried}its recent commits` : "";
    return { notes: [`${misfit}${others}. If you know the revision, give it with --ref.`] };
  }
  const names = best.areTags ? best.revisions.map(({ ref }) => ref) : [];
  const subject = best.agreeing < frames ? `${best.agreeing} of ${frames} fit` : "They fit";
  const which = best.areTags
    ? `${names.length > 1 ? "the tags" : "the tag"} ${someOf(names)}`
    : `the commit ${newest.ref}`;
  return {
    fit: { repo, tags: names, commit: newest.commit, frames, agreeing: best.agreeing },
    notes: [`${misfit}. ${subject} ${which}. To read them there, give --ref ${repo}=${newest.ref}.`],
  };
}
