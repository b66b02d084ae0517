import {
  type ExtractedFile,
  type FileRef,
  objectId,
  type PlacedObject,
  type Realm,
  sharedRegionId,
  TEXT_MARK,
  termsIn,
} from "@vital/model";
import { lineOwners, REDACTED, termBagOf } from "@vital/text";

type Terms = (object: PlacedObject, path: string, text: string) => { nameTerms: string[]; terms: string[] };

const TERMS: Record<Realm, Terms> = {
  code: ({ kind, name }, path, text) => ({
    nameTerms: termBagOf(kind === "module" ? path.replace(/\.\w+$/, "") : name),
    terms: termBagOf(text),
  }),
  // People ask for a passage by its file, as in "the compose file", so the path is part of each one's name.
  text: ({ kind, name }, path, text) => ({
    nameTerms: termsIn("text", termBagOf(kind === "section" ? `${path} ${name}` : path)),
    terms: [TEXT_MARK, ...termsIn("text", termBagOf(text))],
  }),
};

/** Gives each object its id and its search terms. A line's terms go to the innermost object that holds it. */
export function toStoredObjects(
  { repo, path, role }: FileRef & Pick<ExtractedFile, "role">,
  objects: PlacedObject[],
  text: string,
  realm: Realm,
): Pick<ExtractedFile, "objects" | "termCount"> {
  const file = { repo, path };
  const ownTexts = ownTextsOf(objects, text);
  let termCount = 0;
  const stored = objects.map((object) => {
    const { key, name, kind, region, line, start, end, signature, doc, isInlineTest } = object;
    const { nameTerms, terms } = TERMS[realm](object, path, (ownTexts.get(object) ?? "").replaceAll(REDACTED, " "));
    if (realm === "code") termCount += Math.max(terms.length, 1);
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
      role,
      isInlineTest,
      nameTerms: nameTerms.join(" "),
      terms: terms.join(" "),
    };
  });
  return { objects: stored, termCount };
}

function ownTextsOf(objects: PlacedObject[], text: string): Map<PlacedObject | undefined, string> {
  const owners = lineOwners(objects);
  const texts = new Map<PlacedObject | undefined, string>();
  for (let line = 1, runStart = 0, end = 0; end < text.length; line++) {
    end = text.indexOf("\n", end) + 1 || text.length;
    const owner = owners[line];
    if (end < text.length && owners[line + 1] === owner) continue;
    texts.set(owner, (texts.get(owner) ?? "") + text.slice(runStart, end));
    runStart = end;
  }
  return texts;
}
