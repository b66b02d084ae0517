// Finds the text files that a query names, and the lines or headings in them that it points at.
import {
  baseName,
  distinct,
  distinctFiles,
  fileId,
  type GraphObject,
  groupBy,
  isPassage,
  type LineRange,
  shortName,
  withSlashes,
} from "@vital/model";
import { lineOwners } from "@vital/text";
import type { CandidateCache } from "../candidate-cache.ts";

const LONGEST_ROW = 500;
const MOST_NAMES = 60;
const MOST_FILES = 16;
/** A name that fits more files than this means none of them. */
const MOST_MATCHING_FILES = 3;
const WRITTEN = /(?<![\w./\\@+-])([\w./\\@+-]*\w)(?:(?::|#L)(\d+)(?:-L?(\d+))?|#([\p{L}\p{N}_.-]*[\p{L}\p{N}]))?/gu;
const LIKE_A_FILE = /\.[A-Za-z]|^[A-Z]\w+file$|^[A-Z]{5,}$|\//;

export interface NamedFile {
  passages: GraphObject[];
  /** How many files its name fits. */
  matchingFiles: number;
  isInTitle: boolean;
  pointed?: { object: GraphObject; focus: LineRange[] };
}

export async function namedFiles(text: string, title: string, cache: CandidateCache): Promise<NamedFile[]> {
  const mentions = text
    .split("\n")
    .flatMap((row) => [...row.slice(0, LONGEST_ROW).matchAll(WRITTEN)])
    .map(([, path = "", line, end, anchor]) => ({ written: path, path: withSlashes(path), line, end, anchor }))
    .filter(({ path }) => LIKE_A_FILE.test(path));
  const names = distinct(mentions.map(({ path }) => baseName(path))).slice(0, MOST_NAMES);
  const files = names.length > 0 ? await cache.snapshot.filesNamed(names) : [];
  const matches = mentions.flatMap((mention) => {
    const written = `/${mention.path.replace(/^\.?\//, "")}`;
    const fitting = files.filter((file) => `/${fileId(file)}`.endsWith(written) || written.endsWith(`/${file.path}`));
    // "README.md" means the one at the root, however many others there are.
    const exact = fitting.filter(({ path }) => `/${path}` === written);
    const meant = exact.length > 0 ? exact : fitting;
    return meant.length > MOST_MATCHING_FILES
      ? []
      : meant.map((file) => ({ ...mention, file, matchingFiles: meant.length }));
  });
  const wanted = distinctFiles(matches.map(({ file }) => file)).slice(0, MOST_FILES);
  const outlines = groupBy(wanted.length > 0 ? await cache.snapshot.outlines(wanted) : [], fileId);
  return matches.flatMap(({ file, written, line, end = line, anchor, matchingFiles }): NamedFile[] => {
    const passages = outlines.get(fileId(file))?.filter(isPassage) ?? [];
    const object = line
      ? lineOwners(passages)[Number(line)]
      : passages.find(({ name }) => name === anchor || shortName(name) === anchor);
    const focus: LineRange[] = line ? [[Number(line), Math.max(Number(line), Number(end))]] : [];
    const pointed = object && { object, focus };
    return passages.length > 0 ? [{ passages, matchingFiles, isInTitle: title.includes(written), pointed }] : [];
  });
}
