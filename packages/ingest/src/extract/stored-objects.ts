import {
  type ExtractedFile,
  type FileRef,
  lineOwners,
  objectId,
  type PlacedObject,
  REDACTED,
  type Realm,
  sharedRegionId,
  splitLines,
  TEXT_MARK,
  termsIn,
  termsOf,
  toTermBag,
} from "@vital/model";

type Terms = (object: PlacedObject, path: string, text: string) => { nameTerms: string; terms: string };

const TERMS: Record<Realm, Terms> = {
  code: ({ kind, name }, path, text) => ({
    nameTerms: toTermBag(termsOf(kind === "module" ? path.replace(/\.\w+$/, "") : name)),
    terms: toTermBag(termsOf(text)),
  }),
  // People ask for a passage by its file, as in "the compose file", so the path is part of each one's name.
  text: ({ kind, name }, path, text) => ({
    nameTerms: toTermBag(termsIn("text", termsOf(kind === "section" ? `${path} ${name}` : path))),
    terms: toTermBag([TEXT_MARK, ...termsIn("text", termsOf(text.replaceAll(REDACTED, " ")))]),
  }),
};

/** Gives each object its id and its search terms. A line's terms go to the innermost object that holds it. */
export function toStoredObjects(
  { repo, path }: FileRef,
  objects: PlacedObject[],
  text: string,
  realm: Realm,
): ExtractedFile["objects"] {
  const file = { repo, path };
  const owners = lineOwners(objects);
  const ownLines = new Map(objects.map((object): [PlacedObject | undefined, string[]] => [object, []]));
  splitLines(text).forEach((line, index) => {
    ownLines.get(owners[index + 1])?.push(line);
  });

  return objects.map((object) => {
    const { key, name, kind, region, line, start, end, signature, doc } = object;
    return {
      id: objectId(file, key),
      repo,
      path,
      name,
      kind,
      region: typeof region === "string" ? objectId(file, region) : sharedRegionId(file, region),
      line,
      start,
      end,
      signature,
      doc,
      ...TERMS[realm](object, path, ownLines.get(object)?.join("\n") ?? ""),
    };
  });
}
