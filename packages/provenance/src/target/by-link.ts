// Finds what a forge's link to a file, or to some of its lines, means.
import { readPermalink } from "@vital/git/permalinks";
import { containerOf } from "@vital/languages/profiles";
import { type FileRef, fileId, type LineRange, NotFound } from "@vital/model";
import type { LinkTarget, Lookup } from "../lookup.ts";
import type { LocatedPart } from "../match.ts";
import { wholeOf } from "../objects-at.ts";
import { byLocation } from "./by-location.ts";
import { skippedError } from "./skipped-file.ts";

type Found = Pick<LocatedPart, "matches" | "note">;

const SHORTEST_HASH = 7;

/** Undefined if the target is no such link. */
export const linkIn = async (target: string, lookup: Lookup): Promise<LinkTarget | undefined> =>
  target.includes("/") ? readPermalink(target, await lookup.records()) : undefined;

/** Whether the linked file must be read from git, because the index may have another version of it. */
export const isOfOtherRevision = async (link: LinkTarget, lookup: Lookup): Promise<boolean> =>
  link.places.length > 0 && !(await indexedFileOf(link, lookup));

export async function byLink(link: LinkTarget, text: string, lookup: Lookup): Promise<Found> {
  const { remote, repos, places, lines } = link;
  if (repos.length === 0) throw new NotFound(`No indexed repo is from ${remote}. Add it with "vital index URL".`);
  if (places.length === 0) {
    const folders = repos.map(({ prefix }) => prefix).join(", ");
    throw new NotFound(`The linked file is outside what is indexed of ${remote}: ${folders}`);
  }
  const file = await indexedFileOf(link, lookup);
  if (file) return atLinkedLines(file, lines, lookup);
  const { objects, note } = await lookup.host.followLink(link, text, lookup);
  return {
    matches: [{ spans: objects.map(wholeOf), confidence: "likely", reason: "by its link to another commit" }],
    note,
  };
}

async function indexedFileOf({ places }: LinkTarget, lookup: Lookup): Promise<FileRef | undefined> {
  const place = places.find(
    ({ repo, revision }) =>
      revision === null ||
      (lookup.host.revision && revision === repo.ref) ||
      (revision.length >= SHORTEST_HASH && repo.commit?.startsWith(revision.toLowerCase())),
  );
  if (!place) return undefined;
  const file = { repo: place.repo.name, path: place.path };
  if (place.revision === null || lookup.host.revision) return file;
  const [stored] = await lookup.texts([file]);
  return stored?.dirty === false ? file : undefined;
}

/** Lines that are just an object's mean that object, as in the links that Vital writes. */
async function atLinkedLines(ref: FileRef, lines: LineRange | undefined, lookup: Lookup): Promise<Found> {
  const file = (await lookup.files([ref])).get(fileId(ref));
  const [module, ...declared] = file?.outline ?? [];
  if (!module) {
    const skipped = skippedError(fileId(ref), await lookup.records(), lookup.host.toAbsolute);
    throw skipped ?? new NotFound(`${fileId(ref)} is not a file in ${lookup.label}. Check the link.`);
  }
  const isContainer = containerOf(ref.path) !== undefined;
  const whole =
    !lines || isContainer ? module : [...declared, module].find(({ start, end }) => `${[start, end]}` === `${lines}`);
  if (!whole)
    return (await byLocation({ path: fileId(ref), ranges: [lines as LineRange], hasWords: false }, lookup)) as Found;
  const note = lines && isContainer && { note: "the link's lines count in the file's JSON, so they were not used" };
  return { matches: [{ spans: [wholeOf(whole)], confidence: "exact", reason: "by its link" }], ...note };
}
