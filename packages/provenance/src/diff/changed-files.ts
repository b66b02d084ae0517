// Every file that a diff touches, indexed or not: a lock file or an image has owners too.
import { distinct, distinctBy, distinctFiles, type FileRef, fileId, type RepoRecord } from "@vital/model";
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

/** The folders of one checkout give one file, in the folder that holds it if there is one. */
function filesAt(written: string, bases: Base[]): FileRef[] {
  const found = bases
    .filter(({ removed }) => written.startsWith(removed))
    .map(({ repo: { name, source, prefix }, removed, added }) => {
      const whole = added + written.slice(removed.length);
      const path = whole.startsWith(prefix) ? whole.slice(prefix.length) : prefix.replace(/[^/]+/g, "..") + whole;
      return { file: { repo: name, path }, place: `${source}/`.slice(0, source.length + 1 - prefix.length) + whole };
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
      const [base] = paths.flatMap((written) => baseOf(record, path, written));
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
  const others = distinct(hunks.flatMap(({ paths }) => paths)).filter((written) => !placed.has(written));
  const guessed = await placeAll(others, bases, [...records.values()], lookup);
  return {
    files: distinctFiles([...files, ...[...guessed.values()].flatMap((file) => file ?? [])]),
    unplaced: others.filter((written) => !guessed.get(written)),
  };
}

/** A path is in the repo of the diff's other files. Of several repos, it is in the only one known to have it. */
async function placeAll(
  paths: string[],
  bases: Base[],
  records: RepoRecord[],
  { snapshot }: Lookup,
): Promise<Map<string, FileRef | undefined>> {
  if (paths.length === 0) return new Map();
  const usable = bases.length > 0 ? bases : records.map((repo) => ({ repo, removed: "", added: "" }));
  const choices = paths.map((written) => [written, filesAt(written, usable)] as const);
  const doubtful = choices.flatMap(([, files]) => (files.length > 1 ? files : []));
  const indexed = await snapshot.filesAt(distinct(doubtful.map(({ path }) => path)));
  const skipped = records.flatMap(({ name: repo, skipped = [], refused }) =>
    [...skipped, ...refused].map(({ path }) => ({ repo, path })),
  );
  const known = new Set([...indexed, ...skipped].map(fileId));
  return new Map(
    choices.map(([written, files]) => {
      const [only, rival] = files.length > 1 ? files.filter((file) => known.has(fileId(file))) : files;
      return [written, rival ? undefined : only];
    }),
  );
}
