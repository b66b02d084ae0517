// Ties the paths in running text, and links to lines, to indexed files.
import { baseName, bestBy, distinct, type LineRange, type QueryPlace, withSlashes } from "@vital/model";
import type { Lookup } from "../lookup.ts";
import { positionOf } from "../trace/read-trace.ts";
import { readDeployedPath } from "./deployed-path.ts";
import { type FileFit, findFiles, fitScore } from "./find-files.ts";

const MOST_PATHS = 200;
const PATH_WITH_LINES =
  /(?<![\w/\\.@~+-])(?<path>[\w/\\.@~+-]+\.[A-Za-z]\w{0,4})(?![\w(])(?:(?::|#L)(?<line>\d+)(?:-L?(?<end>\d+))?)?/g;

interface Mention {
  path: string;
  lines?: LineRange;
}

/** For each path on these short rows, the places that it may mean. */
export async function locateMentionedPaths(rows: string[], lookup: Lookup): Promise<Omit<QueryPlace, "share">[][]> {
  const all = rows.flatMap(mentionsOn);
  const mentions = await withIndexedNames(all.toSpliced(MOST_PATHS / 2, Math.max(0, all.length - MOST_PATHS)), lookup);
  if (mentions.length === 0) return [];
  const found = await findFiles(mentions, lookup);
  return mentions.map((mention, index) => {
    const credible = (found[index]?.fits ?? []).filter((fit) => isCredible(fit, mention));
    return bestBy(credible, fitScore).map(({ repo, path, isBuilt }) => {
      return { repo, path, lines: isBuilt ? undefined : mention.lines };
    });
  });
}

function mentionsOn(row: string): Mention[] {
  return [...row.matchAll(PATH_WITH_LINES)].map(({ groups: { path = "", line, end } = {} }) => {
    const first = positionOf(line);
    return { path: withSlashes(path), lines: first ? [first, Math.max(first, positionOf(end) ?? first)] : undefined };
  });
}

/** Most of what looks like a path is a name such as `Session.save`, and is not worth reading every repo's record for. */
async function withIndexedNames(mentions: Mention[], { snapshot }: Lookup): Promise<Mention[]> {
  if (mentions.length === 0) return [];
  const names = mentions.map(({ path }) => readDeployedPath(path).names);
  const indexed = new Set((await snapshot.filesNamed(distinct(names.flat()))).map(({ path }) => baseName(path)));
  return mentions.filter((_, index) => names[index]?.some((name) => indexed.has(name)));
}

/** No function confirms it, so a name alone fits only if one of the two has no folder: `os/path` is not `shop/path`. */
const isCredible = ({ isSure, shared, isBuilt, path }: FileFit, written: Mention): boolean =>
  isSure || shared > 1 || (!isBuilt && !(written.path.includes("/") && path.includes("/")));
