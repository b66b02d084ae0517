import { containerOf } from "@vital/languages/profiles";
import {
  type ExtractedFile,
  type FileRef,
  isPassage,
  objectId,
  type PlacedObject,
  type Realm,
  sharedRegionId,
  TEXT_MARK,
  termsIn,
} from "@vital/model";
import { lineOwners, REDACTED, termBagOf, withoutCellHeadings } from "@vital/text";

type Terms = (object: PlacedObject, path: string, text: string) => { nameTerms: string[]; terms: string[] };

const TERMS: Record<Realm, Terms> = {
  code: ({ kind, name }, path, text) => ({
    // A test's title is a sentence. As a name, it would crowd out the code that it is about.
    nameTerms: kind === "test" ? [] : termBagOf(kind === "module" ? path.replace(/\.\w+$/, "") : name),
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
  realmOfFile: Realm,
): Pick<ExtractedFile, "objects" | "termCount"> {
  const file = { repo, path };
  const ownTexts = ownTextsOf(objects, containerOf(path) ? withoutCellHeadings(text) : text);
  let termCount = 0;
  const stored = objects.map((object) => {
    const { key, region, name, kind, line, start, end, signature, doc, isInlineTest, isAccessor } = object;
    // A source file may hold prose too.
    const realm = isPassage(object) ? "text" : realmOfFile;
    const { nameTerms, terms } = TERMS[realm](object, path, (ownTexts.get(object) ?? "").replaceAll(REDACTED, " "));
    if (realm === "code") termCount += Math.max(terms.length, 1);
    const id = objectId(file, key);
    const regionId = typeof region === "string" ? objectId(file, region) : sharedRegionId(file, region);
    // biome-ignore format: one group of fields a line
    return {
      id, repo, path, role, name, kind, region: regionId, isInlineTest, isAccessor,
      line, start, end, signature, doc,
      nameTerms: nameTerms.join(" "), terms: terms.join(" "),
    };
  });
  return { objects: stored, termCount };
}

function ownTextsOf(objects: PlacedObject[], text: string): Map<PlacedObject | undefined, string> {
  const owners = lineOwners(objects);
  const texts = new Map<PlacedObject | undefined, string>();
  for (const [index, line] of text.split("\n").entries()) {
    const owner = owners[index + 1];
    texts.set(owner, `${texts.get(owner) ?? ""}${line}\n`);
  }
  return texts;
}
