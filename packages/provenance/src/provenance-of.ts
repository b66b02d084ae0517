import { type CodeObject, distinct, outermostFirst, type Snapshot, splitLines, toCodeObject } from "@vital/model";
import { objectsAt } from "./objects-at.ts";
import { permalink } from "./permalink.ts";
import type { Place } from "./place.ts";

export interface ProvenanceMatch {
  object: CodeObject;
  region: string;
  commit: string | null;
  /** Whether the file, when it was indexed, differed from that commit. False where there is no commit. */
  dirty: boolean;
  /** A permalink, if the repo is on GitHub, GitLab or Bitbucket and the file is not dirty. */
  url: string | null;
}

export interface Provenance {
  /** The innermost objects on the lines, then those around them. */
  matches: ProvenanceMatch[];
}

export async function provenanceOf(place: Place, snapshot: Snapshot): Promise<Provenance> {
  const [[file], repos] = await Promise.all([snapshot.files([place]), snapshot.repos()]);
  const repo = repos.find(({ name }) => name === place.repo);
  if (!file || !repo) return { matches: [] };
  const lines = splitLines(file.text);
  const [first, last] = place.lines;
  const innermost = objectsAt(place.outline, place.lines, (line) => !lines[line - 1]?.trim()).map(
    ({ object }) => object,
  );
  const around = outermostFirst(
    place.outline.filter(({ kind, start, end }) => kind !== "module" && start <= first && last <= end),
  );
  const { commit } = repo;
  const dirty = commit !== null && file.dirty;
  return {
    matches: distinct([...innermost, ...around.reverse()]).map((object) => ({
      object: toCodeObject(object),
      region: object.region,
      commit,
      dirty,
      url: dirty ? null : permalink(repo, object),
    })),
  };
}
