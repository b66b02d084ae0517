// Tells which frames may be of a repo's earlier code, and of which repos.
import { distinct, type RepoRecord } from "@vital/model";
import { rulesOf } from "../language-rules.ts";
import { objectsOf } from "../match.ts";
import { deployedPathOf } from "../paths/find-files.ts";
import type { LocatedFrame } from "./located-frame.ts";

/** If a trace points at no repo, all of a workspace that is this small are tried. */
const MOST_GUESSED_REPOS = 3;

/** The repos that a frame's path or its matches point at. */
export const reposOfFrame = ({ matches, fits, packages }: LocatedFrame): string[] =>
  distinct([...objectsOf(matches), ...fits.filter(({ isSure }) => isSure), ...packages].map(({ repo }) => repo));

/** Whether it has no good match, and is neither in a runtime nor in a library that is not indexed. */
export function isLost(located: LocatedFrame, records: RepoRecord[]): boolean {
  const { frame, matches } = located;
  if (!rulesOf(frame.path) || matches.some(({ confidence }) => confidence !== "possible")) return false;
  if (reposOfFrame(located).length > 0) return true;
  if (frame.package === undefined) return deployedPathOf(frame).installed === undefined;
  const owner = frame.package.split(".").slice(0, 2).join(".");
  return records.some(({ packages }) => packages.some(({ name }) => `${name}.`.startsWith(`${owner}.`)));
}

/** The repos whose past may have the lost frames. */
export function reposOfLostFrames(frames: LocatedFrame[], records: RepoRecord[]): string[] {
  const lost = frames.filter((frame) => isLost(frame, records)).map(reposOfFrame);
  if (lost.every(({ length }) => length > 0)) return distinct(lost.flat());
  const guessed = records.length <= MOST_GUESSED_REPOS ? records.map(({ name }) => name) : [];
  return distinct([...frames.flatMap(reposOfFrame), ...guessed]);
}
