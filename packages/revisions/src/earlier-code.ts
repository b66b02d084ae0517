// Answers from a repo's earlier commits what the index could not, and leads from there to the index.
import { isShallow } from "@vital/git/revisions";
import { profileOf } from "@vital/languages/profiles";
import { baseName, bestBy, type FileRef, NotFound, parseId } from "@vital/model";
import { type Located, type Lookup, locateTarget, objectsOf } from "@vital/provenance";
import { isFound, type LocatedPart, locateSnippets, readLocation } from "@vital/provenance/locating";
import type { RevisionFit } from "@vital/provenance/results";
import { isWord, splitLines, tokensOf } from "@vital/text";
import { type Carried, carryForward } from "./carry-forward.ts";
import { followFrames } from "./earlier-frames.ts";
import type { GitRepo } from "./git-repo.ts";
import { lastRevisionsWith, MOST_COMMITS_SEARCHED } from "./last-revisions.ts";
import { RevisionView } from "./revision-view.ts";

const MOST_SNIPPETS = 3;
const SEARCHED_LINE = { shortest: 12, longest: 200 };

export interface Followed {
  located: Located;
  fits: RevisionFit[];
  notes: string[];
}

/** A repo that cannot be read is given as the reason for that. */
export async function followText(input: Located, repos: (GitRepo | string)[], lookup: Lookup): Promise<Followed> {
  const followed: Followed = { located: input, fits: [], notes: [] };
  for (const repo of repos) {
    const { located } = followed;
    if (typeof repo === "string") {
      followed.notes.push(`Earlier versions were not searched. ${repo}`);
    } else if (located.input === "trace") {
      const { parts, fit, notes } = await followFrames(located.parts, repo, lookup);
      followed.located = { ...located, parts };
      followed.fits.push(...(fit ? [fit] : []));
      followed.notes.push(...notes, ...(fit || parts.every(isAnswered) ? [] : await gapsIn(repo)));
    } else {
      const parts = await followSnippets(located.parts, repo, lookup);
      followed.located = { ...located, parts };
      followed.notes.push(...(parts.every(isAnswered) ? [] : await gapsIn(repo)));
    }
  }
  return followed;
}

const isAnswered = (part: LocatedPart): boolean => isFound(part) || part.gone !== undefined;

async function gapsIn({ record, reader, notes }: GitRepo): Promise<string[]> {
  if (notes.length > 0 || !(await isShallow(reader.folder))) return notes;
  return [
    `${record.name} is a shallow clone, so its earlier versions were not searched. Run "git fetch --unshallow --tags" there.`,
  ];
}

async function followSnippets(located: LocatedPart[], repo: GitRepo, lookup: Lookup): Promise<LocatedPart[]> {
  const lost = located.filter((part) => !isAnswered(part) && part.code).slice(0, MOST_SNIPPETS);
  const parts: LocatedPart[] = [];
  for (const part of located) {
    const text = lost.includes(part) ? lineToSearchFor(part.code ?? "") : undefined;
    const locate = async (then: Lookup): Promise<LocatedPart | undefined> =>
      (await locateSnippets(part.code ?? "", then)).parts[0];
    const carried = text === undefined ? undefined : await lastAnswer({ text }, locate, repo, lookup);
    const searched = `${part.note}, nor is it in the last ${MOST_COMMITS_SEARCHED.forText} commits of ${repo.record.name}`;
    parts.push(carried ? { ...part, ...carried } : text === undefined ? part : { ...part, note: searched });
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

/** A name, an id or a file that the index lacks. Undefined if no earlier commit had it either. */
export async function followTarget(target: string, repos: GitRepo[], lookup: Lookup): Promise<Carried | undefined> {
  const { path, key } = parseId(readLocation(target)?.path ?? target);
  const isFile = target.includes("/") || profileOf(path) !== undefined;
  const isThere = (file: FileRef): boolean => `/${file.path}`.endsWith(`/${path}`);
  if (isFile && !key && (await lookup.snapshot.filesNamed([baseName(path)])).some(isThere)) return undefined;
  const text = isFile && !key ? undefined : tokensOf((key || target).replace(/(?:\(|~\d).*/s, "")).findLast(isWord);
  const locate = (then: Lookup): Promise<LocatedPart | undefined> =>
    locateTarget(target, then).then(
      ({ parts }) => parts[0],
      (error) => (error instanceof NotFound ? undefined : Promise.reject(error)),
    );
  if (!isFile && text === undefined) return undefined;
  for (const repo of repos) {
    const paths = isFile ? [path] : undefined;
    const carried = await lastAnswer({ text, paths }, locate, repo, lookup);
    if (carried) return carried;
  }
  return undefined;
}

async function lastAnswer(
  wanted: { text?: string; paths?: string[] },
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
