import {
  type ExtractedFile,
  type FileRef,
  lineOwners,
  objectId,
  type PlacedObject,
  sharedRegionId,
  splitLines,
  termsOf,
  toTermBag,
} from "@vital/model";

/** Gives each object its id and its search terms. A line's terms go to the innermost object that holds it. */
export function toStoredObjects(
  { repo, path }: FileRef,
  objects: PlacedObject[],
  text: string,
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
      nameTerms: toTermBag(termsOf(kind === "module" ? path.replace(/\.\w+$/, "") : name)),
      terms: toTermBag(termsOf(ownLines.get(object)?.join("\n") ?? "")),
    };
  });
}
