// Every file that a diff touches, indexed or not: a lock file or an image has owners too.
import {
  bestBy,
  distinct,
  distinctBy,
  distinctFiles,
  type FileRef,
  fileId,
  fromFolder,
  groupBy,
  LONGEST_PATH,
  type RepoRecord,
} from "@vital/model";
import type { Lookup } from "../lookup.ts";
import type { LocatedPart } from "../match.ts";
import type { Hunk } from "./read-diff.ts";

export interface ChangedFiles {
  /** One outside its repo's indexed folder starts with `../`. A renamed file is here by both its paths. */
  files: FileRef[];
  /** The paths, as written, of which neither the diff nor the index tells the repo. */
  unplaced: string[];
}

/** How a diff's paths become paths from a repo's git root, since they may start above that or below it. */
interface Base {
  repo: RepoRecord;
  removed: string;
  added: string;
}

function baseOf(repo: RepoRecord, path: string, written: string): Base[] {
  const whole = repo.prefix + path;
  if (`/${whole}`.endsWith(`/${written}`)) return [{ repo, removed: "", added: whole.slice(0, -written.length) }];
  if (written.endsWith(`/${whole}`)) return [{ repo, removed: written.slice(0, -whole.length), added: "" }];
  return written.endsWith(`/${path}`) ? [{ repo, removed: written.slice(0, -path.length), added: repo.prefix }] : [];
}

const keyOf = ({ repo, removed, added }: Base): string => JSON.stringify([repo.name, removed, added]);

const isOutside = ({ path }: FileRef): boolean => path.startsWith("../");

const checkoutOf = ({ source, prefix }: RepoRecord): string => `${source}/`.slice(0, source.length + 1 - prefix.length);

/** The folders of one checkout give one file, in the folder that holds it if there is one. */
function filesAt(written: string, bases: Base[]): FileRef[] {
  const found = bases
    .filter(({ removed }) => written.startsWith(removed))
    .map(({ repo, removed, added }) => {
      const { name, prefix } = repo;
      const whole = added + written.slice(removed.length);
      const path = fromFolder(prefix, whole);
      return { file: { repo: name, path }, place: checkoutOf(repo) + whole };
    })
    .sort((a, b) => Number(isOutside(a.file)) - Number(isOutside(b.file)));
  return distinctBy(found, ({ place }) => place).map(({ file }) => file);
}

/** `parts` are those of the first hunks, in their order. */
export async function changedFilesOf(hunks: Hunk[], parts: LocatedPart[], lookup: Lookup): Promise<ChangedFiles> {
  const records = new Map((await lookup.records()).map((record) => [record.name, record]));
  const matched = parts.flatMap(({ matches }, index) =>
    matches.flatMap(({ hunk: at, spans: [first] }) => {
      const { repo = "", path = "" } = at ?? first?.object ?? {};
      const record = records.get(repo);
      if (!record) return [];
      const paths = hunks[index]?.paths ?? [];
      // Both paths fit a file that was moved into a folder, but only one fits exactly.
      const fitting = paths.flatMap((written) => baseOf(record, path, written));
      const [base] = bestBy(fitting, ({ removed, added }) => -(removed + added).length);
      return { file: { repo, path }, paths, base };
    }),
  );
  const placed = new Set(matched.flatMap(({ paths }) => paths));
  const files = matched.flatMap(({ file, paths, base }) =>
    base ? paths.flatMap((written) => filesAt(written, [base])) : file,
  );
  const bases = distinctBy(
    matched.flatMap(({ base }) => base ?? []),
    keyOf,
  );
  const others = distinct(hunks.flatMap(({ paths }) => paths)).filter(
    (written) => !placed.has(written) && written.length <= LONGEST_PATH,
  );
  const usable = bases.length > 0 || others.length === 0 ? bases : await basesByPaths(others, lookup);
  const choices = others.map((written) => ({ written, files: filesAt(written, usable) }));
  const doubtful = choices.flatMap(({ files: own }) => (own.length > 1 ? own.map(({ path }) => path) : []));
  const known = new Set((await knownFilesAt(doubtful, lookup)).map(fileId));
  const unplaced: string[] = [];
  for (const { written, files: own } of choices) {
    // Of several repos, it is in the only one that is known to have it.
    const [only, rival] = own.length > 1 ? own.filter((file) => known.has(fileId(file))) : own;
    if (only && !rival) files.push(only);
    else unplaced.push(written);
  }
  return { files: distinctFiles(files), unplaced };
}

/** The files of any repo that have one of these paths, and were indexed or skipped. */
async function knownFilesAt(paths: string[], lookup: Lookup): Promise<FileRef[]> {
  if (paths.length === 0) return [];
  const wanted = new Set(paths);
  const skipped = (await lookup.records()).flatMap(({ name: repo, skipped = [], refused }) =>
    [...skipped, ...refused].flatMap(({ path }) => (wanted.has(path) ? { repo, path } : [])),
  );
  return [...(await lookup.snapshot.filesAt([...wanted])), ...skipped];
}

/** For a diff of which no hunk was found: the one checkout that has most of its paths. */
async function basesByPaths(paths: string[], lookup: Lookup): Promise<Base[]> {
  const records = await lookup.records();
  const inFolders = distinct(records.map(({ prefix }) => prefix)).flatMap((prefix) =>
    paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length)),
  );
  const byRepo = groupBy(await knownFilesAt(inFolders, lookup), ({ repo }) => repo);
  const written = new Set(paths);
  const likeliest = bestBy(
    records,
    ({ name, prefix }) => byRepo.get(name)?.filter(({ path }) => written.has(prefix + path)).length ?? 0,
  );
  return distinct(likeliest.map(checkoutOf)).length > 1
    ? []
    : likeliest.map((repo) => ({ repo, removed: "", added: "" }));
}
