// Blames a file whose lines are not those that git counts, such as a notebook, by comparing its versions' text.
import { posix } from "node:path";
import type { BlameRequest } from "@vital/git";
import { bestBy, getOrCreate } from "@vital/model";
import { splitLines } from "@vital/text";
import type { CommitReader, FileChange } from "./commit-reader.ts";
import { linesOf } from "./counterpart.ts";
import { FileHistory } from "./file-history.ts";
import { likeliestOrigin, matchLines } from "./match-lines.ts";

const MOST_FORMER_FILES = 50;
const LEAST_SHARED = 0.5;

/** A line that was asked about, and its index in the version at hand. */
interface Followed {
  line: number;
  index: number;
}

interface Source {
  commit: string;
  path: string;
  text: string;
}

interface Sources {
  sources: Source[];
  /** False if the clone lacks some. */
  isWhole: boolean;
}

/** Answers as `blameLines` does. It sees past a file's renames and moves within it, but not moves between files. */
export async function blameText(request: BlameRequest, reader: CommitReader): Promise<Map<number, string>> {
  const commits = new Map<number, string>();

  async function follow(path: string, from: string, wanted: Followed[]): Promise<void> {
    const file = await FileHistory.read(path, from, reader);
    const pending = new Map([[file.commits[0], wanted]]);
    for (const commit of file.commits) {
      const followed = pending.get(commit);
      const text = followed && (await file.textAt(commit));
      if (!followed || text === undefined) continue;
      const { sources, isWhole } = await sourcesOf({ commit, path, text }, file, reader);
      const { inherited, own } = divide(followed, text, sources, request.ignored.has(commit));
      for (const { line } of isWhole ? own : []) commits.set(line, commit);
      for (const [source, lines] of inherited) {
        if (source.path === path) pending.set(source.commit, [...(pending.get(source.commit) ?? []), ...lines]);
        else await follow(source.path, source.commit, lines);
      }
    }
  }

  const wanted = [...request.lines].map((line) => ({ line, index: line - 1 }));
  await follow(request.path, request.commit, wanted);
  return commits;
}

/** Tells the lines that a commit wrote from those that it had from each source. */
function divide(
  followed: Followed[],
  text: string,
  sources: Source[],
  isIgnored: boolean,
): { inherited: Map<Source, Followed[]>; own: Followed[] } {
  const same = sources.find((source) => source.text === text);
  if (same) return { inherited: new Map([[same, followed]]), own: [] };
  const later = splitLines(text);
  const matched = sources.map((source) => {
    const earlier = splitLines(source.text);
    return { source, earlier, origins: matchLines(later, earlier) };
  });
  const [inherited, own] = [new Map<Source, Followed[]>(), [] as Followed[]];
  for (const { line, index } of followed) {
    const guesses = isIgnored ? matched : [];
    const found = [
      ...matched.map(({ source, origins }) => ({ source, at: origins[index] })),
      ...guesses.map(({ source, origins, earlier }) => ({
        source,
        at: likeliestOrigin(index, origins, later, earlier),
      })),
    ].find(({ at }) => at !== undefined);
    if (found?.at === undefined) own.push({ line, index });
    else getOrCreate(inherited, found.source, () => []).push({ line, index: found.at });
  }
  return { inherited, own };
}

/** The versions that came before one. */
async function sourcesOf(version: Source, file: FileHistory, reader: CommitReader): Promise<Sources> {
  const { commit, path } = version;
  const found: Sources = { sources: [], isWhole: true };
  const parents = new Set(file.parents.get(commit));
  for (const parent of parents) {
    const text = await file.textAt(parent);
    if (text) found.sources.push({ commit: parent, path, text });
    // It cannot be read, as when a notebook was committed with conflict markers.
    else if (text === "") for (const earlier of file.parents.get(parent) ?? []) parents.add(earlier);
    else {
      const changes = await reader.changesBetween(parent, commit);
      found.isWhole &&= changes?.every((change) => change.path !== path || !change.before) ?? false;
    }
  }
  return found.sources.length > 0 || !found.isWhole ? found : renamedTo(version, reader);
}

/** The file that a commit renamed to this one, if any. */
async function renamedTo({ commit, path, text }: Source, reader: CommitReader): Promise<Sources> {
  const [parent = ""] = await reader.parentsOf(commit);
  // A shallow clone's oldest commit seems to change nothing, and takes the blame as it does in git.
  const changes = (parent && (await reader.changesBetween(parent, commit))) || [];
  const blob = changes.find((change) => change.path === path)?.after;
  const likelihoodOf = (change: FileChange): number =>
    change.before === blob ? 2 : Number(posix.basename(change.path) === posix.basename(path));
  const deleted = changes
    .filter((change) => change.before && !change.after && posix.extname(change.path) === posix.extname(path))
    .sort((a, b) => likelihoodOf(b) - likelihoodOf(a))
    .slice(0, MOST_FORMER_FILES);
  const paths = new Map(deleted.map((change) => [change.before ?? "", change.path]));
  const texts = await reader.texts(paths);
  const lines = linesOf(text);
  const shareOf = (source: Source): number =>
    [...linesOf(source.text)].filter((line) => lines.has(line)).length / lines.size;
  const candidates = [...paths].map(([id, former]) => ({ commit: parent, path: former, text: texts.get(id) ?? "" }));
  const best = bestBy(candidates, shareOf).find((source) => shareOf(source) >= LEAST_SHARED);
  return { sources: best ? [best] : [], isWhole: best !== undefined || texts.size === paths.size };
}
