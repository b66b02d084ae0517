// Answers from a repo's earlier commits what the index could not, and leads from there to the index.
import { profileOf } from "@vital/languages/profiles";
import { baseName, bestBy, distinct, NotFound, parseId } from "@vital/model";
import { type Located, type Lookup, objectsOf } from "@vital/provenance";
import { findTarget, isFound, type LocatedPart, locateSnippets, readLocation } from "@vital/provenance/locating";
import type { Provenance, RevisionFit } from "@vital/provenance/results";
import { isWord, labelOf, splitLines, tokensOf } from "@vital/text";
import { type Carried, carryForward } from "./carry-forward.ts";
import { followFrames, misfitIn } from "./earlier-frames.ts";
import type { GitRepo } from "./git-repo.ts";
import { lastRevisionsWith, MOST_COMMITS_SEARCHED, type Wanted } from "./last-revisions.ts";
import { RevisionView, unlessNotFound } from "./revision-view.ts";

const MOST_SNIPPETS = 3;
const SEARCHED_LINE = { shortest: 12, longest: 200 };

export interface Followed extends Pick<Provenance, "fits" | "notes"> {
  located: Located;
}

/** One that cannot be read is given as the reason for that. */
type Repos = (GitRepo | string)[];

export async function followText(input: Located, repos: Repos, lookup: Lookup): Promise<Followed> {
  let located = input;
  const [fits, notes]: [RevisionFit[], string[]] = [[], []];
  const readable = repos.filter((repo) => typeof repo !== "string");
  for (const repo of readable) {
    if (located.input === "trace") {
      const followed = await followFrames(located.parts, repo, lookup);
      located = { ...located, parts: followed.parts };
      fits.push(...(followed.fit ? [followed.fit] : []));
      notes.push(...followed.notes);
    } else {
      located = { ...located, parts: await followSnippets(located.parts, repo, lookup) };
    }
  }
  const drifted = input.input === "trace" ? input.parts.flatMap(({ driftedIn }) => driftedIn?.repo ?? []) : [];
  for (const name of distinct(drifted)) {
    if (!readable.some(({ record }) => record.name === name)) notes.push(`${misfitIn(name)}.`);
  }
  const unfitted = repos.filter(
    (repo) => typeof repo === "string" || !fits.some((fit) => fit.repo === repo.record.name),
  );
  if (located.input === "trace" || !located.parts.every(isAnswered)) notes.push(...(await gapsIn(unfitted)));
  return { located, ...(fits.length > 0 && { fits }), ...(notes.length > 0 && { notes }) };
}

const isAnswered = (part: LocatedPart): boolean => isFound(part) || part.gone !== undefined;

async function gapsIn(repos: Repos): Promise<string[]> {
  const gaps = await Promise.all(repos.map((repo) => (typeof repo === "string" ? repo : repo.gap())));
  return gaps.flatMap((gap) => (gap ? `Not all earlier versions could be searched. ${gap}` : []));
}

async function followSnippets(located: LocatedPart[], repo: GitRepo, lookup: Lookup): Promise<LocatedPart[]> {
  const lost = located.filter((part) => !isAnswered(part) && part.code).slice(0, MOST_SNIPPETS);
  const parts: LocatedPart[] = [];
  for (const part of located) {
    const text = lost.includes(part) ? lineToSearchFor(part.code ?? "") : undefined;
    const locate = async (then: Lookup): Promise<LocatedPart | undefined> =>
      (await locateSnippets(part.code ?? "", then)).parts[0];
    const carried = text === undefined ? undefined : await lastAnswer({ text }, locate, repo, lookup);
    const isSearched = text !== undefined && !carried && !(await repo.gap());
    const searched = `${part.note}; nor was it found in the last ${MOST_COMMITS_SEARCHED.forText} commits of ${repo.record.name}`;
    parts.push({ ...part, ...carried, ...(isSearched && { note: searched }) });
  }
  return parts;
}

/** The line with the most letters in its words, since git searches for one exact text. */
function lineToSearchFor(code: string): string | undefined {
  const lines = splitLines(code).map((line) => line.trim().slice(0, SEARCHED_LINE.longest));
  const usable = lines.filter(
    (line) => line.length >= SEARCHED_LINE.shortest && !/\p{Cc}/u.test(line.replaceAll("\t", "")),
  );
  return bestBy(usable, (line) => tokensOf(line).filter(isWord).join("").length)[0];
}

/** For a name, an id or a file that the index lacks. Throws if it has no successor. */
export async function followTarget(target: string, error: NotFound, repos: Repos, lookup: Lookup): Promise<Followed> {
  const wanted = await signsOf(target, lookup);
  if (!wanted) throw error;
  const locate = (then: Lookup): Promise<LocatedPart | undefined> => findTarget(target, then).catch(unlessNotFound);
  for (const repo of repos.filter((own) => typeof own !== "string")) {
    const carried = await lastAnswer(wanted, locate, repo, lookup);
    if (carried?.gone) {
      const remedy = `To read it, give --ref ${repo.record.name}=${carried.gone.ref}.`;
      throw new NotFound(`"${labelOf(target)}" is not in the index: ${carried.note}. ${remedy}`);
    }
    if (carried)
      return { located: { input: "target", parts: [{ line: 1, text: labelOf(target), ...carried }], cut: [] } };
  }
  const gaps = await gapsIn(repos);
  throw gaps.length > 0 ? error.after(gaps.join(" ")) : error;
}

/** What a commit that removed the target would have taken out. Undefined if it is a line of a file that is still there. */
async function signsOf(target: string, lookup: Lookup): Promise<Wanted | undefined> {
  const { path, key } = parseId(readLocation(target)?.path ?? target);
  const paths = target.includes("/") || profileOf(path) ? [path] : undefined;
  if (paths && !key) {
    const sameName = await lookup.snapshot.filesNamed([baseName(path)]);
    return sameName.some((file) => `/${file.path}`.endsWith(`/${path}`)) ? undefined : { paths };
  }
  const [text, owner] = tokensOf((key || target).replace(/(?:\(|~\d).*/s, ""))
    .filter(isWord)
    .reverse();
  return text === undefined ? undefined : { text, owner, paths };
}

async function lastAnswer(
  wanted: Wanted,
  locate: (then: Lookup) => Promise<LocatedPart | undefined>,
  repo: GitRepo,
  lookup: Lookup,
): Promise<Carried | undefined> {
  for await (const revision of lastRevisionsWith(wanted, repo)) {
    const view = await RevisionView.open([revision], lookup);
    const matches = (await locate(view.lookup))?.matches ?? [];
    const own = matches.filter((match) => objectsOf([match]).every((object) => object.repo === repo.record.name));
    if (own.length > 0) return carryForward(own, revision, view);
  }
  return undefined;
}
